import pytest
from django.core.exceptions import PermissionDenied

from leagues.errors import Refused
from teams.services.affiliations import choose, must_choose
from tests.support.world import World


@pytest.fixture
def club(site):
    return World(races=("norse", "halfling", "human", "human"))


def test_a_choice_brings_every_key_of_its_group_and_changes_freely_until_the_first_match(club):
    coach, team = club.coaches["A"], club.teams["A"]
    assert (must_choose(team), must_choose(club.teams["C"])) == (True, False)
    choose(coach, team, "old_world_classic")
    choose(coach, team, "chaos_clash")
    choose(coach, team, "favoured_of_khorne")
    assert team.hiring_keys == {"norse", "chaos_clash", "favoured_of_khorne"}
    assert len(club.kinds(kind="team.affiliated")) == 2
    with pytest.raises(Refused, match="no such league"):
        choose(coach, team, "woodland_league")
    with pytest.raises(PermissionDenied):
        choose(club.coaches["B"], team, "old_world_classic")


def test_a_team_that_has_played_picks_once_and_a_commissioner_puts_it_right_with_a_reason(club):
    coach, team = club.coaches["A"], club.teams["A"]
    club.match("AC").play()
    choose(coach, team, "old_world_classic")
    with pytest.raises(Refused, match="only a commissioner"):
        choose(coach, team, "chaos_clash", "I would rather.")
    with pytest.raises(Refused, match="needs a reason"):
        choose(club.boss, team, "chaos_clash")
    choose(club.boss, team, "chaos_clash", "A slip of the thumb.")
    entry = club.league.entries.latest("pk")
    assert (team.affiliation, entry.cause, entry.reason) == ("chaos_clash", "adjustment", "A slip of the thumb.")


def test_a_filed_report_holds_up_a_change_but_not_a_first_choice(club):
    club.match("AC").file()
    choose(club.coaches["A"], club.teams["A"], "old_world_classic")
    with pytest.raises(Refused, match="settled first"):
        choose(club.coaches["A"], club.teams["A"], "chaos_clash")
