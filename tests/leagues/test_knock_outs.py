"""Cups, Swiss rounds, play-offs and honours, and what a correction does to them."""

import re

import pytest

from leagues.display.corrections import preview
from leagues.errors import Refused
from leagues.models import Format, Stage, Status
from leagues.rules import knockout
from leagues.seasons.brackets import trees
from leagues.services import closing, conflicts, entrants, fixtures, playoffs, swiss
from leagues.services.audit import verify_league
from leagues.services.scoring import adjust_points
from tests.support.world import World, at_once, browser_of, fresh, text

pytestmark = pytest.mark.usefixtures("site")


def cup(teams, **shape):
    return World.of_scores(teams, format=Format.KNOCK_OUT, **shape)


def play_offs(world, each, **options):
    seeds = playoffs.qualifiers(world.table(), each, apart=options.get("apart", False))
    playoffs.draw(world.boss, world.season, seeds, world.league.today(), **options)


def reverse_conflict(world):
    conflicts.reverse(world.boss, world.league.conflicts.open().first())


def podium(world):
    return {honour for honour in world.honours() if honour[1] in "123"}


def test_a_cup_of_seven_runs_to_its_end_with_no_result_for_the_bye():
    world = cup(7, third_place=True)
    assert world.to_play() == ["DE", "BG", "CF"]
    assert world.play_out().to_play() == ["AD", "BC"]
    assert sorted(world.play_out().to_play()) == ["AB", "DC"]
    with pytest.raises(Refused, match="not over"):
        closing.close(world.boss, world.season)
    closing.close(world.boss, world.play_out().season)
    assert world.honours() == {("A", "1"), ("B", "2"), ("C", "3")}
    assert (world.league.fixtures.count(), world.entrant("A").competitor.sides.count()) == (7, 2)
    assert [str(round_) for round_ in world.season.rounds.all()] == ["Quarter-finals", "Semi-finals", "Final"]
    assert verify_league(world.league) == []


def test_no_winner_is_invented_when_both_finalists_forfeit():
    world = cup(4).play_out()
    world.match("AB").forfeited_by("AB")
    closing.close(world.boss, world.season)
    assert world.honours() == set()


def test_a_double_no_show_or_a_withdrawal_gives_the_next_opponent_a_walkover():
    world = cup(7)
    entrants.drop_out(world.boss, world.entrant("A"), "Moved away.", forfeits=False)
    world.match("BG").forfeited_by("BG")
    assert world.play_out().to_play() == ["DC"]
    assert world.conflicts() == []


def test_a_level_knock_out_match_needs_a_winner_stored_apart_from_the_score():
    world = cup(4)
    match = world.match("AD").score(1, 1)
    with pytest.raises(Refused, match="cannot be filed"):
        match.file()
    assert "a knock-out match needs a winner" in text(browser_of(world.boss).get(match.url("draft")))
    match.ends(1, 1, winner="D")
    assert (match.revision.score, match.revision.parts["winner"]) == ([1, 1], match.side("D"))
    assert "Team D won the decider." in text(browser_of(None).get(match.url()))
    other = world.match("BC").ends(2, 0, winner="C")
    assert "winner" not in other.revision.parts
    assert world.to_play() == ["DB"]


def test_the_winner_of_a_decider_has_won_for_his_fans(loaded):
    world = World(shape={"format": Format.KNOCK_OUT})
    match = world.match("AD")
    match.gate("A", fans=6).gate("D", fans=6).play(winner=match.side("D"))
    assert world.team("D").fans == world.team("A").fans + 1


def test_a_correction_that_changes_who_went_through_raises_a_conflict():
    world = cup(4, third_place=True).play_out()
    semi = world.match("AD").correcting().score(0, 0, winner="D")
    shown = browser_of(world.boss).get(semi.url("correction"))
    assert "now belongs to Team D" in text(shown)
    semi.correct()
    assert (world.conflicts(), sorted(world.to_play())) == (["season.through"] * 2, ["AB", "DC"])
    final = world.match("AB").ends(1, 0)
    with pytest.raises(Refused, match="voided first"):
        reverse_conflict(world)
    final.void()
    reverse_conflict(world)
    reverse_conflict(world)
    assert (world.conflicts(), sorted(world.to_play()), final.status) == ([], ["AC", "DB"], Status.CANCELLED)
    assert verify_league(world.league) == []


