"""No form undoes a change that its user has not seen. `test_form_inventory` checks that `EDITS` lacks no form."""

from collections.abc import Callable
from dataclasses import dataclass, field

import pytest
from django.db import OperationalError, connection, transaction
from django.urls import reverse

from accounts.models import User
from leagues.models import Format, Role
from leagues.services import people, playoffs, swiss
from referees.services.corps import appoint
from teams.services import redraft
from tests.duels.club import Club
from tests.support.pageforms import form_on, forms_on
from tests.support.world import World, account, at_once, browser_of, fresh, text
from tests.warbands.campaign import Campaign
from warbands.models import Offer
from warbands.services import captives

REFUSAL = "since you opened the page"
REASON = {"reason": "A slip."}


@dataclass
class Edit:
    """Two people give one field of the form at `url` two values. The later of them is to be `told` the other's."""

    url: str
    name: str
    theirs: object
    mine: object
    told: str = ""
    also: dict = field(default_factory=dict)


def pair():
    return World(["human", "skaven"])


def _deadline():
    return Edit(pair().url("fixtures"), "deadline", "2031-03-04", "2031-05-06", "4 March 2031")


def _schedule():
    url = pair().match("AB").url("match")
    return Edit(url, "scheduled_at", "2031-03-04T20:30", "2031-05-06T19:00", "4 March 2031, 20:30")


def _season(route, *values):
    world = pair()
    return Edit(world.url(route, world.season), *values)


def _team(route, *values, **more):
    world = pair()
    return Edit(world.url(route, world.teams["A"]), *values, **more)


def _affiliation():
    world = World(["chaos_chosen", "skaven"])
    url = world.url("team_affiliation", world.teams["A"])
    return Edit(url, "affiliation", "favoured_of_khorne", "favoured_of_nurgle", "Favoured of Khorne")


def _coach():
    world = pair()
    theirs, mine = (people.add_coach(world.boss, name).pk for name in ("Ann", "Bob"))
    return Edit(world.url("entrant", world.entrant("A")), "coach", theirs, mine, "Ann")


def _move():
    world = World()
    match = world.match("AB")
    theirs, mine = world.season.rounds.exclude(pk=match.fixture.round_id)
    return Edit(match.url("manage_fixture"), "round", theirs.pk, mine.pk, str(theirs))


def _role():
    world = pair()
    world.joins("ann", Role.AUDITOR)
    return Edit(world.url("people"), "role", "commissioner", "coach", "Commissioner")


def _player():
    world = pair()
    return Edit(world.url("adjust_player", world.player("A1")), "spp", 4, 7, also=REASON)


def _line_up():
    match = pair().match("AB")
    first, second = match.fixture.competitors[0].team.players.all()[:2]
    return Edit(match.url("line_ups"), "playing", first.pk, second.pk, first.known_as)


def _petty_cash():
    world = World(["human", "skaven"], edition="crp").set("A", treasury=90_000).set("B", treasury=90_000)
    return Edit(world.match("AB").url("line_ups"), "petty_cash", 20, 30)


def _aims():
    world = pair()
    return Edit(world.url("aims", world.season.rounds.get()), "per_round", 2, 3)


def _referee(*values):
    world = pair()
    return Edit(world.url("manage_referee", world.referee), *values)


def _referee_player():
    world = pair()
    first, second = (world.coaches[letter].member.pk for letter in "AB")
    return Edit(world.url("referee_player", world.referee), "player", first, second, "coach-A")


def _assignment():
    world = pair()
    return Edit(world.url("fixtures"), "referee", world.referee.pk, appoint(world.boss, "Second", "orc").pk, "Whistler")


def _warband():
    campaign = Campaign()
    return Edit(campaign.url("warband_names", campaign.teams["A"]), "name", "Rats", "Cats")


def _fighter():
    club = Club()
    return Edit(club.url("edit_fighter", club.teams["A"]), "CO", 11, 12)


def _account():
    User.objects.create(username="boss", is_staff=True, is_superuser=True)
    return Edit(reverse("admin:accounts_user_change", args=[account("ann").pk]), "username", "anna", "annie")


