import pytest
from django.test import Client

from tests.support.world import text

# None of these tests asks for a database, so one that touched it would fail: the desk stores nothing.
MATCH = {"xp": 0, "turns": 32, "turns_near": 25}
LINE_UPS = {
    "first": "home",
    "home": {"sweeper": "H1", "queue": ["H2", "H3"]},
    "away": {"sweeper": "A1", "queue": ["A2", "A3"]},
}


def shootout(*attempts):
    return LINE_UPS | {
        "attempts": [attempt if isinstance(attempt, dict) else {"outcome": attempt} for attempt in attempts]
    }


def ask(name, body):
    return Client(enforce_csrf_checks=True).post(f"/api/v1/rules/{name}", body, content_type="application/json")


@pytest.mark.parametrize(
    ("body", "answer"),
    [
        ({"send_offs": 2, "casualties": 1}, (22, False, 2, 1)),
        ({"xp": 5, "thresholds": "third-edition"}, (10, False, 2, 1)),
        ({"xp": 15}, (10, False, 1, 0)),
        ({"turns_near": 7, "send_offs": 2}, (10, True, 1, 1)),
        ({"turns_near": 7, "shaken": True}, (0, False, 0, 0)),
        ({"turns_near": None}, (0, False, 0, 0)),
        ({"xp": 176, "dice": [3]}, (10, False, 0, 0)),
    ],
)
def test_referee_match(body, answer):
    keys = ("xp_gained", "struck_off", "advances", "racial_skills")
    assert ask("referee-match", MATCH | body).json() == dict(zip(keys, answer, strict=True)) | {"dice": []}


def test_referee_skills():
    plain = set(ask("referee-skills", {"race": "halfling"}).json()["choices"])
    fast = set(
        ask("referee-skills", {"race": "halfling", "skills": ["fast", "bombs"], "double": True}).json()["choices"]
    )
    assert (len(plain), plain - fast) == (20, {"fast"})
    assert fast - plain == {"leap", "sprint", "chainsaw", "poisoned-dagger", "whistle"}


@pytest.mark.parametrize(
    ("body", "answer"),
    [
        ({"edition": "crp", "dice": [45, 99]}, {"result": "miss-next-game", "loses": None, "dice": [45]}),
        ({"edition": "crp", "dice": [57]}, {"result": "lasting", "loses": "AG", "dice": [57]}),
        ({"edition": "bb2020", "niggling": 1, "dice": [12, 4]}, {"result": "lasting", "loses": "PA", "dice": [12, 4]}),
        ({"edition": "bb2025", "dice": [8]}, {"result": "badly-hurt", "loses": None, "dice": [8]}),
    ],
)
def test_casualty(body, answer):
    assert ask("casualty", body).json() == answer


@pytest.mark.parametrize(
    ("face", "race", "skills"),
    [
        (1, "orc", ["understanding", "drilled", "short-sighted"]),
        (4, "human", []),
        (11, "chaos-dwarf", ["understanding", "sturdy", "short-sighted"]),
        (13, "norse", ["sturdy", "stubborn"]),
    ],
)
def test_replacement(face, race, skills):
    assert ask("replacement", {"dice": [face, 1]}).json() == {"race": race, "skills": skills, "dice": [face]}


@pytest.mark.parametrize(
    ("body", "sent_off", "used"),
    [
        ({"double": True}, True, []),
        ({"double": True, "in_sight": False}, False, []),
        ({"skills": ["short-sighted", "dreadful"]}, False, []),
        ({"watching": True, "in_sight": False}, True, [4]),
        ({"watching": True, "skills": ["short-sighted"]}, False, [5]),
        ({"watching": True, "skills": ["dreadful", "alert", "short-sighted"]}, True, [4, 3, 5, 4]),
    ],
)
def test_foul(body, sent_off, used):
    assert ask("foul", body | {"dice": [*used, 6]}).json() == {"sent_off": sent_off, "dice": used}


@pytest.mark.parametrize(
    ("body", "outcome", "used"),
    [
        ({}, "overturned", [6]),
        ({"skills": ["biased"]}, "stands", [5]),
        ({"skills": ["stubborn"]}, "coach-sent-off", [6, 1]),
        ({"skills": ["biased"], "behind": True}, "not-allowed", []),
    ],
)
def test_argue(body, outcome, used):
    assert ask("argue", body | {"dice": [*used, 6]}).json() == {"outcome": outcome, "dice": used}


