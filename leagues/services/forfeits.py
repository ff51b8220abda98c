"""Fixtures that were not played. A forfeit is settled at once, and voided like any report."""

from collections.abc import Collection
from dataclasses import asdict

from django.utils.translation import gettext as _

from leagues.access import Actor, require
from leagues.errors import Refused
from leagues.journal import kinds
from leagues.journal.recording import record
from leagues.models import Fixture, Settlement
from leagues.models.reports import FORFEIT
from leagues.plugins import settlement_of
from leagues.reports.sheets import Forfeit, Sheet, blank_sheet
from leagues.services.drafts import refresh_report, require_editable
from leagues.services.reports import store
from leagues.services.settlement import settle
from leagues.services.writing import require_reason, writing
from ledger import clock


def forfeit(actor: Actor, fixture: Fixture, absent: Collection[int], reason: str, *, rewarded: bool = False) -> None:
    """Record that the `absent` sides did not come. If `rewarded`, the other gets what the game gives for that."""
    league, sides = actor.league, range(len(fixture.competitors))
    require(actor.runs(fixture.league_id))
    require_reason(reason)
    if not absent or any(side not in sides for side in absent):
        raise Refused(_("Say who did not come."), "absent")
    if len(sides) > 2:
        raise Refused(_("A match of more than two sides has no forfeit. Delete it, and arrange another."))
    rules = settlement_of(league).forfeits
    facts = Forfeit(sorted(absent), reason, bool(rewarded and rules and rules.reward(league)))
    with writing(league):
        report = refresh_report(fixture)
        if report.filed and Sheet.of(report.filed).forfeit == facts:
            return
        require_editable(report)
        sheet = blank_sheet(league, clock.now(), [int(side not in absent) for side in sides])
        sheet.parts[FORFEIT] = asdict(facts)
        if rules:
            rules.write(fixture, sheet)
        revision = store(actor, fixture, sheet)
        report.edits += 1
        report.save()
        own_match = any(map(actor.coaches, fixture.competitors))
        told = {"absent": [fixture.competitors[side] for side in facts.absent]}
        record(actor, kinds.FORFEITED, fixture, new=told | ({"interested": True} if own_match else {}), reason=reason)
        settle(league, Settlement.objects.create(revision=revision, confirmer=actor.account, own_match=own_match))
