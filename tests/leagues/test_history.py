"""The Audit page, its spreadsheet and the journal's listing."""

import csv
from datetime import timedelta
from itertools import count

import pytest
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from leagues.journal.kinds import COACH_CHANGED, COMPETITOR_ENTERED, MEMBER_JOINED
from leagues.models import Format, Role
from leagues.services import closing, entrants, people, scoring, seasons
from ledger.models import Cause
from ledger.posting import effect, post
from referees.entries import kinds
from referees.journal import PLAYER_CHANGED
from referees.services import corps, players
from teams.services.rosters import name_team
from tests.support.world import World, browser_of, fresh, program_of, statements, text

DAY = timedelta(days=1)
RELEASED = [
    *("Entry", "Date", "Subject", "Effect", "Amount", "Unit", "Dice", "Cause", "Season", "Round", "Match", "Revision"),
    *("Filed by", "Confirmed by", "Author", "Reason", "Rule", "Cancels entry"),
]


def sheet(response):
    return list(csv.DictReader(response.content.decode("utf-8-sig").splitlines()))


def export(world, **filters):
    return sheet(browser_of(world.boss).get(world.url("audit"), filters | {"format": "csv"}))


def shown(world, **filters):
    """The entries and journal rows of every page, in order. The spreadsheet must have the same."""
    client, found = browser_of(world.boss), []
    for page in count(1):
        response = client.get(world.url("audit"), filters | {"page": page})
        assert not response.context["filter"].errors
        for run in response.context["history"].runs:
            found += [line.entry for line in reversed(run.entries)] + [line.row for line in run.rows]
        if not response.context["history"].page.has_next():
            break
    numbers = [(row["Entry"], row["Journal row"]) for row in export(world, **filters)]
    assert numbers[::-1] == [(str(item.pk), "") if hasattr(item, "cause") else ("", str(item.pk)) for item in found]
    return found


def kinds_shown(world, **filters):
    return [item.kind for item in shown(world, **filters)]


@pytest.mark.database
def test_ledger_and_journal_are_one_history_with_the_last_posted_first(world, clock):
    clock.shift(DAY)
    seasons.rename(world.boss, world.season, "Spring")
    clock.shift(DAY)
    corps.adjust_xp(world.boss, world.referee, 3, "Forgotten.", "a")
    clock.shift(DAY)
    people.add_coach(world.boss, "Paper")
    everything = shown(world)
    assert [item.kind for item in everything[:3]] == ["member.added", "referee.adjusted", "season.renamed"]
    assert len(everything) == len(set(everything)) == world.league.entries.count() + world.league.journal.count() > 40


@pytest.mark.database
def test_a_correction_is_found_by_either_of_its_dates(world, clock):
    match = world.match("AB").scores("A1").play()
    played = world.league.today()
    clock.shift(10 * DAY)
    match.correcting().scores("B1").correct()
    today, posted = world.league.today(), world.league.entries.filter(cause="correction").count()

    def found(day, time):
        return len(shown(world, cause="correction", since=day, until=day, time=time))

    assert posted > 0
    assert [found(today, time) for time in ("", "posted", "happened")] == [posted, posted, 0]
    assert [found(played, time) for time in ("", "posted", "happened")] == [posted, 0, posted]
    assert found(played + DAY, "") == 0
    times = {(row["Date"], row["Posted on"]) for row in export(world, cause="correction")}
    assert times == {("2026-05-13 14:30", "2026-05-23 14:30")}
    page = text(browser_of(world.boss).get(world.url("audit"), {"cause": "correction"}))
    assert "13 May 2026 Correction of a report · boss Posted on 23 May 2026, 14:30" in page
    last = program_of(world.boss).get(world.url("api:entries"), {"fixture": match.pk}).json()["items"][-1]
    assert (last["happened_at"][:10], list(last)[-1], last["posted_at"][:10]) == (
        "2026-05-13",
        "posted_at",
        "2026-05-23",
    )


def test_a_day_is_the_leagues_own(site, clock):
    world = World(time_zone="Pacific/Auckland")
    corps.adjust_xp(world.boss, world.referee, 3, "Forgotten.", "a")
    assert [len(shown(world, cause="adjustment", until=day)) for day in ("2026-05-13", "2026-05-14")] == [0, 1]


def test_a_posting_has_one_time(world, clock):
    effects = []
    for _nth in range(2):
        effects.append(effect(world.referee, kinds.ADJUSTED, 1))
        clock.shift(timedelta(minutes=1))
    with transaction.atomic():
        post(world.league.pk, effects, Cause.DECISION, None)
    assert {fresh(entry).posted_at for entry in effects} == {timezone.now()}