def test_a_correction_that_keeps_the_winner_raises_none_and_a_void_raises_one_until_it_is_reported_again():
    world = cup(4).play_out()
    semi = world.match("AD").correcting().score(4, 0).correct()
    assert world.conflicts() == []
    assert [conflict.kind.key for conflict in preview(semi.fixture, semi.revision, None).conflicts] == [
        "season.through"
    ]
    assert semi.void().world.conflicts() == ["season.through"]
    world.match("AD").ends(1, 0)
    assert (world.conflicts(), world.to_play()) == ([], ["AB"])


def test_an_accepted_place_stands_to_the_end():
    world = cup(4).play_out()
    world.match("AD").correcting().score(0, 1).correct()
    conflicts.accept(world.boss, world.league.conflicts.get())
    closing.close(world.boss, world.play_out().season)
    assert (world.conflicts(), podium(world)) == ([], {("A", "1"), ("B", "2")})


@pytest.mark.database
def test_reversing_a_place_empties_the_walkovers_that_followed_from_it():
    world = cup(8)
    world.match("DE").forfeited_by("DE")
    world.play_out().play_out()
    world.match("AH").correcting().score(0, 1).correct()
    reverse_conflict(world)
    assert (world.conflicts(), world.to_play()) == ([], ["HB"])


@pytest.mark.commits
def test_two_semi_finals_settled_at_once_make_one_final():
    world = cup(4)
    semis = [world.match(pair).score(1, 0).file() for pair in ("AD", "BC")]
    assert at_once(*(semi.confirm for semi in semis)) == semis
    assert world.to_play() == ["AB"]


def test_a_swiss_season_of_five_has_no_rematch_and_a_bye_each_for_four():
    world, seen = World.of_scores(5, format=Format.SWISS, rounds=4), []
    with pytest.raises(Refused, match="still to come"):
        swiss.pair_next(world.boss, world.season, 2)
    for number in range(1, 5):
        for _tap in range(2):
            swiss.pair_next(world.boss, world.season, number)
        seen += map(frozenset, world.to_play())
        assert len(world.kinds(kind="table.bye")) == number - 1
        world.play_out()
    assert len(set(seen)) == len(seen) == 8
    assert sorted(entrant.byes.count() for entrant in world.season.entrants.all()) == [0, 1, 1, 1, 1]
    assert sum(dict(world.points()).values()) == 3 * (8 + 4)
    assert verify_league(world.league) == []


def test_a_swiss_pairing_can_be_undone_and_made_by_hand_but_never_as_a_rematch():
    world = World.of_scores(5, format=Format.SWISS).play_out()
    swiss.pair_next(world.boss, world.season, 2)
    swiss.unpair(world.boss, world.season, 2)
    assert world.to_play() == []
    second = world.season.rounds.get(number=2)
    with pytest.raises(Refused, match="no rematch"):
        fixtures.arrange(world.boss, second, [world.teams["B"], world.teams["A"]], Stage.LEAGUE)
    fixtures.arrange(world.boss, second, [world.teams["A"], world.teams["D"]], Stage.LEAGUE)
    swiss.pair_next(world.boss, world.season, 2)
    assert sorted(map(sorted, world.to_play())) == [["A", "D"], ["C", "E"]]
    assert second.byes.get().entrant == world.entrant("B")


def test_play_offs_follow_the_table_and_leave_it_alone():
    world = World.of_scores(5)
    with pytest.raises(Refused, match="still to come"):
        play_offs(world, 4)
    before = world.play_out().points()
    play_offs(world, 4)
    assert world.to_play() == ["AD", "BC"]
    playoffs.undo(world.boss, world.season)
    assert (world.to_play(), world.season.rounds.count()) == ([], 5)
    play_offs(world, 3)
    world.match("CB", stage=Stage.KNOCK_OUT).ends(1, 0)
    with pytest.raises(Refused, match="voided first"):
        playoffs.undo(world.boss, world.season)
    world.match("CA", stage=Stage.KNOCK_OUT).ends(1, 0)
    closing.close(world.boss, world.season)
    assert world.points() == before
    assert world.honours() == {("C", "1"), ("A", "2"), ("A", "top"), ("A", "scored"), ("A", "conceded")}


