"""Closing a season with its honours, and opening it again."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from leagues.access import Actor, require
from leagues.conflicts.outlook import owner
from leagues.errors import Refused
from leagues.journal import corrections as kinds
from leagues.journal.recording import record
from leagues.models import Conflict, Fixture, Season
from leagues.models.reports import EDITABLE
from leagues.plugins import settlement_of
from leagues.reports.match import compare
from leagues.seasons import honours
from leagues.seasons.brackets import trees
from leagues.seasons.results import HONOUR, Award
from leagues.seasons.table import Table
from leagues.services.calendar import cancel, current, uncancel, why_undecided
from leagues.services.knock_ons import changing_the_past
from leagues.services.playoffs import season_of
from leagues.services.review import review
from leagues.services.writing import writing
from leagues.utils.fingerprints import fingerprint_of
from ledger import clock
from ledger.models import Cause
from ledger.posting import effect, post

CLOSING = "closing"


def unplayed(season: Season) -> list[int]:
    fixtures = Fixture.objects.filter(round__season=season, report__status__in=EDITABLE)
    return list(fixtures.values_list("pk", flat=True))


def obstacle(table: Table) -> str:
    if words := why_undecided(Fixture.objects.filter(round__season=table.season)):
        return words
    if not all(tree.is_over for tree in trees(table)):
        return _("The knock-out is not over. Each of its matches needs a result or a forfeit.")
    return ""


def fingerprint(table: Table) -> str:
    """Return a text that changes whenever closing the season would do something else."""
    awarded = [(honour.entrant.pk, honour.honour) for honour in honours.earned(table)]
    conflicts = list(table.league.conflicts.open().values_list("key", flat=True))
    return fingerprint_of(awarded, unplayed(table.season), conflicts)


def close(
    actor: Actor, season: Season, *, prizes: bool = False, seen: str = "", despite_conflicts: bool = False
) -> None:
    """Close a season and cancel its unplayed fixtures. `seen` is the fingerprint that the page showed."""
    require(actor.runs(season.league_id))
    with writing(actor.league):
        season = current(season, even_closed=True)
        if season.closed_at:
            return
        table, offered = Table(actor.league, season), settlement_of(actor.league).prizes
        if words := obstacle(table):
            raise Refused(words)
        if seen and seen != fingerprint(table):
            raise Refused(_("The season has changed since you read this. Check its honours again."))
        if (conflicts := actor.league.conflicts.open().count()) and not despite_conflicts:
            raise Refused(_("Decide the open conflicts first, or tick the box to close the season despite them."))
        earned = honours.earned(table)
        season.closed_at, season.pays_prizes = clock.now(), bool(prizes and offered and offered.offer(actor.league))
        season.save()
        for honour in earned:
            if offered and season.pays_prizes and honour.place:
                offered.prepare(actor, honour.entrant.competitor)
        champions = [honour.entrant.competitor for honour in earned if honour.place == 1]
        notes = {"champion": champions, "cancelled": len(unplayed(season)), "open_conflicts": conflicts}
        record(actor, kinds.SEASON_CLOSED, season, new={name: note for name, note in notes.items() if note})
        cancel(unplayed(season), CLOSING)
        _award(actor, season, earned, Cause.SEASON)


def reopen(actor: Actor, season: Season) -> None:
    """Reopen a season: take back its honours and prizes, and restore the fixtures that its closing cancelled."""
    require(actor.runs(season.league_id))
    with writing(actor.league):
        if not Season.objects.filter(pk=season.pk).exclude(closed_at=None).update(closed_at=None):
            return
        record(actor, kinds.SEASON_REOPENED, season)
        season.entrants.update(former_coach=None)
        uncancel([fixture.pk for fixture in Fixture.objects.filter(round__season=season, cancelled_with=CLOSING)])
        with changing_the_past(actor.league, actor.account.pk):  # The prizes may have been at stake since.
            _award(actor, season, [], Cause.UNDO)


def award_again(actor: Actor, conflict: Conflict) -> None:
    season = season_of(conflict)
    _award(actor, season, honours.earned(Table(actor.league, season)), Cause.CONFLICT)


def _award(actor: Actor, season: Season, earned: Sequence[honours.Honour], cause: Cause) -> None:
    """Post only what differs from the honours and prizes that stand."""
    league, batch, prizes = actor.league, f"honours-{season.pk}", settlement_of(actor.league).prizes
    wanted = [
        effect(honour.entrant, HONOUR, 0, Award(honour=honour.honour, division=honour.division)) for honour in earned
    ]
    if prizes and season.pays_prizes:
        wanted += [prizes.effect(honour.entrant.competitor, honour.place) for honour in earned if honour.place]
    given = list(league.entries.standing().filter(batch=batch))
    post(league.pk, compare(given, wanted).entries, cause, actor.account.pk, batch=batch)
    paid = league.competitors.filter(entrants__season=season) if season.pays_prizes else []
    review(league, [season.owner, *map(owner, paid)])