@pytest.mark.database
def test_a_season_has_its_penalties_byes_honours_prizes_and_journal_rows(site):
    world = World(["human"] * 3, {"format": Format.SWISS, "rounds": 1})
    (pair,) = world.to_play()
    world.match(pair).play()
    scoring.adjust_points(world.boss, world.entrant("A"), -1, "Late.")
    closing.close(world.boss, world.season, prizes=True)
    first, second = world.season, world.draw("Two")
    scoring.adjust_points(world.boss, world.entrant("A"), -1, "Late again.")
    wanted = {
        "table.result",
        "table.adjusted",
        "table.bye",
        "table.honour",
        "team.prize",
        "season.drawn",
        "report.filed",
    }
    assert wanted <= set(kinds_shown(world, season=first.pk))
    assert kinds_shown(world, season=second.pk) == ["table.adjusted", "season.drawn"]
    (penalty,) = export(world, season=first.pk, cause="adjustment")
    assert (penalty["Season"], penalty["Round"]) == ("One", "1")


@pytest.mark.database
def test_a_person_is_found_under_both_names_with_the_reports_that_he_signed(world):
    people.rename(world.boss, world.coaches["B"].member, "Bea")
    people.rename(world.boss, world.coaches["A"].member, "coach-B")
    world.match("AB").play()
    world.match("CD").play()
    page = text(browser_of(world.boss).get(world.url("audit")))
    assert "coach-B (account: coach-A)" in page
    assert "Bea (account: coach-B)" in page
    for letter, own in (("A", "report.filed"), ("B", "report.confirmed")):
        found = shown(world, person=world.coaches[letter].user.pk, season=world.season.pk)
        assert [item.kind for item in found if not hasattr(item, "cause")] == [own]
        assert {item.revision.fixture_id for item in found if hasattr(item, "cause")} == {world.match("AB").pk}
    (filed,) = export(world, person=world.coaches["A"].user.pk, kind="report.filed")
    assert (filed["Author"], filed["Author’s name in the league"]) == ("coach-A", "coach-B")


def test_someone_who_has_left_can_still_be_chosen(world):
    helper = world.joins("helper", Role.COMMISSIONER)
    seasons.rename(helper, world.season, "Spring")
    people.remove(world.boss, helper.member)
    assert "season.renamed" in kinds_shown(world, person=helper.user.pk)


@pytest.mark.database
def test_a_teams_history_has_its_players_and_its_table_lines(world):
    match = world.match("AB").scores("A1", "B1").play(referee=world.referee, turns_near=30)
    scorer = world.player("A1")
    name_team(world.boss, world.team("A"), "Aces", {scorer.pk: "Ace"})
    found = shown(world, subject=f"team:{world.teams['A'].pk}")
    assert {item.subject_type for item in found} == {"team", "player", "entrant"}
    assert {item.subject_id for item in found if item.subject_type == "player"} == set(
        world.teams["A"].players.values_list("pk", flat=True)
    )
    assert {"roster.renamed", "player.touchdown"} <= set(kinds_shown(world, subject=f"player:{scorer.pk}"))
    assert {item.subject_type for item in shown(world, subject=f"referee:{world.referee.pk}")} == {"referee"}
    assert {"report.filed", "table.result"} <= set(kinds_shown(world, subject=f"fixture:{match.pk}"))
    assert kinds_shown(world, team=world.teams["C"].pk) == []
    assert {hasattr(item, "cause") for item in shown(world, source="journal")} == {False}
    assert {hasattr(item, "cause") for item in shown(world, source="ledger")} == {True}


@pytest.mark.database
def test_a_members_history_has_the_teams_and_referees_that_he_was_given_or_lost(world):
    giver, taker = (world.coaches[letter].member for letter in "AC")
    entrants.change_coach(world.boss, world.teams["A"], taker)
    players.link(world.boss, world.referee, giver)
    found = [[row.kind for row in shown(world, subject=f"member:{member.pk}")] for member in (giver, taker)]
    assert found == [
        [PLAYER_CHANGED, COACH_CHANGED, COMPETITOR_ENTERED, MEMBER_JOINED],
        [COACH_CHANGED, COMPETITOR_ENTERED, MEMBER_JOINED],
    ]