EDITS: dict[str, Callable[[], Edit]] = {
    "content_edit": lambda: Edit(pair().url("content_edit", "rosters.human.positions.ogre"), "cost", 120, 130),
    "settings": lambda: Edit(pair().url("settings"), "ban_after", 2, 3),
    "house_rules": lambda: Edit(pair().url("house_rules"), "budget", 1100, 1200),
    "scoring": lambda: _season("scoring", "win", 2, 5),
    "season rename": lambda: _season("season", "name", "<b>Spring</b> & co", "Autumn"),
    "deadline": _deadline,
    "schedule": _schedule,
    "entrant coach": _coach,
    "manage_fixture move": _move,
    "rename_member": lambda: Edit(pair().url("people"), "name", "Ann", "Bob"),
    "change_role": _role,
    "team_names": lambda: _team("team_names", "name", "Rats", "Cats"),
    "rebuild_team save": lambda: _team("rebuild_team", "rerolls", 1, 2),
    "team_affiliation": _affiliation,
    "adjust_team": lambda: _team("adjust_team", "treasury", 70, 90, also=REASON),
    "adjust_player": _player,
    "line_ups pick": _line_up,
    "line_ups petty": _petty_cash,
    "aims": _aims,
    "manage_referee rename": lambda: _referee("name", "Ann", "Bob"),
    "manage_referee correct": lambda: _referee("race", "orc", "goblin", "Orc"),
    "assign": _assignment,
    "referee_player": _referee_player,
    "warband_names": _warband,
    "edit_fighter": _fighter,
    "mail": lambda: Edit(reverse("mail"), "address", "a@example.org", "b@example.org"),
    "admin:accounts_user_change _save": _account,
}
WITH_OWN_TEST = {"redraft_team save", "captive ransom"}


def send_just_after(rival, form, client, changes):
    """The rival's request gets the lock first: it runs when this one has begun, and is about to ask for it."""
    waiting = [rival]

    def yield_once(execute, sql, *args):
        if waiting and sql.startswith(("BEGIN", "SAVEPOINT")):
            waiting.pop()()
        return execute(sql, *args)

    with connection.execute_wrapper(yield_once):
        response = form.send(client, changes)
    assert not waiting
    return response


@pytest.mark.parametrize("key", EDITS)
def test_a_form_replaces_a_newer_value_only_once_it_has_shown_it(site, settings, key):
    settings.SENDS_MAIL = True
    edit = EDITS[key]()
    me, other = browser_of(account("boss")), browser_of(account("boss"))
    stale = form_on(me.get(edit.url), key)

    def stored():
        return next(form for form in forms_on(me.get(edit.url)) if form.url == stale.url and form.key == key).values

    def rival():
        assert stale.send(other, edit.also | {edit.name: edit.theirs}).status_code == 302

    refused = send_just_after(rival, stale, me, edit.also | {edit.name: edit.mine})
    assert f"“{edit.told or edit.theirs}” {REFUSAL}" in text(refused)
    assert stored()[edit.name] == [str(edit.theirs)]

    assert REFUSAL not in text(stale.send(me, edit.also))
    assert stored()[edit.name] == [str(edit.theirs)]

    again = next(form for form in forms_on(refused) if form.url == stale.url and edit.name in form.editable)
    assert again.send(me).status_code == 302
    assert stored()[edit.name] == [str(edit.mine)]


@pytest.fixture
def opened(world):
    """`opened(route, …)` opens a page as the commissioner. Its result sends the page's form, however much later."""
    client = browser_of(world.boss)

    def open_form(route, *args):
        (form,) = forms_on(client.get(world.url(route, *args)))
        return lambda changes: form.send(client, changes)

    return open_form


def test_an_older_settings_page_leaves_a_league_private(world, opened):
    older = opened("settings")
    opened("settings")({"is_public": [], "typed_results": [], "ban_after": 2})
    assert older({"name": "Renamed"}).status_code == 302
    league = fresh(world.league)
    assert (league.name, league.is_public, league.typed_results) == ("Renamed", False, False)
    assert league.house_rules.ban_after == 2


def test_a_refusal_saves_nothing_and_shows_the_newer_values_among_those_typed(world, opened):
    older = opened("settings")
    opened("settings")({"name": "Theirs", "typed_results": []})
    (again,) = forms_on(older({"name": "Mine", "ban_after": 3}))
    assert [again.values[name] for name in ("name", "typed_results", "ban_after")] == [["Mine"], [], ["3"]]
    assert fresh(world.league).house_rules.ban_after is None
    opened("settings")({"name": "A third"})
    assert f"“A third” {REFUSAL}" in text(again.send(browser_of(world.boss)))


