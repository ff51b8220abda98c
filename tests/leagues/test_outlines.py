"""A list reads a revision's outline, never its parts."""

from importlib import import_module

import pytest
from django.apps import apps

from leagues.models import Revision
from tests.support.world import browser_of, statements, text


@pytest.fixture
def played(world):
    world.match("AB").scores("A1").play(referee=world.referee, turns_near=20)
    world.match("AC").forfeited_by("C")
    return world


def outlines():
    return list(Revision.objects.order_by("pk").values_list("outline", flat=True))


@pytest.mark.database
def test_it_holds_the_result_alone_and_the_migration_finds_the_same(played):
    stored = outlines()
    assert stored == [{}, {"forfeit": Revision.objects.latest("pk").parts["forfeit"]}]
    Revision.objects.update(outline={})
    import_module("leagues.migrations.0011_outlines").outline(apps, None)
    assert outlines() == stored


def test_a_teams_matches_and_a_career_read_no_line_up(played):
    for url, said in [
        (played.url("team", played.teams["A"]), "Forfeit"),
        (played.url("career", played.referee), "1–0"),
    ]:
        with statements() as queries:
            page = text(browser_of(None).get(url))
        assert said in page.replace("0–1", "1–0")
        assert not [sql for sql in queries if '"parts"' in sql and "is_closed" not in sql]  # That is the last match's.
