from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _

from leagues.access import Actor, require
from leagues.conflicts.outlook import owner
from leagues.errors import Refused
from leagues.journal.kinds import HOUSE_RULES_CHANGED
from leagues.journal.recording import record_change
from leagues.journal.values import columns
from leagues.models import League
from leagues.models.league import new_token
from leagues.services.review import review, review_listed
from leagues.services.writing import writing
from ledger.models import Cause, Entry
from ledger.posting import effect, post
from teams.entries import kinds
from teams.models import HouseRules, Player, Team
from teams.rules.characteristics import steps_between, values
from teams.rules.editions import Stat
from teams.services.market import renumber_returning

HOUSE_RULES = (
    *("budget", "fewest_players", "most_players", "barred_races", "spp", "mvp"),
    *("typed_winnings", "losses", "redraft_cap"),
)


def save_house_rules(actor: Actor, **given: Any) -> None:
    require(actor.commissions)
    with writing(actor.league):
        rules = {name: given[name] for name in HOUSE_RULES if name in given}
        stored = HouseRules.objects.filter(league=actor.league)
        if record_change(actor, HOUSE_RULES_CHANGED, actor.league, columns(stored.get()), rules):
            stored.update(**rules)
        review_listed(League.objects.get(pk=actor.league.pk))


def _post(actor: Actor, team: Team, effects: Sequence[Entry], reason: str) -> None:
    if not reason.strip():
        raise Refused(_("An adjustment needs a reason."), "reason")
    post(actor.league.pk, effects, Cause.ADJUSTMENT, actor.account.pk, reason=reason, batch=new_token())
    review(actor.league, [owner(team)])


def adjust_team(actor: Actor, team: Team, figures: Mapping[str, int], reason: str) -> None:
    """Set these figures: the treasury, or any of the staff. Setting them again changes nothing."""
    require(actor.runs(team.league_id))
    with writing(actor.league):
        team.refresh_from_db()
        effects = []
        for figure, after in figures.items():
            if (before := int(getattr(team, figure))) != after:
                steps = {figure: after - before}
                amount = steps.pop("treasury", 0)
                change = kinds.TeamAdjustment(figure=figure, before=before, after=after, **steps)
                effects.append(effect(team, kinds.TEAM_ADJUSTED, amount, change))
        _post(actor, team, effects, reason)
    team.refresh_from_db()


def adjust_player(actor: Actor, player: Player, figures: Mapping[str, Any], reason: str) -> None:
    """Set these figures, characteristics, conditions or lists of skills."""
    require(actor.runs(player.team.league_id))
    with writing(actor.league):
        player.refresh_from_db()
        effects = [entry for figure, value in figures.items() for entry in _changes(player, figure, value)]
        _post(actor, player.team, effects, reason)
        if figures.keys() & {"dead", "left"}:
            renumber_returning(effects)
    player.refresh_from_db()


def _changes(player: Player, figure: str, after: Any) -> Iterator[Entry]:
    def change(before: Any, after: Any, amount: int = 0, **more: Any) -> Entry:
        adjustment = kinds.PlayerAdjustment(figure=figure, before=before, after=after, **more)
        return effect(player, kinds.ADJUSTED, amount, adjustment)

    if figure in Stat.__members__:
        before, steps = _steps(player, Stat(figure), after)
        if steps:
            yield change(before, after, steps=steps)
    elif figure in ("learnt", "hatreds"):
        held = getattr(player, figure)
        edition = player.team.edition_key
        yield from (change(key, "", edition=edition) for key in held if key not in after)
        yield from (change("", key, edition=edition) for key in after if key not in held)
    else:
        before = bool(player.left) if figure == "left" else getattr(player, figure)
        if before != after:
            yield change(before, after, after - before if figure == "spp" else 0)


def _steps(player: Player, stat: Stat, wanted: int) -> tuple[int, int]:
    """Return his value now, and how many steps better or worse give the one wanted."""
    edition = player.team.edition

    def value(steps: int) -> int:
        changes = [*player.changes, *[(stat, 1 if steps > 0 else -1)] * abs(steps)]
        return values(edition, player.position.stats, changes)[stat]

    if not (wanted or player.position.stats[stat]):  # A PA that he gained is taken back.
        return value(0), steps_between(edition, stat, value(0), 0)
    reached = {value(steps): steps for steps in sorted(range(-10, 11), key=abs, reverse=True)}
    if wanted in reached:
        return value(0), reached[wanted]
    words = _("Give a whole number from %(lowest)s to %(highest)s.")
    raise Refused(words % {"lowest": min(reached), "highest": max(reached)}, stat)
