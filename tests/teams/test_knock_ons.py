"""A change to the past reaches the later matches of a Blood Bowl league."""

from datetime import timedelta
from itertools import count

import pytest

from leagues.errors import Refused
from leagues.models import League
from leagues.models.knock_ons import FiledParts
from leagues.reports.planner import difference
from leagues.reports.sheets import Sheet
from leagues.services import conflicts, corrections
from leagues.services.audit import verify_league
from ledger.models import Cause
from teams.report import sheet as part
from teams.rules.events import HireRole
from teams.services import aftermath, hiring, lineups, market
from tests.leagues.test_corrections import answer, approve
from tests.support.world import World, browser_of, text

ROUNDS = [("AB", "CD", "EF"), ("AC", "BE", "DF"), ("AD", "BF", "CE")]


@pytest.fixture(autouse=True)
def _always_verified(site):
    yield
    assert [verify_league(league) for league in League.objects.all()] == [[]] * League.objects.count()


def figures(world):
    return {letter: (world.team(letter).treasury, world.team(letter).fans) for letter in world.teams}


def lineup(match, letter):
    return part.read(Sheet.of(match.fixture.report.revision)).lineups[match.side(letter)]


def is_as_planned(match):
    return not difference(match.fixture, Sheet.of(match.fixture.report.revision))


def three_rounds(name, goals_of_b):
    """A scores twice against B. In every other match the first team wins 1–0."""
    world, days = World(["human"] * 6, name=name).rules(losses=False), count(30, -1)
    for pair in (pair for round_ in ROUNDS for pair in round_):
        match = world.match(pair).scores(*(["A1", "A1", *["B1"] * goals_of_b] if pair == "AB" else [f"{pair[0]}1"]))
        match.gate(pair[0], crowd=2, fans=2 if pair == "AD" else 6).gate(pair[1], crowd=2, fans=6).play(
            days_ago=next(days)
        )
    return world


@pytest.mark.database
def test_a_result_turned_round_two_rounds_later_pays_all_six_teams_as_the_right_report_would(site):
    world, stood, twin = three_rounds("Corrected", 1), three_rounds("Let stand", 1), three_rounds("Right", 3)
    corrections.correct(stood.boss, stood.match("AB").correcting().scores("B1", "B1").fixture, "2–3.", None, "Old.")
    right = figures(twin)
    off = {letter: gold - right[letter][0] for letter, (gold, _fans) in figures(stood).items()}
    assert off == {"A": 10_000, "B": -10_000, "C": 5_000, "D": 5_000, "E": -5_000, "F": -5_000}
    assert (stood.team("A").fans, twin.team("A").fans) == (2, 3)

    match = world.match("AB").correcting().scores("B1", "B1")
    review = text(browser_of(world.boss).get(match.url("correction"))).partition("Knock-on effects")[2]
    assert "from the later matches Team A −10k Team B +10k Team C −5k Team D −5k Team E +5k Team F +5k" in review
    assert review.count("Cancelled: Winnings") == 8
    assert [str(world.match(pair).fixture) in review for pair in ("AC", "BE", "DF")] == [True, True, False]
    approve(world, match.url("correction"))
    assert (figures(world), world.conflicts()) == (right, [])
    assert all(is_as_planned(world.match(pair)) for round_ in ROUNDS for pair in round_)
    assert "Knock-on effect · boss" in text(browser_of(None).get(world.team("F").get_absolute_url()))


def two_matches(world):
    """A beats B and gains a fan, then draws with C."""
    first = world.match("AB").scores("A1").gate("A", crowd=1, fans=6).gate("B", crowd=1, fans=6).play(days_ago=9)
    return first, world.match("AC").gate("A", crowd=1).gate("C", crowd=1).type(days_ago=5)


def won(match):
    standing = match.world.league.entries.standing()
    return [entry.amount for entry in standing.filter(revision__fixture=match.pk, kind="team.winnings")]


