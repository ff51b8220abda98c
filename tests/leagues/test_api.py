import pytest
from django.urls import reverse

from accounts.models import Token
from leagues.models import League, Revision
from tests.support.barrier import drain
from tests.support.world import World, at_once, browser_of, fresh, program_of, text
from tests.warbands.campaign import Campaign

pytestmark = pytest.mark.database


def ask(who, url, body=None, method="post", **headers):
    client = program_of(who)
    if body is None:
        return client.get(url, headers=headers)
    return getattr(client, method)(url, body, content_type="application/json", headers=headers)


def goal(match, shirt):
    return {"act": "touchdown", "side": match.side(shirt[0]), "player": match.id_of(shirt)}


def test_a_program_assigns_files_and_confirms_a_match_and_reads_what_it_did(world):
    match = world.set("A1", injured=True).match("AB")
    assigned = ask(world.boss, match.url("api:assign"), {"referee": world.referee.pk}, "put")
    assert assigned.json()["officials"]["referee"]["name"] == "Whistler"
    draft = ask(match.filer, match.url("api:draft")).json()
    journeyman = next(player["id"] for player in draft["line_ups"][match.side("A")] if player["id"] < 0)
    hurt = {
        "act": "casualty",
        "side": match.side("B"),
        "player": match.id_of("B2"),
        "by": "block",
        "culprit": journeyman,
    }
    events = [goal(match, "A9"), goal(match, "A9") | {"player": journeyman}, hurt | {"dice": {"casualty": 15}}]
    body = {"played_at": "2026-03-14T20:30:00+01:00", "fields": {"turns_near": 30, "shaken": False}, "events": events}
    filed = ask(match.filer, match.url("api:file_report"), body)
    assert (filed.status_code, filed.json()["played_at"], filed.json()["status"]["key"]) == (
        201,
        "2026-03-14T19:30:00Z",
        "submitted",
    )
    assert ask(match.filer, match.url("api:confirm"), {"revision": 1}).status_code == 403
    assert ask(match.opponent, match.url("api:confirm"), {"revision": 2}).status_code == 409
    assert ask(match.opponent, match.url("api:confirm"), {"revision": 1}).status_code == 200
    drain()
    assert (world.player("A9").spp, world.player("B2").dead, fresh(world.referee).commendations) == (3, True, 1)
    first = ask(None, world.url("api:standings")).json()["items"][0]
    assert (first["team"]["name"], first["points"], first["figures"]["scored"]) == ("Team A", 3, 2)
    entries = ask(None, world.url("api:entries") + f"?player={match.id_of('A9')}", **{"Accept-Language": "fr"}).json()
    assert [(entry["kind"], entry["amount"]) for entry in entries["items"]][-1] == ("player.touchdown", 3)
    assert entries["items"][0]["text"] == "Recruté"


@pytest.mark.commits
def test_a_repeated_request_files_once_even_at_the_same_moment_or_after_a_dispute(world):
    match = world.match("AB")
    url, body = match.url("api:file_report"), {"events": [goal(match, "A9")], "replace": True}
    clients = [program_of(match.filer) for _nth in range(3)]
    sent = at_once(
        *[lambda client=client: client.post(url, body, content_type="application/json") for client in clients]
    )
    assert sorted(response.status_code for response in sent) == [200, 200, 201]
    ask(match.opponent, match.url("api:dispute"), {"revision": 1, "reason": "No."})
    assert (ask(match.filer, url, body).json()["status"]["key"], Revision.objects.count()) == ("draft", 1)
    assert [ask(match.filer, url, body, **{"Idempotency-Key": "again"}).status_code for _twice in range(2)] == [
        201,
        200,
    ]
    assert "another report" in ask(match.filer, url, {}, **{"Idempotency-Key": "again"}).json()["detail"]
    assert sorted(match.fixture.report.revision.score) == [0, 1]


@pytest.mark.parametrize(
    ("change", "field", "cause"),
    [
        (lambda m: {"events": [goal(m, "A9") | {"player": m.id_of("B1")}]}, "events.0", "not one of Team A"),
        (
            lambda m: {"events": [goal(m, "A9") | {"act": "casualty", "by": "crowd", "dice": {"casualty": 17}}]},
            "events.0",
            "cannot show 17",
        ),
        (
            lambda m: {"events": [goal(m, "A9") | {"act": "casualty", "by": "crowd", "result": "sore"}]},
            "events.0",
            "badly-hurt",
        ),
        (lambda m: {"events": [{"act": "feat", "warrior": 1}]}, "events", "another game"),
        (lambda m: {"fields": {"weather": "rain"}}, "fields.weather", "no such field"),
        (lambda m: {"fields": {"conceded": "a\0"}}, "fields.'conceded'", "invisible"),
        (lambda m: {"played_at": "2098-01-01T00:00Z"}, "played_at", "in the future"),
        (lambda m: {"played_at": "2026-03-29T02:30"}, "played_at", "time zone"),
        (lambda m: {"fields": {"excused": "no"}}, "fields.excused", "true or false"),
        (lambda m: {"fields": {"excused": 0}}, "fields.excused", "true or false"),
        (lambda m: {"score": [5, 5]}, "score", "adds up to"),
    ],
)
def test_a_refused_report_names_its_field_and_leaves_the_draft_as_it_was(world, change, field, cause):
    League.objects.update(time_zone="Europe/Paris")
    match = world.match("AB")
    refusal = ask(match.filer, match.url("api:file_report"), {"events": [goal(match, "A9")]} | change(match))
    (error,) = refusal.json()["errors"]
    assert (refusal.status_code, error["field"], cause in error["message"]) == (422, field, True)
    assert (match.status, match.event_taps.count(), match.fixture.report.values) == ("open", 0, {})


