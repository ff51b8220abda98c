"""What a season's results are worth, and the points that a commissioner gives or takes."""

from dataclasses import asdict
from typing import Any

from django.db.models import Max
from django.utils.translation import gettext as _

from leagues import limits
from leagues.access import Actor, require
from leagues.errors import Refused, within_limit
from leagues.journal import kinds
from leagues.journal.recording import record_change
from leagues.models import Entrant, Season, Stage, Status
from leagues.rules.scoring import Scoring
from leagues.seasons.results import ADJUSTED, BYE, RESULT, InRound, worth
from leagues.seasons.table import tie_breaks_of
from leagues.services.calendar import current
from leagues.services.review import review
from leagues.services.writing import require_reason, was_posted, writing
from ledger.models import Cause, Entry
from ledger.posting import effect, post, reversal


def set_scoring(actor: Actor, season: Season, scoring: Scoring) -> None:
    """Change a whole season's scoring. Each result that it changes is reversed, and posted again in its place."""
    require(actor.runs(season.league_id))
    with writing(actor.league):
        season = current(season)
        former = _in_full(season)
        season.scoring = scoring
        if not record_change(actor, kinds.SCORING_CHANGED, season, former, _in_full(season)):
            return
        season.save(update_fields=["scoring_rules"])
        entries = Entry.objects.standing().filter(kind__in=[RESULT, BYE], subject_id__in=season.entrants.values("pk"))
        effects = []
        for entry in entries:
            entrant = Entrant(pk=entry.subject_id)
            if entry.kind == RESULT:
                again = effect(entrant, RESULT, *worth(scoring, RESULT.read(entry)))
            else:
                again = effect(entrant, BYE, scoring.bye, BYE.read(entry))
            if (again.amount, again.data) != (entry.amount, entry.data):
                undone = reversal(entry)
                again.step, again.happened_at, again.place = entry.step, entry.happened_at, entry.position
                undone.revision_id = again.revision_id = entry.revision_id
                effects += [undone, again]
        post(actor.league.pk, effects, Cause.SCORING, actor.account.pk)
        review(actor.league, [season.owner])


def _in_full(season: Season) -> dict[str, Any]:
    """Its scoring with the defaults spelt out."""
    return asdict(season.scoring) | {"tie_breaks": list(tie_breaks_of(season.league, season))}


def adjust_points(actor: Actor, entrant: Entrant, points: int, reason: str, batch: str = "") -> None:
    require(actor.runs(entrant.season.league_id))
    if not points:
        raise Refused(_("Give a number of points other than 0."), "points")
    require_reason(reason)
    with writing(actor.league):
        season = current(entrant.season)
        if was_posted(actor.league, batch):
            return
        earlier = actor.league.entries.filter(kind=ADJUSTED, subject_id=entrant.pk).count()
        within_limit(earlier, limits.ADJUSTMENTS, _("adjustments of a team’s points in a season"))
        played = season.rounds.filter(fixtures__report__status=Status.SETTLED, fixtures__stage=Stage.LEAGUE)
        adjusted = effect(entrant, ADJUSTED, points, InRound(round=played.aggregate(last=Max("number"))["last"] or 1))
        post(actor.league.pk, [adjusted], Cause.ADJUSTMENT, actor.account.pk, reason=reason, batch=batch)
        review(actor.league, [season.owner])