def test_a_voiding_travels_and_so_does_the_report_that_takes_its_place(world):
    first, second = two_matches(world)
    assert won(second.play()) == [35_000, 35_000]
    assert "Knock-on effects" in text(browser_of(world.boss).get(first.url("void")))
    first.void()
    assert (won(second), lineup(second, "A").staff.fans) == ([30_000, 30_000], 1)
    two = first.scores("A1").gate("A", crowd=1, fans=6).gate("B", crowd=1, fans=6).play(days_ago=9)
    assert (won(second), lineup(second, "A").staff.fans, is_as_planned(two)) == ([35_000, 35_000], 2, True)


def test_a_report_that_waits_for_its_confirmation_is_settled_on_the_corrected_fans(world):
    first, second = two_matches(world)
    second.file()
    first.correcting("touchdown").correct()
    assert won(second.confirm()) == [30_000, 30_000]


def test_a_restated_revision_keeps_what_was_first_filed(world):
    first, second = two_matches(world)
    filed = second.play().fixture.report.revision.parts
    first.correcting("touchdown").correct().correcting().scores("B1").correct()
    assert (FiledParts.objects.get().parts, second.fixture.revisions.count()) == (filed, 1)
    assert "the report as it was filed" in text(browser_of(None).get(second.url("revision", 1)))
    with pytest.raises(Refused, match="changes nothing"):
        second.correcting().correct()


def test_letting_the_later_matches_stand_takes_a_reason_is_journalled_and_lasts(world):
    first, second = two_matches(world)
    second.play()
    client, url = browser_of(world.boss), first.correcting("touchdown").url("correction")
    sent = {"seen": client.get(url).context["form"]["seen"].value(), "reason": "A draw.", "let_stand": "on"}
    assert "Say why the later matches should stand." in text(client.post(url, sent))
    assert "Tick this box" in text(client.post(url, sent | {"let_stand": "", "why_stand": "Too long ago."}))
    client.post(url, sent | {"why_stand": "Too long ago."})
    row = world.league.journal.get(kind="knock_ons.let_stand")
    assert (row.reason, row.new, world.team("A").fans) == ("Too long ago.", {"left_standing": 1}, 1)
    first.correcting().hurt("A9", result="badly-hurt").tap("completion", "A2")
    first.correct()
    assert (won(second), world.kinds(cause="knock-on")) == ([35_000, 35_000], [])


def test_with_no_later_match_the_review_offers_nothing_to_let_stand(world):
    match = world.match("AB").play().correcting().scores("A1")
    page = text(browser_of(world.boss).get(match.url("correction")))
    assert ("Knock-on" in page, "later matches stand" in page) == (False, False)


def test_a_match_settled_since_the_review_was_read_has_to_be_seen_first(world):
    first, second = two_matches(world)
    client, url = browser_of(world.boss), first.correcting("touchdown").url("correction")
    seen = client.get(url).context["form"]["seen"].value()
    second.play()
    assert "Something has changed" in text(client.post(url, {"seen": seen, "reason": "A draw."}))


def test_a_niggling_injury_corrected_in_worsens_a_later_roll(world):
    first = world.match("AB").play(days_ago=9)
    world.match("AD").play(days_ago=7)
    second = world.match("AC").hurt("A9", casualty=8).play(days_ago=5)
    assert world.player("A9").injured is False
    first.correcting().hurt("A9", result="niggling").correct()
    injury = world.league.entries.standing().get(revision__fixture=second.pk, kind="player.injured")
    assert (injury.data["modifier"], injury.data["harms"], injury.cause) == (1, ["miss-next-game"], "knock-on")


def test_the_review_warns_of_a_later_injury_that_now_kills(world):
    first = world.match("AB").play(days_ago=9)
    world.match("AC").hurt("A9", casualty=14, lasting=1).play(days_ago=5)
    url = first.correcting().hurt("A9", result="niggling").url("correction")
    assert "This ends a career #9 (Team A) Dead" in text(browser_of(world.boss).get(url))