@pytest.mark.parametrize(
    ("attempts", "answer"),
    [
        (["touchdown", "ball-lost"], ("home", "round", "H2", None)),
        ([{"outcome": "sweeper-removed", "new_sweeper": "A3"}, "attacker-down"], ("home", "round", None, None)),
        ([{"outcome": "attacker-down", "attacker_out": True}, "time-out"] * 2, ("away", "out-of-players", None, None)),
        (["touchdown"], (None, None, None, {"attacker": "A2", "sweeper": "H1"})),
    ],
)
def test_shootout(attempts, answer):
    keys = ("winner", "reason", "touchdown", "next")
    assert ask("shootout", shootout(*attempts)).json() == dict(zip(keys, answer, strict=True)) | {"dice": []}


@pytest.mark.parametrize("dice", [None, [], [13]])
def test_missing_dice_are_rolled_and_replaying_them_gives_the_same_answer(dice):
    answer = ask("casualty", {"edition": "bb2025", "dice": dice}).json()
    assert len(answer["dice"]) == (2 if answer["result"] == "lasting" else 1)
    assert ask("casualty", {"edition": "bb2025", "dice": answer["dice"]}).json() == answer


@pytest.mark.parametrize(
    ("name", "body", "field"),
    [
        ("referee-match", MATCH | {"turns_near": 33}, "turns_near"),
        ("referee-match", MATCH | {"turns": 65}, "turns"),
        ("referee-match", MATCH | {"xp": -1}, "xp"),
        ("referee-match", MATCH | {"send_offs": True}, "send_offs"),
        ("referee-match", MATCH | {"thresholds": "bb2020"}, "thresholds"),
        ("referee-match", MATCH | {"sendoffs": 1}, "sendoffs"),
        ("referee-match", {"xp": 0, "turns": 1}, "turns_near"),
        ("referee-skills", {"race": "ogre"}, "race"),
        ("referee-skills", {"race": "orc", "skills": ["block", "dodge"]}, "skills.1"),
        ("casualty", {"edition": "lrb4"}, "edition"),
        ("casualty", {"edition": "bb2020", "dice": [13, 7]}, "dice"),
        ("casualty", {"edition": "crp", "dice": [49]}, "dice"),
        ("casualty", {"edition": "crp", "dice": [11] * 101}, "dice"),
        ("casualty", "[]", "body"),
        ("inducements", {"edition": "lrb4", "race": "orc"}, "edition"),
        ("inducements", {"edition": "crp", "race": "gnome"}, "race"),
        ("inducements", {"edition": "bb2025", "race": "norse", "choice": "woodland_league"}, "choice"),
        ("inducements", {"edition": "bb2025", "race": "norse", "choice": ""}, "choice"),
        ("inducements", {"edition": "bb2025", "race": "human", "choice": "old_world_classic"}, "choice"),
        ("replacement", {"dice": [14]}, "dice"),
        ("foul", {"watching": True, "dice": [7]}, "dice"),
        ("argue", {"skills": ["lenient"]}, "skills.0"),
        ("shootout", shootout("touchdown", "ball-lost", "touchdown"), "attempts.2"),
        ("shootout", shootout("sweeper-removed"), "attempts.0.new_sweeper"),
        ("shootout", shootout({"outcome": "touchdown", "new_sweeper": "A2"}), "attempts.0.new_sweeper"),
        ("shootout", shootout("own-goal"), "attempts.0.outcome"),
        ("shootout", shootout(*["time-out"] * 201), "attempts"),
        ("shootout", LINE_UPS | {"home": {"sweeper": "H1", "queue": ["H1"]}}, "home.queue"),
    ],
)
def test_an_impossible_input_gets_422_naming_the_field(name, body, field):
    response = ask(name, body)
    assert (response.status_code, response.json()["errors"][0]["field"]) == (422, field)
    assert response.json()["detail"].startswith(field)


@pytest.mark.parametrize(
    "body", ["{", "[" * 5000, '{"edition": "\\ud800"}', '{"\\ud800": 1}', '{"niggling": NaN}', " " * 300_000]
)
def test_a_body_that_is_not_a_question_is_refused(body):
    assert ask("casualty", body).status_code in (400, 413, 422)