def test_another_leagues_subject_is_refused_and_shows_nothing(world):
    other = World(name="Other")
    for subject in (
        f"player:{other.player('A1').pk}",
        f"team:{other.teams['A'].pk}",
        f"fixture:{other.match('AB').pk}",
    ):
        response = browser_of(world.boss).get(world.url("audit"), {"subject": subject, "format": "csv"})
        assert "Select a valid choice" in text(response)
        assert response.context["history"].runs == []
        assert "Roster" not in dict(response.context["filter"].fields["subject"].choices)


def test_a_journal_row_keeps_the_names_of_its_day_and_links_to_its_match(world):
    match = world.match("AB").file()
    name, number = str(match.fixture), match.fixture.round.number
    seasons.rename(world.boss, world.season, "Spring")
    name_team(world.boss, world.team("A"), "Aces", {})
    page = browser_of(world.boss).get(world.url("audit"), {"kind": "report.filed"})
    assert f'href="{match.url()}">{name}</a>' in page.content.decode()
    assert f"One · Round {number}" in text(page)
    (row,) = export(world, kind="report.filed")
    assert (list(row)[: len(RELEASED)], row["Season"], row["Round"], row["Match"]) == (
        RELEASED,
        "Spring",
        str(number),
        name,
    )


@pytest.mark.database
def test_the_journals_listing_is_for_auditors_and_starts_with_the_oldest(world, clock):
    clock.shift(DAY)
    seasons.rename(world.boss, world.season, "=Spring")
    entrants.drop_out(world.boss, world.entrant("D"), "Moved away.", forfeits=False)
    url, auditor = world.url("api:journal"), program_of(world.joins("auditor", Role.AUDITOR))
    items = auditor.get(url).json()["items"]
    assert (items[0]["kind"], len(items)) == ("league.founded", world.league.journal.count())
    _drawn, renamed, dropped = auditor.get(url, {"season": world.season.pk}).json()["items"]
    assert {key: renamed[key] for key in ("kind", "at", "author", "subject", "old", "new", "reason")} == {
        "kind": "season.renamed",
        "at": "2026-05-14T14:30:00Z",
        "author": "boss",
        "subject": {"type": "season", "id": world.season.pk, "name": "=Spring"},
        "old": {"name": "One"},
        "new": {"name": "=Spring"},
        "reason": "",
    }
    assert (dropped["reason"], dropped["subject"]["name"]) == ("Moved away.", "Team D")
    assert auditor.get(url, {"team": world.teams["D"].pk}).json()["items"][-1] == dropped
    download = reverse("spreadsheet", args=[world.league.slug, "journal"])
    row = sheet(auditor.get(download, {"season": world.season.pk}))[1]
    assert [row[name] for name in ("Before", "After", "Season")] == ["Name: One", "Name: =Spring", "'=Spring"]
    for filters in ({}, {"referee": world.referee.pk}):
        assert [program_of(who).get(url, filters).status_code for who in (None, world.coaches["A"])] == [401, 403]
        assert [browser_of(who).get(download, filters).status_code for who in (None, world.coaches["A"])] == [302, 403]


def test_queries_do_not_grow_with_the_history(world):
    client = program_of(world.boss)

    def counts():
        found = []
        for url in (world.url("audit"), world.url("audit") + "?format=csv", world.url("api:journal")):
            client.get(url)
            with statements() as queries:
                assert client.get(url).status_code == 200
            found.append(len(queries))
        return found

    world.match("AB").scores("A1").play(referee=world.referee, turns_near=30)
    page, *others = counts()
    for pair in ("CD", "AC", "BD"):
        world.match(pair).scores(f"{pair[0]}1").play(referee=world.referee, turns_near=30)
    name_team(world.boss, world.team("A"), "Aces", {world.player("A1").pk: "Ace"}, world.coaches["B"].member)
    seasons.rename(world.boss, world.season, "Spring")
    later_page, *later = counts()
    assert (later, max(page, later_page) <= 20) == (others, True), (page, later_page)


@pytest.mark.parametrize(("days_ago", "coach"), [(3, "coach-A"), (None, "coach-C")], ids=["again", "replay"])
def test_a_voided_match_keeps_its_coach_only_if_it_is_the_same_match(world, clock, days_ago, coach):
    match = world.match("BA").play(days_ago=2)
    entrants.change_coach(world.boss, world.teams["A"], world.coaches["C"].member)
    clock.shift(DAY)
    match.void().type(days_ago=days_ago).file()
    assert match.fixture.seats[match.side("A")].coach.name == coach


def test_a_correction_names_only_what_it_changed(world):
    world.match("AB").play().correcting().scores("A1").correct()
    (row,) = export(world, kind="report.corrected")
    assert ("Score" in row["After"], "Played on" in row["After"]) == (True, False)
