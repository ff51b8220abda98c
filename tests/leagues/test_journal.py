"""What people do to a league is on record: who, when, what it was, what it became, and why."""

import json
from datetime import timedelta

import pytest
from django.db import DatabaseError, transaction
from django.utils import timezone, translation

from exchange import personal
from leagues.display.journal import describe
from leagues.models import Format, JournalRow, Role, Stage
from leagues.rules import scoring
from leagues.rules.scoring import Bonus, Scoring, Terms
from leagues.services import entrants, fixtures, people, playoffs, reports, seasons, swiss
from leagues.services.scoring import set_scoring
from teams.services.rosters import name_team
from tests.support.pageforms import form_on
from tests.support.world import World, browser_of, fresh


class Since:
    """The rows written from now on, in words."""

    def __init__(self, world):
        self.league, self.start = world.league, world.league.journal.latest("pk").pk

    @property
    def lines(self):
        return describe(self.league, self.league.journal.filter(pk__gt=self.start))

    @property
    def told(self):
        return [(str(line.row.author), line.subject, line.text) for line in self.lines]


def save_settings(world, **changes):
    boss = browser_of(world.boss)
    assert form_on(boss.get(world.url("settings")), "settings").send(boss, changes).status_code == 302


@pytest.mark.database
def test_settings_and_house_rules_are_journalled_with_their_old_and_new_values(world):
    since = Since(world)
    save_settings(world, confirm_after_days=3, is_public=[], ban_after=2)
    world.rules(budget=1_100_000, barred_races=["orc"], spp={"touchdown": 4}, losses=True)
    assert [text for _author, _subject, text in since.told] == [
        "Settings changed · Public league: Yes → No · Confirm by silence after (days): – → 3",
        "House rules changed · Ban a player for one match every so many sendings-off: – → 2",
        "House rules changed · Starting budget: 1,000k → 1,100k · Races not allowed: – → Orc"
        " · SPP that differ from the edition’s: – → Touchdown 4",
    ]
    assert {(line.row.author, line.row.at) for line in since.lines} == {(world.boss.user, timezone.now())}


def test_saving_what_is_already_so_writes_no_row(world):
    since, round_ = Since(world), world.season.rounds.first()
    save_settings(world)
    world.rules(budget=1_000_000)
    set_scoring(world.boss, world.season, world.season.scoring)
    seasons.rename(world.boss, world.season, "One")
    seasons.set_deadline(world.boss, round_, round_.deadline)
    seasons.schedule(world.boss, world.match("AB").fixture, None)
    people.change_role(world.boss, world.coaches["A"].member, Role.COACH)
    name_team(world.boss, world.team("A"), "Team A", {})
    assert since.told == []


def test_a_change_of_scoring_or_of_tie_breaks_leaves_a_trace_in_both_languages(world):
    since = Since(world)
    bonus, terms = Bonus("scored", scoring.Test.AT_LEAST, 3, 1), Terms("shootout", win=2)
    set_scoring(
        world.boss, world.season, Scoring(win=4, bonuses=(bonus,), tie_breaks=("casualties",), showdowns=(terms,))
    )
    (line,) = since.lines
    assert (line.row.season_id, line.row.new["tie_breaks"]) == (world.season.pk, ["casualties"])
    assert [change.new for change in line.changes] == [
        "4",
        "Touchdowns scored, at least 3: +1",
        "casualties inflicted",
        "Shootouts (Win 2)",
    ]
    assert line.changes[2].old.endswith("head-to-head results")
    with translation.override("fr"):
        assert since.lines[0].text.startswith("Barème modifié · Victoire\xa0: 3 → 4")


@pytest.mark.parametrize(("forfeits", "fate"), [(False, "cancelled"), (True, "forfeited")])
def test_a_drop_out_keeps_its_reason_and_names_its_fixtures(world, forfeits, fate):
    since = Since(world)
    for _tap in range(2):
        entrants.drop_out(world.boss, world.entrant("D"), "Moved to Lyon.", forfeits=forfeits)
    row, *others = (line.row for line in since.lines)
    assert (row.kind, row.subject["name"], row.reason) == ("entrant.withdrawn", "Team D", "Moved to Lyon.")
    assert (list(row.new), len(row.new[fate])) == ([fate], 3)
    assert [other.kind for other in others] == ["fixture.forfeited"] * 3 * forfeits