@pytest.mark.parametrize(
    ("page", "query", "words"),
    [
        ("referee-match", "xp=0&turns=32&turns_near=25&send_offs=2&casualties=1&thresholds=crp", "+22 XP"),
        ("referee-match", "xp=0&turns=32&turns_near=7&send_offs=0&casualties=0&thresholds=crp", "He is struck off."),
        ("referee-match", "xp=0&turns=3&turns_near=7&send_offs=0&casualties=0&thresholds=crp", "cannot be more than"),
        ("referee-skills", "race=norse&skills=sturdy", "Racial skills Stubborn Referee General"),
        ("casualty", "edition=crp&casualty=58", "Lasting injury: −1 ST"),
        ("casualty", "edition=bb2025&casualty=58", "A D16 cannot show 58."),
        ("casualty", "edition=bb2025", "rolled by the server"),
        ("inducements", "edition=crp", "Khemri"),
        ("inducements", "edition=crp&race=goblin", "Bribe 0–3 50k Cancels one sending-off on a 2+."),
        ("inducements", "edition=bb2025&race=norse", "only what needs no choice"),
        ("inducements", "edition=bb2025&race=norse&choice=old_world_classic", "Griff Oberwald 300k MA 7 ST 4 AG 2+"),
        ("inducements", "edition=bb2025&race=norse&choice=woodland_league", "no such league or god"),
        ("referees", "", "8 of 32 keeps his job"),
        ("foul", "watching=on&skills=alert&dice=3+5", "Sent off 66.7% (2/3)"),
        ("foul", "watching=on&dice=7", "A D6 cannot show 7."),
        ("argue", "dice=1", "the coach is sent off too"),
        ("argue", "dice=six", "Give the dice as numbers"),
        ("replacement", "dice=13", "Norse"),
        ("shootout", "home=1,2&away=5+6&first=1&step=touchdown&step=time-out", "6 gets the winning touchdown."),
        ("shootout", "home=1,2&away=5,6&first=1&step=touchdown&step=time-out&step=touchdown", "shootout is over"),
        ("shootouts", "", "Sweeper"),
    ],
)
def test_the_pages_answer_too(page, query, words):
    assert words in text(Client().get(f"/rules/{page}/?{query}"))


def hires(edition, race, choice=None):
    answer = ask("inducements", {"edition": edition, "race": race, "choice": choice}).json()
    terms = {item["key"]: (item["cost"], item["max"]) for item in answer["inducements"]}
    return terms, {star["key"]: star["cost"] for star in answer["stars"]}


def test_a_roster_has_its_own_prices_and_caps_and_neither_stars_nor_mercenaries_among_its_inducements():
    assert hires("crp", "halfling")[0] == {
        "keg": (50_000, 2),
        "bribe": (100_000, 3),
        "extra_team_training": (100_000, 4),
        "halfling_master_chef": (100_000, 1),
        "wandering_apothecary": (100_000, 2),
        "wizard": (150_000, 1),
    }
    assert hires("bb2025", "goblin")[0]["bribe"] == (50_000, 6)


def test_a_choice_adds_to_what_needs_none_and_a_pair_is_listed_at_the_tables_own_costs():
    terms, stars = hires("bb2025", "chaos_chosen")
    more_terms, more_stars = hires("bb2025", "chaos_chosen", "favoured_of_nurgle")
    assert more_terms.items() - terms.items() == {("plague_doctor", (100_000, 1))}
    assert more_stars.items() - stars.items() == {
        ("bilerot_vomitflesh", 180_000),
        ("guffle_pusmaw", 150_000),
        ("withergrasp_doubledrool", 170_000),
    }
    assert (stars["grak"], stars["crumbleberry"]) == (250_000, 0)
    assert hires("bb2025", "norse", "chaos_clash") == hires("bb2025", "norse", "favoured_of_khorne")


def test_the_page_lists_inducements_from_the_cheapest_then_by_name():
    page = Client().get("/rules/inducements/", {"edition": "crp", "race": "halfling"})
    assert [inducement.key for inducement, _terms in page.context["answer"].inducements] == [
        "keg",
        "bribe",
        "extra_team_training",
        "halfling_master_chef",
        "wandering_apothecary",
        "wizard",
        "mercenary",
        "star_player",
    ]
