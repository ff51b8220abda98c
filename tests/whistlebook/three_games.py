"""Run by `test_upgrade.py` in a site of its own, once the first release's three leagues are restored."""

from django.test.utils import setup_test_environment
from django.urls import reverse

from accounts.models import User
from duels.report.bout import BoutSection
from duels.rules.script import MovePick
from duels.services import bouts
from leagues.access import Actor
from leagues.models import Fixture
from leagues.models.league import new_token
from leagues.queries import fixture_in
from leagues.reports.drafts import open_draft
from leagues.reports.planner import difference
from leagues.services import corrections, reports
from leagues.services.drafts import Edit, save_values
from referees.services import calls
from teams.report.events import DraftEvent, event_taps, events_of
from teams.rules.events import Act, Happening
from teams.services import events
from tests.support.world import browser_of
from warbands.services import battles


def match(*names):
    """Its commissioner, and a way to load it afresh."""
    fixture = Fixture.objects.filter(sides__competitor__name=names[0]).get(sides__competitor__name=names[1])
    boss = Actor.of(User.objects.get(username="boss"), fixture.league)
    return boss, lambda: fixture_in(boss.league, fixture.pk)


def type_in(boss, fixture, **values):
    assert not save_values(boss, fixture, Edit(new_token(), values, fixture.report.values))


def settle(boss, load):
    revision = reports.file_report(boss, load(), open_draft(load()).score)
    reports.confirm(boss, load(), revision.number)
    assert load().report.status == "settled"
    return revision.score


def corrected(boss, load):
    revision = corrections.correct(boss, load(), "It was wrong.")
    return sorted(revision.entries.values_list("kind", flat=True))


def every_page_opens():
    client = browser_of(User.objects.get(username="boss"))
    for fixture in Fixture.objects.all():
        slug = fixture.league.slug
        pages = [fixture.get_absolute_url(), *(reverse(name, args=[slug]) for name in ("league", "table", "audit"))]
        pages += [
            reverse(fixture.league.game.navigation.competitor_route, args=[slug, side.pk])
            for side in fixture.competitors
        ]
        if fixture.report.status == "draft":
            pages += [
                reverse(name, args=[slug, fixture.pk])
                for name in ("draft", *(link.route for link in open_draft(fixture).screens))
            ]
        assert {client.get(page).status_code for page in pages} == {200}


def an_empty_correction_changes_nothing():
    settled = Fixture.objects.filter(report__status="settled")
    assert len(settled) == 4
    for fixture in settled:
        boss, load = match(*(side.name for side in fixture.competitors))
        corrections.begin(boss, load())
        assert difference(load(), open_draft(load()).sheet()).entries == []
        corrections.abandon(boss, load())


def blood_bowl():
    boss, load = match("Team A", "Team C")
    stored = [(tap.data["act"], tap.undone) for tap in event_taps(load().report)]
    assert stored == [
        ("touchdown", True),
        ("touchdown", False),
        ("send-off", False),
        ("completion", True),
        ("casualty", False),
    ]
    assert events_of(load().report)[-1].happening.injury.dice == {"casualty": 7}

    removed = DraftEvent.of(event_taps(load().report).get(data__act="completion"))
    again, _section = events.tap(boss, load(), removed.tap.token, removed.happening)
    assert (again.pk, again.tap.undone) == (removed.pk, True), "A late repeat of its tap must not bring it back."

    foul = load().report.taps.filter(screen="referee").last()
    calls.undo(boss, load(), foul.pk)
    assert [event.happening.act for event in events_of(load().report)] == ["touchdown", "casualty"]
    events.tap(boss, load(), new_token(), Happening(Act.TOUCHDOWN, 0))
    assert settle(boss, load) == [2, 0]

    boss, load = match("Team A", "Team B")
    corrections.begin(boss, load())
    events.remove(boss, load(), DraftEvent.of(event_taps(load().report).get(data__injury__result="dead")))
    assert corrected(boss, load) == ["player.injured"]

    boss, load = match("Team B", "Team D")
    assert [tap.undone for tap in load().report.taps.filter(screen="shootout")] == [False] * 5 + [True]


def mordheim():
    boss, load = match("Band A", "Band C")
    assert [tap.undone for tap in load().report.taps.all()] == [False, True]
    assert settle(boss, load) == [1, 0]

    boss, load = match("Band A", "Band B")
    corrections.begin(boss, load())
    battles.remove(boss, load(), load().report.taps.last().pk)
    assert "table.result" in corrected(boss, load)


def duels():
    boss, load = match("Fighter A", "Fighter C")
    assert [tap.undone for tap in load().report.taps.all()] == [False, False, False, True]
    while (bout := BoutSection.of(open_draft(load())).bout).outcome is None:
        order = (
            bouts.BoutOrder(pick=MovePick(1, "yield"))
            if bout.may_yield
            else bouts.BoutOrder(pick=MovePick(bout.script.waits.side, bout.script.waits.legal[0].move), roll=True)
        )
        bouts.play(boss, load(), new_token(), order)
    type_in(boss, load(), played_at="2026-03-10T18:30")
    assert settle(boss, load) == [1, 0]

    boss, load = match("Fighter A", "Fighter B")
    corrections.begin(boss, load())
    type_in(boss, load(), life_0="25")
    assert "table.result" in corrected(boss, load)


def use():
    setup_test_environment()
    every_page_opens()
    an_empty_correction_changes_nothing()
    blood_bowl()
    mordheim()
    duels()
    every_page_opens()
