"""Links a member to the referee whose figure he moves, and keeps that referee from the member's own teams."""

from collections import Counter
from collections.abc import Iterable

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from leagues.access import Actor, require
from leagues.errors import Refused
from leagues.journal.recording import record
from leagues.models import Competitor, Fixture, League, Member, Role, Side
from leagues.models.reports import EDITABLE, FILED
from leagues.services.writing import writing
from leagues.utils.fingerprints import fingerprint_of
from referees import journal
from referees.assignments.changes import release, stored_postings
from referees.assignments.reasons import some_of
from referees.journal import Why
from referees.models import Commitment, Referee
from referees.queries import coming_reports


class Unwarned(Refused):
    """Linking would cost the referee some matches, and the commissioner has not been told of these."""

    def __init__(self, message: str, key: str) -> None:
        super().__init__(message)
        self.key = key


def matches_with(referee: Referee, teams: QuerySet[Competitor]) -> list[Fixture]:
    """List his coming matches in which one of these teams plays."""
    theirs = Side.objects.filter(competitor__in=teams).values("fixture")
    return list(Fixture.objects.filter(pk__in=theirs, report__in=coming_reports(referee.pk)).with_details())


def _require_none_under_way(referee: Referee, matches: Iterable[Fixture], field: str) -> None:
    if match := next((match for match in matches if match.report.started_at), None):
        words = _(
            "%(name)s is refereeing %(match)s, which is under way, and his player cannot coach in it. "
            "File that report first, or name another referee in it."
        )
        raise Refused(words % {"name": referee, "match": match}, field)


def _recuse(actor: Actor, referee: Referee, player: Member) -> None:
    """Take his player's matches from him, even cancelled ones and those in which another referee stands in."""
    his = Q(report__in=coming_reports(referee.pk)) | Q(assignment__referee=referee) & ~Q(report__status__in=FILED)
    if fixtures := set(Fixture.objects.filter(his, sides__competitor__coach=player).values_list("pk", flat=True)):
        release(actor, referee, fixtures, Why.OWN_TEAM)


def link(actor: Actor, referee: Referee, player: Member | None, *, warned: str = "") -> None:
    """Say who plays a referee, or that nobody does. `warned` is the key of the warning that has been read."""
    require(actor.runs(referee.league_id) and (player is None or actor.runs(player.league_id)))
    with writing(actor.league):
        referee.refresh_from_db()
        if player == referee.player:
            return
        if player:
            _require_linkable(referee, player, warned)
        set_player(actor, referee, player)
        if player:
            _recuse(actor, referee, player)


def _require_linkable(referee: Referee, player: Member, warned: str) -> None:
    if referee.moved or referee.dead:
        raise Refused(_("%(name)s will never referee here again, so he needs no player.") % {"name": referee}, "player")
    if not may_play(referee.league).filter(pk=player.pk).exists():
        raise Refused(_("A referee’s player needs an account, and cannot be an auditor."), "player")
    lost = matches_with(referee, player.competitors.all())
    _require_none_under_way(referee, lost, "player")
    key = fingerprint_of(player.pk, [match.pk for match in lost])
    if lost and warned != key:
        words = _("%(player)s coaches in these matches, so %(name)s would lose them: %(matches)s.")
        raise Unwarned(words % {"player": player, "name": referee, "matches": some_of(lost)}, key)


def may_play(league: League) -> QuerySet[Member]:
    return league.members.exclude(user=None).exclude(role=Role.AUDITOR)


def set_player(actor: Actor, referee: Referee, player: Member | None) -> None:
    """A new player is asked afresh, but refusals stand until they are withdrawn. The caller holds the lock."""
    record(actor, journal.PLAYER_CHANGED, referee, old={"played_by": referee.player}, new={"played_by": player})
    referee.player = player
    referee.save(update_fields=["player"])
    referee.commitments.filter(state=Commitment.State.ACCEPTED).delete()
    referee.commitments.update(is_noted=True)


def hand_over_warnings(competitor: Competitor) -> list[str]:
    """Say whose players would cost this team's coming matches their referees, should they become its coach."""
    league = competitor.league
    fixtures = league.fixtures.filter(sides__competitor=competitor.pk, report__status__in=EDITABLE)
    corps = league.referees.select_related("player").in_bulk()
    holders = Counter(
        posting.referee(corps) for posting in stored_postings(list(fixtures.values_list("pk", flat=True))).values()
    )
    return [
        ngettext(
            "%(player)s plays the referee %(name)s, who would lose %(count)s coming match of this team.",
            "%(player)s plays the referee %(name)s, who would lose %(count)s coming matches of this team.",
            count,
        )
        % {"player": referee.player, "name": referee, "count": count}
        for referee, count in holders.items()
        if referee and referee.player
    ]


def coach_changed(actor: Actor, coach: Member) -> None:
    for referee in coach.referees.all():
        _require_none_under_way(referee, matches_with(referee, coach.competitors.all()), "coach")
        _recuse(actor, referee, coach)


def member_leaving(actor: Actor, member: Member) -> None:
    for referee in member.referees.all():
        set_player(actor, referee, None)


def follow(actor: Actor, referee: Referee, successor: Referee) -> None:
    """A referee who moves keeps his player only if that person may play in the new league. Both are locked."""
    if player := referee.player:
        set_player(actor, referee, None)
        if member := may_play(successor.league).filter(user=player.user_id).first():
            set_player(Actor.of(actor.account, successor.league), successor, member)
