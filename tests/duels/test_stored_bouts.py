"""Bouts as the first format stores them, made by lot. Never make them again: later rules have to keep reading them."""

import json
from pathlib import Path

import pytest
from django.utils import timezone

from duels.report.filed import PART, read_bout
from duels.rules.bout import replay
from leagues.reports.sheets import Sheet

STORED = Path(__file__).with_name("stored_bouts.jsonl").read_text().splitlines()


@pytest.mark.parametrize("line", STORED, ids=range(len(STORED)))
def test_a_stored_bout_still_replays_to_its_outcome(line):
    filed = read_bout(Sheet(timezone.now(), parts={PART: json.loads(line)}))
    assert replay(filed.setup, filed.steps).outcome == filed.outcome