def test_a_mistake_does_not_make_the_page_forget_what_was_touched(world, opened):
    older = opened("settings")
    opened("settings")({"ban_after": 2})
    (again,) = forms_on(older({"name": "Mine", "confirm_after_days": "soon"}))
    opened("settings")({"ban_after": 4})
    again.send(browser_of(world.boss), {"confirm_after_days": 3})
    league = fresh(world.league)
    assert (league.name, league.confirm_after_days, league.house_rules.ban_after) == ("Mine", 3, 4)


def test_the_same_change_twice_is_no_conflict(opened):
    send = opened("settings")
    assert [send({"name": name}).status_code for name in ("Same", "Same ")] == [302, 302]


def test_an_adjustment_sent_twice_is_recorded_once_without_complaint(world, opened):
    send = opened("adjust_team", world.teams["A"])
    assert [send({"treasury": 70} | REASON).status_code for _tap in range(2)] == [302, 302]
    assert world.league.entries.filter(**REASON).count() == 1


def test_a_setting_that_two_pages_share_is_guarded_across_them(world, opened):
    aims = opened("aims", world.season.rounds.first())
    aims({"per_round": 2})
    older = opened("settings")
    opened("aims", world.season.rounds.first())({"per_round": ""})
    assert f"emptied {REFUSAL}" in text(older({"per_round": 3}))


def test_points_never_land_on_a_bonus_that_has_taken_their_line(world, opened):
    older = opened("scoring", world.season)
    opened("scoring", world.season)({"points-1": 1})  # Now the first line, and the first is the second.
    saved = fresh(world.season).scoring.bonuses
    assert REFUSAL in text(older({"points-0": 1}))
    assert older({"win": 4}).status_code == 302
    assert (fresh(world.season).scoring.win, fresh(world.season).scoring.bonuses) == (4, saved)


def test_a_bonus_typed_on_a_line_that_has_since_gone_is_saved(world, opened):
    opened("scoring", world.season)({"figure-3": "scored", "threshold-3": 5, "points-3": 1, "points-0": 1})
    older = opened("scoring", world.season)
    opened("scoring", world.season)({"points-1": ""})
    assert older({"figure-4": "conceded", "threshold-4": 9, "points-4": -2}).status_code == 302
    assert [bonus.points for bonus in fresh(world.season).scoring.bonuses] == [1, -2]


def test_two_orders_of_tie_breaks_are_not_mixed(world, opened):
    older = opened("scoring", world.season)
    opened("scoring", world.season)({"tie_break-0": ""})
    assert REFUSAL in text(older({"tie_break-5": "conceded"}))


def test_a_player_hired_since_keeps_his_name_and_number(world, opened):
    older, team = opened("team_names", world.teams["A"]), world.teams["A"]
    hiring = {"do": "hire", "batch": "0" * 32, "position": "human_lineman", "name": "Newcomer"}
    browser_of(world.boss).post(world.set("A", treasury=90_000).url("market", team), hiring)
    assert older({f"player_{world.player('A1').pk}": "First"}).status_code == 302
    assert (world.player("A1").name, world.player("A12").name) == ("First", "Newcomer")


def test_a_redraft_keeps_staff_adjusted_since(world, opened):
    redraft.open_break(world.boss, [world.teams["A"]])
    redraft.heal(world.boss, world.teams["A"], {})
    older = opened("redraft_team", world.teams["A"])
    world.set("A", rerolls=1)
    assert f"“1” {REFUSAL}" in text(older({"rerolls": 2}))
    assert older({}).status_code == 302
    assert world.team("A").rerolls == 1


def test_a_referee_chosen_in_place_is_refused_in_place(world):
    client, second = browser_of(world.boss), appoint(world.boss, "Second", "orc")
    stale, htmx = form_on(client.get(world.url("fixtures")), "assign"), {"HX-Request": "true"}
    stale.send(client, {"referee": world.referee.pk})
    refused = stale.send(client, {"referee": second.pk}, headers=htmx)
    assert f"“Whistler” {REFUSAL}" in text(refused)
    assert "Saved" in text(form_on(refused, "assign").send(client, headers=htmx))
    assert (second.assignments.count(), world.referee.assignments.count()) == (1, 0)