def test_a_die_that_nobody_rolled_is_announced_then_rolled_on_applying(world, loaded):
    first = world.match("AB").play(days_ago=9)
    world.match("AC").hurt("A9", casualty=12).play(days_ago=5)
    first.correcting().hurt("A9", result="niggling")
    rolls = world.league.rolls.count()
    assert "dice that nobody has rolled" in text(browser_of(world.boss).get(first.url("correction")))
    assert world.league.rolls.count() == rolls
    approve(world, first.url("correction"))
    assert (world.league.rolls.count(), len(world.player("A9").changes)) == (rolls + 1, 1)
    assert not [kind for kind in world.kinds() if "to-be-rolled" in kind]


def test_later_matches_that_hang_on_a_die_of_the_correction_itself_are_announced_and_can_be_let_stand(world, loaded):
    first = world.rules(typed_winnings=True).match("AB").gate("A", takings=0).gate("B", takings=0).play(days_ago=9)
    world.rules(typed_winnings=False).match("AC").play(days_ago=5)
    page = text(browser_of(world.boss).get(first.correcting().scores("A1").url("correction")))
    assert ("dice that nobody has rolled" in page, "Let the later matches stand" in page) == (True, True)
    corrections.correct(world.boss, first.fixture, "A won.", let_stand="Too long ago.")
    assert (world.team("A").fans, world.kinds(cause="knock-on")) == (2, [])


def test_a_sending_off_corrected_in_brings_a_later_ban(site):
    world = World(ban_after=2)
    first, second = world.match("AB").play(days_ago=9), world.match("AC")
    second.tap("send-off", "A9", "replacement")
    second.play(days_ago=5)
    first.correcting().tap("send-off", "A9", "replacement")
    assert first.correct().world.player("A9").banned


def test_a_player_who_did_not_die_is_among_the_absent_of_later_matches_and_can_be_put_in(world):
    first = world.match("AB").hurt("A9", result="dead").play(days_ago=9)
    second = world.match("AC").play(days_ago=5)
    first.correcting("casualty").correct()
    assert [shirt.number for shirt in lineup(second, "A").absent] == [9]
    second.correcting()
    lineups.pick(world.boss, second.fixture, second.side("A"), [player.pk for player in world.team("A").on_books])
    assert second.scores("A9").correct().world.player("A9").spp == 3


def paid(world, pair, gold, days_ago):
    return world.match(pair).gate(pair[0], takings=gold).gate(pair[1], takings=0).play(days_ago=days_ago)


@pytest.fixture
def typed(world):
    return world.rules(typed_winnings=True).set("A", treasury=0)


@pytest.mark.database
def test_expensive_mistakes_are_rolled_again_with_the_same_dice_down_the_line(typed):
    first = paid(typed, "AB", 400, 9)
    aftermath.finish(first.filer, first.fixture, typed.team("A"), {"mistake": 2})
    second = paid(typed, "AC", 300, 5)
    aftermath.finish(second.filer, second.fixture, typed.team("A"), {"mistake": 3})
    assert typed.team("A").treasury == 250_000
    first.correcting().gate("A", takings=500).correct()
    assert (typed.team("A").treasury, typed.conflicts()) == (275_000, [])


def test_a_past_day_counts_a_mistake_that_was_rolled_again_once(typed, clock):
    first, day = paid(typed, "AB", 400, 9), typed.league.today()
    aftermath.finish(first.filer, first.fixture, typed.team("A"), {"mistake": 2})
    clock.shift(timedelta(days=2))
    first.correcting().gate("A", takings=500).correct()
    url = typed.url("past_team", typed.teams["A"])
    pages = [browser_of(typed.boss).get(url, {"on": day, "reading": reading}) for reading in ("known", "corrected")]
    assert [page.context["team"].treasury for page in pages] == [200_000, 250_000]


def test_a_mistake_that_was_let_stand_is_not_posted_again_by_the_correction_back(typed):
    first = paid(typed, "AB", 400, 9)
    aftermath.finish(first.filer, first.fixture, typed.team("A"), {"mistake": 2})
    corrections.correct(typed.boss, first.correcting().gate("A", takings=500).fixture, "More.", let_stand="Agreed.")
    first.correcting().gate("A", takings=400).correct()
    assert (typed.team("A").treasury, typed.kinds(cause=Cause.KNOCK_ON)) == (200_000, [])