@pytest.mark.parametrize(("apart", "first_round"), [(False, ["AC", "BD"]), (True, ["AD", "BC"])])
def test_divisions_share_a_bracket_or_have_one_each(apart, first_round):
    world = World.of_scores(6, divisions=["North", "South"]).play_out()
    play_offs(world, 2, apart=apart)
    assert (world.to_play(), len(trees(world.table()))) == (first_round, 1 + apart)


def test_a_qualifier_that_a_correction_puts_below_the_cut_raises_a_conflict():
    world = World.of_scores().play_out()
    play_offs(world, 2)
    world.match("BC").correcting().score(0, 1).correct()
    assert world.conflicts() == ["season.unqualified"]
    reverse_conflict(world)
    play_offs(world, 2)
    assert (world.conflicts(), world.to_play()) == ([], ["AC"])


def test_closing_cancels_what_is_unplayed_and_freezes_the_season_until_it_is_reopened():
    world = World.of_scores()
    awaited = world.match("AB").score(1, 0).file()
    with pytest.raises(Refused, match="settled first"):
        closing.close(world.boss, world.season)
    awaited.confirm()
    drafted = world.match("CD").score(2, 2)
    closing.close(world.boss, world.season)
    assert (world.to_play(), drafted.status, podium(world)) == ([], Status.CANCELLED, {("A", "1")})
    for refused in (drafted.file, lambda: adjust_points(world.boss, world.entrant("A"), 1, "Why not.")):
        with pytest.raises(Refused, match=r"cancelled|closed"):
            refused()
    closing.reopen(world.boss, world.season)
    assert (len(world.to_play()), world.honours(), fresh(world.season).closed_at) == (4, set(), None)
    assert drafted.file().revision.score == [2, 2]


@pytest.mark.database
def test_honours_and_prizes_follow_a_correction_only_when_the_commissioner_says_so(loaded):
    world = World(["human"] * 2).rules(losses=False)
    match = world.match("AB").scores("A1").play()
    before = world.team("A").treasury
    for _tap in range(2):
        closing.close(world.boss, world.season, prizes=True)
    assert world.team("A").treasury == before + 100_000
    match.correcting("touchdown").scores("B1").correct()
    assert (world.conflicts(), podium(world)) == (["season.honours"], {("A", "1"), ("B", "2")})
    assert "Due: Champions (Team B)" in text(browser_of(world.boss).get(world.url("conflicts")))
    gold = [world.team(letter).treasury for letter in "AB"]
    reverse_conflict(world)
    assert (world.conflicts(), podium(world)) == ([], {("B", "1"), ("A", "2")})
    assert [world.team(letter).treasury for letter in "AB"] == [gold[0] - 40_000, gold[1] + 40_000]
    closing.reopen(world.boss, world.season)
    assert world.team("B").treasury == gold[1] - 60_000
    assert verify_league(world.league) == []


def test_awards_leave_out_forfeits_and_teams_that_hardly_played():
    world = World.of_scores(5)
    for pair, score in {"AB": (3, 1), "AC": (0, 0), "AD": (0, 0), "BC": (2, 2)}.items():
        world.match(pair).ends(*score)
    for pair in ("EB", "EC", "ED"):
        world.match(pair).forfeited_by(pair[1])
    closing.close(world.boss, world.season)
    assert {honour for honour in world.honours() if honour[1] not in "123"} == {
        ("A", "scored"),
        ("B", "scored"),
        ("A", "conceded"),
    }


def test_a_swiss_bye_lapses_for_an_added_match_and_comes_back_without_it():
    world = World.of_scores(5, format=Format.SWISS)
    world.match("AB").ends(1, 0)
    added = fixtures.arrange(
        world.boss, world.season.rounds.first(), [world.teams["E"], world.teams["C"]], Stage.LEAGUE
    )
    assert (world.entrant("E").points, fixtures.displaced_byes(added)) == (0, [world.entrant("E")])
    fixtures.remove(world.boss, added)
    assert world.entrant("E").points == 3


