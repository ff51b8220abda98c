import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError, connection, transaction

from leagues.models import Entrant, Report
from leagues.services.audit import verify_league
from leagues.services.writing import locked
from ledger import seal
from ledger.dice import D6, NotRolled
from ledger.kinds import Kind, Payload
from ledger.models import Cause, Entry, Roll
from ledger.posting import effect, post
from ledger.rolls import LeagueDice
from referees.models import Referee
from teams.models import Player, Team
from tests.support.world import browser_of, fresh, text

pytestmark = pytest.mark.database


@pytest.fixture
def played(world):
    world.match("AB").hurt("B1").play(referee=world.referee, turns_near=30)
    return world


@pytest.mark.commits
@pytest.mark.parametrize("statement", ["UPDATE {} SET league_id = league_id", "DELETE FROM {}"])
@pytest.mark.parametrize("model", [Entry, Roll])
def test_the_database_refuses_to_change_the_ledger(played, model, statement):
    before = list(model.objects.values())
    with pytest.raises(IntegrityError, match="append-only"), connection.cursor() as cursor:
        cursor.execute(statement.format(model._meta.db_table))
    assert before
    assert list(model.objects.values()) == before


def test_verify_misses_no_trigger_and_migrating_puts_them_back(site, capsys):
    with seal.lifted():
        with pytest.raises(CommandError):
            call_command("verify")
        assert "ledger_entry_no_update" in capsys.readouterr().out
        call_command("migrate", verbosity=0)
        assert seal.missing() == []


def test_verify_agrees_after_a_match(played, capsys):
    call_command("verify")
    assert "All agrees" in capsys.readouterr().out


@pytest.mark.parametrize(("model", "column"), [(Referee, "xp"), (Player, "spp"), (Team, "treasury"), (Entrant, "won")])
def test_verify_names_a_figure_changed_behind_the_ledgers_back(played, capsys, model, column):
    row = model.objects.first()
    model.objects.filter(pk=row.pk).update(**{column: 999})
    with pytest.raises(CommandError, match="1 difference"):
        call_command("verify")
    assert f"{row}: {column} is 999, but the ledger gives {getattr(row, column)}." in capsys.readouterr().out
    assert f"{column} is 999" in text(browser_of(played.boss).post(played.url("audit")))


def test_verify_sees_altered_dice_and_a_reopened_report(played):
    with seal.lifted():
        Roll.objects.update(value=99)
    Report.objects.update(status="draft")
    differences = " ".join(verify_league(played.league))
    assert "dice that the server did not roll" in differences
    assert "does not match the results" in differences


def test_figures_are_recomputed_not_incremented(played):
    Referee.objects.update(xp=500)
    played.match("CD").play(referee=played.referee, turns_near=30)
    assert fresh(played.referee).xp == 20


def test_the_database_refuses_an_adjustment_without_a_reason(world):
    with pytest.raises(IntegrityError), transaction.atomic():
        post(world.league.pk, [effect(world.referee, Kind("referee.adjusted", Payload), 5)], Cause.ADJUSTMENT, None)


def test_a_question_is_rolled_once_and_a_typed_value_never_replaces_it(world):
    def ask(occasion, typed, may_roll):
        with locked(world.league):
            return LeagueDice(world.league.pk, occasion, typed, may_roll=may_roll).roll(D6, "luck")

    with pytest.raises(NotRolled):
        ask("first", {}, False)
    first = ask("first", {}, True)
    assert {ask("first", {}, True) for _ in range(20)} == {first}
    assert ask("first", {"luck": first % 6 + 1}, True) == first
    assert ask("second", {"luck": 4}, True) == 4
    assert Roll.objects.count() == 1


def test_writes_renew_the_leagues_version_but_edits_of_a_draft_do_not(world):
    match = world.match("AB").scores("A2")
    before = fresh(world.league).version
    match.tap("touchdown", "A1")
    assert fresh(world.league).version == before
    match.file()
    assert fresh(world.league).version != before
