"""A full disk. Filling a real one takes a mount, so triggers raise the error that PostgreSQL gives for it."""

from chaos.faults import Scene
from chaos.outcome import Fault
from rig.servers import wait_for

TABLES = ("leagues_revision", "leagues_settlement", "ledger_entry", "whistlebook_cache")
NO_ROOM = """
    CREATE OR REPLACE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql
    AS $$ BEGIN RAISE disk_full USING MESSAGE = 'No space left on device'; END $$
"""


def fill_disk(scene: Scene) -> None:
    scene.await_a_confirmation()
    refused_before = scene.clients.answers[503]
    with scene.site.database() as database:
        database.execute(NO_ROOM)
        for table in TABLES:
            database.execute(f"CREATE TRIGGER no_room BEFORE INSERT ON {table} EXECUTE FUNCTION no_room()")
        scene.outcome.problems += scene.visitor.without_room()
        wait_for(lambda: scene.clients.answers[503] > refused_before or not scene.clients.busy, "a refusal")
        for table in TABLES:
            database.execute(f"DROP TRIGGER no_room ON {table}")
    scene.count(Fault.REFUSED_FOR_ROOM, scene.clients.answers[503] - refused_before)
    scene.outcome.problems += scene.visitor.finds_health("ok", 200)