@pytest.mark.database
def test_a_bye_counts_when_its_round_has_no_match_left():
    world = World.of_scores(3, format=Format.SWISS)
    fixtures.remove(world.boss, world.match("AB").fixture)
    assert world.entrant("C").points == 3


@pytest.mark.database
def test_a_postponed_swiss_match_is_no_part_of_the_round_that_it_moves_to():
    world = World.of_scores(4, format=Format.SWISS)
    fixtures.move(world.boss, world.match("AB").fixture, world.season.rounds.get(number=2))
    swiss.pair_next(world.boss, world.play_out(round__number=1).season, 2)
    assert len(world.to_play()) == 3
    swiss.unpair(world.boss, world.season, 2)
    assert world.to_play() == ["AB"]


@pytest.mark.database
def test_a_team_that_comes_back_to_a_cup_gets_the_tie_that_it_gave_away():
    world = cup(4, third_place=True)
    world.match("AD").ends(1, 0)
    entrants.drop_out(world.boss, world.entrant("A"), "By mistake.", forfeits=True)
    world.match("BC").ends(1, 0)
    assert "With no opponent left: Team B" in text(browser_of(None).get(world.url("fixtures")))
    entrants.come_back(world.boss, world.entrant("A"))
    assert (sorted(world.to_play()), world.conflicts()) == (["AB", "DC"], [])


@pytest.mark.database
def test_play_offs_give_back_the_rounds_that_they_dropped():
    world = World.of_scores(6, format=Format.SWISS, rounds=4).play_out()
    before = list(world.season.rounds.values_list("number", "deadline", "to_final"))
    play_offs(world, 2)
    assert world.season.rounds.count() == 2
    playoffs.undo(world.boss, world.season)
    assert list(world.season.rounds.values_list("number", "deadline", "to_final")) == before


def test_level_teams_share_a_seed_and_a_page_behind_the_table_draws_nothing():
    world = World.of_scores()
    world.match("AB").ends(1, 0)
    client, url = browser_of(world.boss), world.url("play_offs", world.season)
    shown = client.get(url).context
    form = {field.name: field.value() or "" for field in shown["form"]} | {"anyway": "on", "stamp": shown["stamp"]}
    assert [form[f"seed-{world.entrant(letter).pk}"] for letter in "ABCD"] == [1, 4, 2, 2]
    world.match("CD").ends(5, 0)
    assert "The table has changed" in text(client.post(url, form))
    assert not world.season.brackets.exists()


@pytest.mark.parametrize(("groups", "each"), [(2, 2), (3, 2), (4, 2), (5, 2), (6, 2), (2, 4), (3, 4), (4, 4)])
def test_no_division_meets_itself_in_the_first_round(groups, each):
    seeds = knockout.keep_apart([(group, place) for place in range(each) for group in range(groups)])
    ties = [places for places in knockout.draw(range(1, len(seeds) + 1)).values() if all(places)]
    assert all(seeds[high - 1][0] != seeds[low - 1][0] for high, low in ties)
    assert [place for _group, place in seeds] == sorted(place for _group, place in seeds)


@pytest.mark.database
def test_the_closing_page_leads_to_the_roll_that_a_prize_waits_for(loaded):
    world = World(["human"] * 2).set("A", treasury=200_000).set("B", treasury=0)
    match = world.match("AB").scores("A1").play()
    page = browser_of(world.boss).get(world.url("close_season", world.season.pk))
    assert ["Team A must roll" in text(page), "Team B must roll" in text(page)] == [True, False]
    assert world.url("after_match", match.pk, world.team("A").pk) in page.text


def test_the_links_that_choose_how_many_teams_play_off_work(site):
    world = World.of_scores(8)
    boss, url = browser_of(world.boss), world.url("play_offs", world.season)
    links = re.findall(r'href="(\?[^"]+)"[^>]*>(\d+)</a>', boss.get(url).text)
    assert (
        [(size, boss.get(url + link).context["cut"]) for link, size in links]
        == [(size, int(size)) for _link, size in links]
        != []
    )