def test_what_was_tapped_on_a_phone_is_never_replaced_unasked(world):
    match = world.match("AB").scores("B1")
    assert ask(match.filer, match.url("api:file_report"), {"events": []}).status_code == 409
    assert sum(side["score"] for side in ask(match.filer, match.url("api:file_report"), {}).json()["sides"]) == 1


def test_a_bare_score_is_two_fields(site):
    match = World.of_scores().match("AB")
    filed = ask(
        match.filer, match.url("api:file_report"), {"fields": {"home_score": 2, "away_score": 0}, "score": [2, 0]}
    )
    assert [side["outcome"] for side in filed.json()["sides"]] == ["win", "loss"]


def test_a_battle_of_three_is_filed_and_waits_for_each_coach(loaded):
    camp = Campaign()
    battle = camp.battle("ABC")
    events = [{"act": "out-of-action", "warrior": camp["B1"].id, "culprit": camp["A0"].id, "dice": [61]}]
    events.append({"act": "feat", "warrior": camp["A1"].id})
    body = {"fields": {"scenario": "hidden-treasure", "won_by": 0}, "events": events}
    assert ask(battle.filer, battle.url("api:file_report"), body).status_code == 201
    states = [
        ask(camp.coaches[letter], battle.url("api:confirm"), {"revision": 1}).json()["status"]["key"] for letter in "BC"
    ]
    assert states == ["submitted", "confirmed"]
    battle.revision = battle.fixture.report.revision
    battle.confirm()
    (prisoner,) = ask(None, camp.url("api:prisoners")).json()["items"]
    assert (prisoner["warrior"]["name"], prisoner["captor"]["name"]) == ("B1", "Band A")
    assert ask(None, camp.url("api:teams")).status_code == 404


def test_pages_follow_one_another_to_the_last_row(world):
    url, seen = world.url("api:players") + "?limit=20", []
    while url:
        page = ask(None, url).json()
        url, seen = page["next"], seen + [item["id"] for item in page["items"]]
    assert len(set(seen)) == len(seen) == page["count"] == sum(team.players.count() for team in world.teams.values())
    assert ask(None, world.url("api:players") + "?limit=501").json()["errors"][0]["field"] == "limit"


def test_a_token_is_shown_once_stored_hashed_and_stops_when_revoked(site):
    world = World(is_public=False)
    browser, url = browser_of(world.coaches["A"]), world.url("api:teams")
    secret = browser.post(reverse("tokens"), {"name": "Bot"}).context["secret"]
    assert secret not in str(Token.objects.values().get()) + browser.get(reverse("tokens")).content.decode()
    assert "already have a token" in text(browser.post(reverse("tokens"), {"name": "Bot"}))

    def status(authorization):
        return browser_of(None).get(url, headers={"Authorization": authorization}).status_code

    assert [status(f"Bearer {secret}"), status(f"Bearer {secret}x"), status("é"), browser.get(url).status_code] == [
        200,
        401,
        401,
        404,
    ]
    browser_of(world.coaches["B"]).post(reverse("tokens"), {"revoke": Token.objects.get().pk})
    browser.post(reverse("tokens"), {"revoke": Token.objects.get().pk})
    assert status(f"Bearer {secret}") == 401


@pytest.mark.parametrize(
    ("sent", "kept"),
    [("00:30:00Z", "00:30:00Z"), ("01:30:00Z", "01:30:00Z"), ("02:30", "00:30:00Z")],
)
def test_the_hour_that_comes_twice_in_autumn(world, sent, kept):
    League.objects.update(time_zone="Europe/Paris")
    match = world.match("AB")
    filed = ask(match.filer, match.url("api:file_report"), {"played_at": f"2025-10-26T{sent}"})
    assert filed.json()["played_at"] == f"2025-10-26T{kept}"


def test_a_filter_filters_or_is_refused(world):
    url = world.url("api:standings")
    assert [item["team"]["name"] for item in ask(None, f"{url}?team={world.teams['B'].pk}").json()["items"]] == [
        "Team B"
    ]
    assert ask(None, f"{url}?teem=1").json()["detail"] == "'teem': This list takes only: limit, offset, season, team."


def test_a_program_finds_what_to_answer_and_each_refusal_is_json_that_names_its_cause(world):
    match = world.match("AB")
    assert "no filed report" in ask(match.opponent, match.url("api:confirm"), {"revision": 1}).json()["detail"]
    for referee in (True, 999_999):
        assert ask(world.boss, match.url("api:assign"), {"referee": referee}, "put").status_code == 422
    assert "only: POST" in ask(None, match.url("api:file_report")).json()["detail"]
    assert "no such route" in ask(None, world.url("api:teams") + "/1").json()["detail"]
    match.file()
    assert "An opponent" in ask(match.filer, match.url("api:confirm"), {"revision": 1}).json()["detail"]
    task = ask(match.opponent, world.url("api:tasks")).json()["items"][0]
    assert (task["topic"], task["fixture"]) == ("confirm", match.fixture.pk)
    assert ask(match.opponent, match.url("api:dispute"), {"revision": 1, "reason": "No."}).json()["is_disputed"]
