"""Lists the home-page tasks about referees: a commissioner's, and those of their players."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from leagues.access import Actor
from leagues.models import Fixture, League
from leagues.plugins import Task, Topic
from referees.assignments.clashes import clashes, rounds_to_play
from referees.assignments.diary import Diary
from referees.assignments.reasons import REFUSALS, some_of
from referees.display.diary import when_words
from referees.display.player_todo import player_tasks
from referees.entries import totals
from referees.models import Departure, Referee
from referees.rules.board import Bar


def tasks(actor: Actor) -> Iterator[Task]:
    league = actor.league
    corps = _corps(league)
    own = {pk: referee for pk, referee in corps.items() if actor.is_member(referee.player_id)}
    yield from _advances(actor, corps)
    if actor.commissions:
        rounds = rounds_to_play(league.pk) if corps else []
        clash = next(clashes(league, [round_ for round_ in rounds if round_.assigned], corps), None)
        diary = Diary(league, corps, own, for_staff=True, extra=[clash.fixture_id] if clash else [])
        yield from _departures(league, corps)
        yield from _vacancies(diary, rounds)
        if clash and (fixture := diary.fixtures.get(clash.fixture_id)):
            yield Task(str(fixture), clash.words_for(fixture), _("Assign referees"), _board_url(fixture), urgent=True)
    else:
        diary = Diary(league, corps, own)
    for referee in own.values():
        yield from player_tasks(diary, referee)


def _corps(league: League) -> dict[int, Referee]:
    """Read the referees, and in the same query the league's rules for them."""
    corps = Referee.objects.filter(league=league).select_related("league__corps_rules").in_bulk()
    for referee in corps.values():
        league.corps_rules = referee.league.corps_rules
    return corps


def _advances(actor: Actor, corps: Mapping[int, Referee]) -> Iterator[Task]:
    """Where a referee's player picks them, the commissioners are not asked."""
    for referee in corps.values():
        is_players = referee.player_id and referee.league.corps_rules.players_advance
        if (actor.is_member(referee.player_id) if is_players else actor.commissions) and (due := referee.advances_due):
            detail = ngettext("%(count)s advance to pick.", "%(count)s advances to pick.", due) % {"count": due}
            url = reverse("advance", args=[actor.league.slug, referee.pk])
            yield Task(referee.name, detail, _("Advance him"), url, topic=Topic.DECISION)


def _board_url(fixture: Fixture) -> str:
    return reverse("board", args=[fixture.league.slug, fixture.round_id], query={"fixture": fixture.pk})


def _vacancies(diary: Diary, rounds: list[Any]) -> Iterator[Task]:
    """List the fixtures that a player has freed, then the next round that lacks other referees."""
    league = diary.league
    if not any(referee.is_active for referee in diary.corps.values()):
        url = reverse("corps", args=[league.slug])
        yield Task(
            _("The league has no active referee"), _("Create a few, then assign them."), _("Create referees"), url
        )
        return
    yield from _refusals(diary)
    yield from _recusals(diary)
    told = {outing.fixture for outing in (*diary.declined, *diary.recused) if outing.is_vacant}
    told_in = Counter(fixture.round_id for fixture in told)
    if short := [round_ for round_ in rounds if round_.unassigned > told_in[round_.pk]]:
        round_ = next((round_ for round_ in short if round_.deadline >= league.today()), short[0])
        detail = ngettext("%(count)s fixture has no referee.", "%(count)s fixtures have no referee.", round_.unassigned)
        url = reverse("board", args=[league.slug, round_.pk])
        yield Task(round_.title, detail % {"count": round_.unassigned}, _("Assign referees"), url)


def _refusals(diary: Diary) -> Iterator[Task]:
    vacant = [outing for outing in diary.declined if outing.is_vacant]
    for fixture in dict.fromkeys(outing.fixture for outing in vacant):
        refusals = [outing.commitment for outing in vacant if outing.fixture == fixture and outing.commitment]
        said = [f"{when_words(fixture)}."]
        for refusal in refusals:
            said.append(REFUSALS[Bar.DECLINED] % {"name": diary.corps[refusal.referee_id]})
            said += [_("Reason: %(reason)s") % {"reason": refusal.reason}] if refusal.reason else []
        yield _vacancy(str(fixture), " ".join(said), fixture, [refusal.pk for refusal in refusals])


def _recusals(diary: Diary) -> Iterator[Task]:
    vacant = [outing for outing in diary.recused if outing.is_vacant]
    for referee in dict.fromkeys(outing.referee for outing in vacant):
        fixtures = [outing.fixture for outing in vacant if outing.referee == referee]
        title = _("%(name)s no longer has these matches") % {"name": referee}
        detail = _("His player coaches in them: %(matches)s.") % {"matches": some_of(fixtures)}
        yield _vacancy(title, detail, fixtures[0], referee.pk)


def _vacancy(title: str, detail: str, fixture: Fixture, occasion: object) -> Task:
    action, url = _("Assign another referee"), _board_url(fixture)
    return Task(title, detail, action, url, urgent=True, topic=Topic.DECISION, fixture=fixture.pk, occasion=occasion)


def _departures(league: League, corps: Mapping[int, Referee]) -> Iterator[Task]:
    gone = [pk for pk, referee in corps.items() if not referee.is_active]
    for departure in Departure.objects.filter(referee__in=gone, dismissed=False).select_related("referee", "entry"):
        yield _departed(departure, league.slug)


def _departed(departure: Departure, slug: str) -> Task:
    title = _("%(name)s has died") if totals.is_death(departure.entry) else _("%(name)s has been struck off")
    detail = _("He had no coming assignment.")
    if count := departure.released:
        detail = ngettext(
            "%(count)s coming assignment was released.", "%(count)s coming assignments were released.", count
        ) % {"count": count}
    return Task(
        title % {"name": departure.referee},
        detail,
        _("See his career"),
        reverse("career", args=[slug, departure.referee_id]),
        urgent=True,
        dismiss_url=reverse("dismiss_departure", args=[slug, departure.pk]),
    )