def test_dates_are_told_in_the_leagues_zone_under_the_names_of_their_day(site):
    world = World(time_zone="Europe/Paris")
    since, fixture = Since(world), world.match("AB").fixture
    seasons.schedule(world.coaches["A"], fixture, timezone.datetime.fromisoformat("2030-05-04T18:00Z"))
    seasons.rename(world.boss, world.season, "Spring")
    name_team(world.boss, world.team("A"), "Herons", {})
    assert since.told == [
        ("coach-A", str(fixture), "Match date changed · Match date: – → 4 May 2030, 20:00"),
        ("boss", "Spring", "Season renamed · Name: One → Spring"),
        ("boss", "Herons", "Team renamed · Name: Team A → Herons"),
    ]
    assert since.lines[0].match == f"One · {fixture.round} · {fixture}"
    assert [line.link for line in since.lines[::2]] == [fixture.get_absolute_url(), world.url("team", world.team("A"))]


def test_the_life_of_a_report(world):
    since, match = Since(world), world.match("AB").scores("A1").file()
    reports.dispute(match.opponent, match.fixture, 1, "It was 2–0.")
    reports.take_back(match.filer, match.file().fixture, 2)
    match.play()
    assert [(str(line.row.author), line.row.kind, line.row.reason) for line in since.lines] == [
        ("coach-A", "report.filed", ""),
        ("coach-B", "report.disputed", "It was 2–0."),
        ("coach-A", "report.filed", ""),
        ("coach-A", "report.taken_back", ""),
        ("coach-A", "report.filed", ""),
        ("coach-B", "report.confirmed", ""),
    ]
    assert since.lines[0].row.new["score"] == match.revision.score


def test_rows_outlive_a_season_and_its_fixtures(site):
    world = World.of_scores(4, format=Format.SWISS, rounds=2)
    since, (first, second) = Since(world), world.season.rounds.all()
    friendly = fixtures.arrange(world.boss, first, [world.teams["A"], world.teams["B"]], Stage.FRIENDLY)
    fixtures.move(world.boss, friendly, second)
    fixtures.remove(world.boss, friendly)
    seasons.set_deadline(world.boss, second, second.deadline + timedelta(days=1))
    swiss.unpair(world.boss, world.season, 1)
    swiss.pair_next(world.boss, world.season, 1)
    seeds = dict.fromkeys(world.season.entrants.values_list("pk", flat=True), 1)
    playoffs.draw(world.boss, world.season, seeds, world.league.today(), anyway=True)
    playoffs.undo(world.boss, world.season)
    seasons.undo_draw(world.boss, world.season)
    assert [line.label for line in since.lines] == [
        *("Fixture added", "Fixture moved", "Fixture called off", "Deadline moved", "Pairing undone"),
        *("Round paired", "Play-offs drawn", "Play-offs undone", "Draw undone"),
    ]
    assert {(line.row.season_name, line.link, line.match_link) for line in since.lines} == {("One", "", "")}
    assert since.told[1] == ("boss", "Team A – Team B", "Fixture moved · Round: Round 1 → Round 2")


def test_people_and_their_roles_are_journalled_without_a_token(world):
    since = Since(world)
    invitation = people.invite(world.boss, Role.AUDITOR)
    people.revoke(world.boss, invitation)
    wren = world.joins("wren", Role.AUDITOR)
    people.change_role(world.boss, wren.member, Role.COMMISSIONER)
    entrants.change_coach(world.boss, world.teams["A"], world.coaches["B"].member)
    people.remove(world.boss, wren.member)
    assert since.told[3:] == [
        ("wren", "wren", "Joined the league · Role: Auditor · Invited by: boss"),
        ("boss", "wren", "Role changed · Role: Auditor → Commissioner"),
        ("boss", "Team A", "Coach changed · Coach: coach-A → coach-B"),
        ("boss", "wren", "Removed from the league · Role: Commissioner"),
        ("boss", "Test League", "All invitations revoked"),
    ]
    assert invitation.token not in json.dumps(list(JournalRow.objects.values()), default=str)


def test_an_erased_account_leaves_no_name_in_the_journal(world):
    coach = world.coaches["A"]
    people.rename(world.boss, coach.member, "Bastien")
    world.match("AB").play()
    personal.erase(coach.user)
    lines = describe(world.league, world.league.journal.all())
    everything = json.dumps(
        [list(JournalRow.objects.values()), [(line.subject, line.text) for line in lines]], default=str
    )
    assert "Account erased" in everything
    assert [name for name in ("coach-A", "Bastien") if name in everything] == []


@pytest.mark.database
@pytest.mark.parametrize("change", [lambda rows: rows.update(reason="x"), lambda rows: rows.delete()])
def test_the_journal_is_append_only(world, change):
    with pytest.raises(DatabaseError, match="append-only"), transaction.atomic():
        change(JournalRow.objects.all())


def test_the_guard_catches_a_service_that_leaves_no_record(site, world, monkeypatch):
    monkeypatch.setattr("leagues.services.seasons.record_change", lambda *args: True)
    seasons.rename(world.boss, world.season, "Unrecorded")
    assert fresh(world.season).name == "Unrecorded"
    assert site.faults.pop() == "leagues/services/seasons.py:rename: UPDATE leagues_season"