@pytest.mark.database
def test_a_pairing_made_since_is_not_undone(site):
    world = World.of_scores(4, format=Format.SWISS, rounds=3)
    client = browser_of(world.boss)
    stale = form_on(client.get(world.url("season", world.season)), "season unpair")
    swiss.unpair(world.boss, world.season, 1)
    swiss.pair_next(world.boss, world.season, 1)
    refused = stale.send(client)
    assert (REFUSAL in text(refused), fresh(world.season).paired) == (True, 1)
    form_on(refused, "season unpair").send(client)
    assert fresh(world.season).paired == 0


@pytest.mark.database
def test_play_offs_drawn_since_are_not_taken_down(site):
    world = World.of_scores(2).play_out()
    client, seeds = browser_of(world.boss), {world.entrant("A").pk: 1, world.entrant("B").pk: 2}
    playoffs.draw(world.boss, world.season, seeds, world.league.today())
    stale = form_on(client.get(world.url("season", world.season)), "season undo")
    playoffs.undo(world.boss, world.season)
    playoffs.draw(world.boss, world.season, seeds, world.league.today())
    assert (REFUSAL in text(stale.send(client)), world.season.brackets.exists()) == (True, True)


@pytest.mark.parametrize("key", ["captive decline", "captive ransom"])
def test_terms_offered_since_are_neither_refused_nor_replaced_unseen(loaded, key):
    campaign = Campaign()
    campaign.fight(B1=61)
    client, captive = browser_of(campaign.boss), campaign.row("B1")
    captives.propose(campaign.boss, captive, 10)
    stale = form_on(client.get(campaign.url("captive", captive)), key)
    captives.propose(campaign.boss, captive, 5)
    refused = stale.send(client, {"price": 20})
    assert (REFUSAL in text(refused), Offer.objects.get().price) == (True, 5)
    form_on(refused, key).send(client)
    assert not Offer.objects.filter(price=5).exists()


def test_an_older_admin_page_gives_no_rights_back(site):
    admin, ann = (User.objects.create(username=name, is_staff=True, is_superuser=True) for name in ("admin", "ann"))
    client = browser_of(admin)
    stale = form_on(
        client.get(reverse("admin:accounts_user_change", args=[ann.pk])), "admin:accounts_user_change _save"
    )
    stale.send(client, {"is_superuser": [], "is_active": []})
    stale.send(client, {"username": "anna"})
    assert (fresh(ann).username, fresh(ann).is_superuser, fresh(ann).is_active) == ("anna", False, False)


def test_a_record_of_the_page_that_makes_no_sense_overwrites_nothing(world, opened):
    assert REFUSAL in text(opened("settings")({"shown": "\0%zz&&=", "name": "Mine"}))
    assert fresh(world.league).name == "Test League"


def test_nothing_is_said_to_be_saved_when_the_transaction_fails_at_its_end(world):
    client, depth = browser_of(world.boss), []
    client.raise_request_exception = False
    (form,) = forms_on(client.get(world.url("settings")))

    def fail_to_end(execute, sql, *args):
        if sql.startswith("SAVEPOINT"):
            depth.append(sql)
        elif depth and sql == f"RELEASE {depth[0]}":
            depth.clear()
            raise OperationalError("disk I/O error")
        return execute(sql, *args)

    with transaction.atomic(), connection.execute_wrapper(fail_to_end):
        response = form.send(client, {"name": "Lost"})
    assert (response.status_code >= 500, fresh(world.league).name) == (True, "Test League")
    assert "Settings saved" not in text(response) + text(client.get(world.url("settings")))


@pytest.mark.commits
@pytest.mark.parametrize("key", ["settings", "mail", "admin:accounts_user_change _save"])  # One for each lock.
def test_of_two_simultaneous_changes_one_is_refused(site, settings, key):
    settings.SENDS_MAIL = True
    edit = EDITS[key]()
    me, other = browser_of(account("boss")), browser_of(account("boss"))
    form = form_on(me.get(edit.url), key)
    answers = at_once(lambda: form.send(me, {edit.name: edit.mine}), lambda: form.send(other, {edit.name: edit.theirs}))
    assert sorted(answer.status_code for answer in answers) == [200, 302]
