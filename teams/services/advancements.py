from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from django.utils.translation import gettext as _

from leagues.access import Actor
from leagues.errors import Refused
from leagues.reports.between_matches import last_match
from leagues.services.dice import rolling
from ledger.models import Cause, Entry
from ledger.posting import effect
from teams.entries import kinds
from teams.models import Player
from teams.rules import advancements
from teams.rules.advancements import CHOSEN, RANDOM, Gain, Way, gains, ways
from teams.services.dealing import dealing, post_deal
from teams.terms import gain_words


def pending(player: Player) -> tuple[Way, list[Gain]] | None:
    """Return the advancement that he has rolled for, and is bound to, with what its dice offer."""
    if not player.rolled:
        return None
    rolled = kinds.AdvancementRoll(**player.rolled)
    offered = gains(player.learner, rolled.way, rolled.fall)
    return (rolled.way, offered) if offered else None


def may_advance(player: Player) -> bool:
    """A journeyman may advance while he can still be hired."""
    return _came_for_last_match(player) if player.is_journeyman and not player.dead else player.on_books


def _came_for_last_match(player: Player) -> bool:
    last = last_match(player.team) if player.fixture_id else None
    return last is not None and last.revision.fixture_id == player.fixture_id


@contextmanager
def _advancing(actor: Actor, player: Player, nth: int, way: Way) -> Iterator[None]:
    with dealing(actor, player.team):
        player.refresh_from_db()
        if nth != player.advances + 1 or not may_advance(player):
            raise Refused(_("This advancement has already been taken, or is not due."))
        if player.hired and _came_for_last_match(player) and not player.team.edition.journeyman_at_base_price:
            raise Refused(
                _(
                    "A journeyman advances before he is hired, as it adds to his price. "
                    "Undo his hiring, or wait for his next match."
                )
            )
        if way not in ways(player.learner):
            raise Refused(_("He has not enough SPP for this advancement."))
        yield
    player.refresh_from_db()


def _advanced(player: Player, nth: int, way: Way, gain: Gain) -> Entry:
    taken = kinds.AdvancementTaken(nth=nth, way=way, gain=gain.key, value=gain.value, edition=player.team.edition_key)
    return effect(player, kinds.ADVANCED, -ways(player.learner)[way], taken)


def roll(actor: Actor, player: Player, nth: int, way: Way, typed: Mapping[str, int], category: str = "") -> None:
    """Roll for an advancement, which binds him to the way. A random skill with no alternative is learnt at once."""
    with _advancing(actor, player, nth, way):
        if pending(player):
            return
        learner = player.learner
        if way in CHOSEN or (way in RANDOM and category not in learner.categories(way)):
            raise Refused(_("He cannot roll in that category."), "category")
        _require_legal_typed(player, way, category, typed)
        with rolling(actor.league, f"player:{player.pk}/advancement:{nth}", typed) as dice:
            fall = advancements.roll(learner, way, category, dice)
        rolled = kinds.AdvancementRoll(nth=nth, way=way, category=category, fall=fall)
        effects = [effect(player, kinds.ROLLED, 0, rolled, throws=dice.throws)]
        if way in RANDOM and len(offered := gains(learner, way, fall)) == 1:
            effects.append(_advanced(player, nth, way, offered[0]))
        post_deal(actor, effects, Cause.DECISION)


def _require_legal_typed(player: Player, way: Way, category: str, typed: Mapping[str, int]) -> None:
    """A coach who rolls his own dice also rolls his own re-rolls."""
    for nth in range(1, player.team.edition.advancing.random_rolls + 1) if way in RANDOM else ():
        half, row = typed.get(f"skill_half-{nth}"), typed.get(f"skill_row-{nth}")
        skill = advancements.skill_at(player.learner, category, half, row) if half and row else None
        if skill == "":
            raise Refused(_("This league has banned the skill that these dice give. Roll again."), f"skill_row-{nth}")
        if skill and not player.learner.may_roll(skill):
            words = (
                _("These dice give %(skill)s, which he could not use. Roll again, and type the new dice.")
                if player.learner.may_learn(skill)
                else _("These dice give %(skill)s, which he has or cannot learn. Roll again, and type the new dice.")
            )
            raise Refused(words % {"skill": gain_words(player.team.catalogue, skill)}, f"skill_row-{nth}")


def take(actor: Actor, player: Player, nth: int, way: Way, gain: str) -> None:
    """`gain` is a skill's key or a characteristic."""
    with _advancing(actor, player, nth, way):
        bound, offered = pending(player) or (way, gains(player.learner, way) if way in CHOSEN else [])
        if bound is not way:
            raise Refused(_("He has rolled for this advancement, and must finish it as he began."))
        chosen = next((offer for offer in offered if offer.key == gain), None)
        if chosen is None:
            raise Refused(_("He cannot take that."), "gain")
        post_deal(actor, [_advanced(player, nth, way, chosen)], Cause.DECISION)
