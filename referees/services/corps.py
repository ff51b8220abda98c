from django.db.models import QuerySet
from django.utils.translation import gettext as _

from leagues.access import Actor, require
from leagues.errors import Refused, within_limit
from leagues.models import League, Report, Role
from leagues.models.reports import UNSETTLED
from leagues.services.review import review
from leagues.services.writing import require_new_name, writing
from ledger.models import Cause
from ledger.posting import effect, post
from referees.entries import kinds
from referees.models import Referee, catalogue_of
from referees.report import sheet
from referees.rules.advances import MOST_XP
from referees.services.advances import advance_dice
from referees.services.players import follow

MOST_REFEREES = 300


def admit(league: League, name: str, race: str, came_from: Referee | None = None) -> Referee:
    """Create a referee. The caller holds the league's lock, and posts his first entry."""
    within_limit(league.referees.count(), MOST_REFEREES, _("referees in a league"))
    require_new_name(name, league.referees.values_list("name", flat=True))
    former = [*came_from.former_leagues, came_from.league_id] if came_from else []
    race_key = catalogue_of(league).races[race].key
    return league.referees.create(name=name, race_key=race_key, came_from=came_from, former_leagues=former)


def appoint(actor: Actor, name: str, race: str) -> Referee:
    require(actor.commissions)
    with writing(actor.league):
        referee = admit(actor.league, name, race)
        appointed = effect(referee, kinds.APPOINTED, 0, kinds.Appointment(race=race))
        post(actor.league.pk, [appointed], Cause.CREATION, actor.account.pk)
        return referee


def rename(actor: Actor, referee: Referee, name: str) -> None:
    """Rename him, with an entry, so that a new name cannot hide an old career."""
    require(actor.runs(referee.league_id))
    with writing(actor.league):
        referee.refresh_from_db()
        if name != referee.name:
            require_new_name(name, actor.league.referees.exclude(pk=referee.pk).values_list("name", flat=True))
            renamed = effect(referee, kinds.RENAMED, 0, kinds.OldAndNew(old=referee.name, new=name))
            Referee.objects.filter(pk=referee.pk).update(name=name)
            post(actor.league.pk, [renamed], Cause.DECISION, actor.account.pk)


def _awaits_settlement(referee: Referee) -> bool:
    filed = Report.objects.filter(fixture__league=referee.league_id, status__in=UNSETTLED)
    return any(
        sheet.involved(referee.pk) in involves for involves in filed.values_list("revision__involves", flat=True)
    )


def is_untried(referee: Referee) -> bool:
    """Say whether nothing depends on his race yet."""
    return not (referee.matches or referee.level or referee.came_from_id or _awaits_settlement(referee))


def correct_race(actor: Actor, referee: Referee, race: str) -> None:
    require(actor.runs(referee.league_id))
    with writing(actor.league):
        referee.refresh_from_db()
        if race != referee.race_key:
            if not is_untried(referee):
                raise Refused(_("His career has begun, so his race is fixed."), "race")
            Referee.objects.filter(pk=referee.pk).update(race_key=referee.catalogue.races[race].key)
            corrected = effect(referee, kinds.RACE_CORRECTED, 0, kinds.OldAndNew(old=referee.race_key, new=race))
            post(actor.league.pk, [corrected], Cause.DECISION, actor.account.pk)


def adjust_xp(actor: Actor, referee: Referee, amount: int, reason: str, token: str) -> None:
    """`token` makes a form that is sent twice count once. Advances already taken stay, as a conflict."""
    require(actor.runs(referee.league_id))
    if not reason.strip():
        raise Refused(_("An adjustment needs a reason."), "reason")
    with writing(actor.league):
        adjustments = actor.league.entries.filter(kind=kinds.ADJUSTED, subject_id=referee.pk)
        if adjustments.filter(amount=amount, data__token=token).exists():
            return
        referee.refresh_from_db()
        if referee.moved:
            raise Refused(_("%(name)s has moved to another league, which closed his record here.") % {"name": referee})
        if not amount:
            raise Refused(_("Give a number of XP other than 0."), "amount")
        if not 0 <= referee.xp + amount <= MOST_XP:
            bounds = {"xp": referee.xp, "most": MOST_XP}
            raise Refused(_("He has %(xp)s XP, and must stay between 0 and %(most)s.") % bounds, "amount")
        adjustment = effect(referee, kinds.ADJUSTED, amount, kinds.XpAdjustment(token=token))
        post(actor.league.pk, [adjustment], Cause.ADJUSTMENT, actor.account.pk, reason=reason)
        review(actor.league, [sheet.involved(referee.pk)])


def destinations(actor: Actor, referee: Referee) -> QuerySet[League]:
    """List the actor's other leagues, but none that has ever struck this referee off."""
    barred = [referee.league_id, *referee.former_leagues]
    leagues = League.objects.filter(game_key=actor.league.game_key).exclude(pk__in=barred)
    if actor.administers:
        return leagues
    return leagues.filter(members__user=actor.account, members__role=Role.COMMISSIONER)


def move(actor: Actor, referee: Referee, destination: League, name: str) -> Referee:
    """He becomes a new referee there, with an opening balance and a link back."""
    require(actor.runs(referee.league_id) and Actor.of(actor.account, destination).commissions)
    with writing(actor.league, destination):
        referee.refresh_from_db()
        if arrived := destination.referees.filter(came_from=referee).first():
            return arrived
        if not referee.may_move:
            raise Refused(_("Only a living referee who has been struck off can move, and only once."))
        if not destinations(actor, referee).filter(pk=destination.pk).exists():
            raise Refused(_("That league has struck him off: he can never go back."), "league")
        if advance_dice(referee, {}, may_roll=False).has_rolls:
            raise Refused(_("The dice of his next advance have been rolled. Pick that advance first."))
        if _awaits_settlement(referee):
            raise Refused(_("A filed report names him. Move him once it has settled, so that he takes its XP along."))
        arrived = admit(destination, name, referee.race_key, came_from=referee)
        career = kinds.OpeningCareer(level=referee.level, **{key: getattr(referee, key) for key in kinds.CARRIED})
        post(destination.pk, [effect(arrived, kinds.ARRIVED, referee.xp, career)], Cause.MOVE, actor.account.pk)
        post(actor.league.pk, [effect(referee, kinds.MOVED)], Cause.MOVE, actor.account.pk)
        follow(actor, referee, arrived)
    arrived.refresh_from_db()
    return arrived
