"""Roll or type a team's Prayers to Nuffle, on a match's draft."""

from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _

from leagues.access import Actor
from leagues.errors import Refused, within_limit
from leagues.models import Fixture
from leagues.reports.drafts import open_draft
from leagues.reports.match import occasion
from leagues.services.dice import rolling
from leagues.utils.formatting import say
from teams.models import TeamSheet
from teams.report.events import events_of
from teams.report.rolled import is_prayer_rolled
from teams.report.squads import PRAYERS, Squad
from teams.rules import prayers
from teams.rules.events import touchdowns
from teams.rules.hires import Lasts
from teams.rules.prayers import MOST_PRAYERS, Answered
from teams.services.lineups import editing


def pray(actor: Actor, fixture: Fixture, side: int, typed: Mapping[str, int]) -> None:
    """Answer all the Prayers that the team is due before the match. The dice are `prayer-1` and so on."""
    with editing(actor, fixture, side) as (squad, sheet):
        answered = list(squad.answered)
        for nth in squad.prayers_to_roll:
            key = _answer(actor, fixture, squad, {one.key for one in answered if not one.won}, typed, nth, "prayers")
            answered.append(Answered(key, nth))
        store_prayers(sheet, answered)


def win(actor: Actor, fixture: Fixture, side: int, nth: int, typed: Mapping[str, int]) -> None:
    """Answer the `nth` Prayer that the team has won at a kick-off."""
    with editing(actor, fixture, side) as (squad, sheet):
        if not squad.team.edition.inducing.kick_off_prayers:
            raise Refused(_("In this edition no Prayer is won at a kick-off."))
        if nth != squad.next_won_prayer:
            return
        within_limit(len(squad.answered), MOST_PRAYERS, _("Prayers for a team"))
        since = sum(touchdowns(event.happening for event in events_of(fixture.report)))
        lasting = {prayer.key for prayer in squad.prayer_list if prayer.lasts is Lasts.MATCH}
        key = _answer(actor, fixture, squad, lasting, typed, nth, "kick-off-prayers")
        store_prayers(sheet, [*squad.answered, Answered(key, nth, won=True, since=since)])


def _answer(
    actor: Actor, fixture: Fixture, squad: Squad, in_force: set[str], typed: Mapping[str, int], nth: int, asked: str
) -> str:
    """A coach who rolls his own dice also rolls his own duplicates again."""
    catalogue, question = squad.team.catalogue, prayers.question(nth)
    if question in typed and (prayer := catalogue.prayers[typed[question] - 1]).key in in_force:
        words = _("The team has %(prayer)s already. Roll again, and type the new die.")
        raise Refused(words % {"prayer": say(prayer.name)}, question)
    with rolling(actor.league, occasion(fixture, squad.team, asked), typed, fixture.pk) as dice:
        return prayers.roll(catalogue, in_force, dice, nth).key


def forget(actor: Actor, fixture: Fixture, side: int, nth: int, *, won: bool) -> None:
    """Remove a Prayer that was mistyped. One that the server rolled would only come back."""
    with editing(actor, fixture, side) as (squad, sheet):
        if not (won or actor.commissions) and is_prayer_rolled(open_draft(fixture), squad, nth):
            raise Refused(_("The server has rolled for this, so only a commissioner can remove it."))
        store_prayers(sheet, [one for one in squad.answered if (one.nth, one.won) != (nth, won)])


def store_prayers(sheet: TeamSheet, answered: Sequence[Answered]) -> None:
    in_order = sorted(answered, key=lambda one: (one.won, one.nth))
    sheet.prayers = PRAYERS.dump_python(tuple(in_order), mode="json")