def test_only_a_report_that_goes_back_to_its_place_says_that_later_matches_follow(world):
    first = world.match("AB").play(days_ago=9)
    world.match("AC").play(days_ago=5)
    late = world.match("AD").type(days_ago=7)
    pages = [text(browser_of(world.boss).get(match.url("draft"))) for match in (late, first.void().type(days_ago=9))]
    said = [("Later matches stay as" in page, "later matches are worked out again" in page) for page in pages]
    assert said == [(True, False), (False, True)]


def test_a_typed_die_for_mistakes_comes_back_after_a_correction_that_had_no_use_for_it(typed):
    first = paid(typed, "AB", 400, 9)
    aftermath.finish(first.filer, first.fixture, typed.team("A"), {"mistake": 2})
    assert first.correcting().gate("A", takings=50).correct().world.team("A").treasury == 50_000
    assert first.correcting().gate("A", takings=400).correct().world.team("A").treasury == 200_000


def test_a_team_that_would_have_had_to_roll_before_its_next_match_is_rolled_for(typed, loaded):
    first, second = paid(typed, "AB", 50, 9), paid(typed, "AC", 0, 5)
    loaded(1)
    first.correcting().gate("A", takings=300).correct()
    assert (typed.team("A").treasury, lineup(second, "A").treasury) == (150_000, 300_000)
    first.correcting().gate("A", takings=50).correct()
    assert typed.team("A").treasury == 50_000


def test_a_voided_match_takes_its_expensive_mistake_with_it_and_brings_it_back(typed):
    first = paid(typed, "AB", 400, 9)
    aftermath.finish(first.filer, first.fixture, typed.team("A"), {"mistake": 2})
    assert (first.void().world.team("A").treasury, typed.conflicts()) == (0, [])
    assert paid(typed, "AB", 400, 9).world.team("A").treasury == 200_000


def test_inducements_that_a_team_could_no_longer_pay_for_are_a_conflict_with_its_limit(typed):
    first = paid(typed, "AB", 90, 9)
    typed.set("A", rerolls=8)
    second = typed.match("AC")
    hiring.hire_other(second.filer, second.fixture, second.side("A"), HireRole.INDUCEMENT, "Kegs", 50_000, "key")
    paid(typed, "AC", 0, 5)
    first.correcting().gate("A", takings=30).correct()
    assert (typed.team("A").treasury, typed.conflicts()) == (0, ["team.overspent"])
    page = text(browser_of(typed.boss).get(typed.url("conflicts")))
    assert "It had 50k of inducements in this match, and could only have paid for 30k." in page
    assert f"{second.fixture.report.revision.played_at:%-d %B %Y}" in page


def test_a_purchase_reversed_as_a_conflict_leaves_the_value_of_later_line_ups(typed):
    first = paid(typed, "AB", 10, 9)
    market.change_staff(typed.boss, typed.team("A"), "assistants", 1)
    second = paid(typed, "AC", 0, 5)
    value = lineup(second, "A").value
    first.correcting().gate("A", takings=0).correct()
    answer(typed, "reverse")
    assert (lineup(second, "A").value, lineup(second, "A").staff.assistants) == (value - 10_000, 0)


def test_a_conflict_that_an_earlier_release_listed_keeps_its_words_until_it_is_decided(typed):
    first = paid(typed, "AB", 10, 9)
    about = {"subject_type": "team", "subject_id": typed.teams["A"].pk, "owner": f"competitor:{typed.teams['A'].pk}"}
    old = typed.league.conflicts.create(kind="team.mistake", key="old", data={"before": 1000, "after": 2000}, **about)
    first.correcting().gate("A", takings=20).correct()
    assert "were worked out on 1k" in text(browser_of(typed.boss).get(typed.url("conflicts")))
    conflicts.accept(typed.boss, old)
    assert typed.conflicts() == []


def test_a_voiding_can_let_the_later_matches_stand(world):
    first, second = two_matches(world)
    second.play()
    corrections.void(world.boss, first.fixture, "Never played.", let_stand="The season is over.")
    assert won(second) == [35_000, 35_000]
