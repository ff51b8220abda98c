"""Tell whether a team has closed the sequence that follows its last match, and whether it owes a roll to do so."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from django.db.models import BigIntegerField, Exists, F, OuterRef, QuerySet
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from leagues.models import Revision, Settlement
from leagues.models.competitors import Competitor
from leagues.reports.between_matches import last_matches, last_played
from leagues.reports.sheets import Sheet
from ledger.history import in_order
from ledger.models import Cause, Entry
from teams.entries import kinds
from teams.models import Team
from teams.queries import teams_of
from teams.report import sheet as part
from teams.rules.losses import MISTAKES, MISTAKES_FROM


def _closings(team: Any, place: Any, fixture: Any) -> QuerySet[Entry]:
    closings = Entry.objects.standing().filter(subject_type="team", subject_id=team, pk__gt=place, kind=kinds.CLOSED)
    return closings.alias(after=Cast(KT("data__fixture"), BigIntegerField())).filter(after=fixture)


def is_forgotten_roll(entry: Entry) -> bool:
    """Tell whether the server closed a sequence, when it settled the team's next match."""
    if entry.kind != kinds.CLOSED:
        return False
    return kinds.CLOSED.read(entry).forgotten or (entry.cause == Cause.DECISION and entry.author_id is None)


def closing_of(team: Team, settlement: Settlement) -> Entry | None:
    return next(iter(in_order(_closings(team.pk, settlement.place or 0, settlement.revision.fixture_id))), None)


def _sequences(teams: list[int], played: bool, **more: Any) -> list[Settlement]:
    closings = _closings(OuterRef("competitor"), OuterRef("place"), OuterRef("revision__fixture"))
    matches = last_matches(teams, played=played).select_related("revision__fixture")
    tracks_players = F("revision__fixture__league__house_rules__tracks_players")
    return list(matches.annotate(is_closed=Exists(closings), tracks_players=tracks_players, **more))


def last_sequences(teams: Iterable[Competitor], **annotations: Any) -> dict[int, tuple[Settlement, bool]]:
    """Map each team to its last match, and to whether its coach has finished the sequence that follows it."""
    found = last_played([team.pk for team in teams], partial(_sequences, **annotations))
    return {pk: (last, last.is_closed) for pk, last in found.items()}


def risks_mistakes(team: Team, settlement: Settlement) -> bool:
    gate = part.read_gate(Sheet.of(settlement.revision))
    return bool(gate and gate.losses) and team.edition.losses == MISTAKES


def _owing(treasuries: Mapping[Team, int]) -> dict[Team, Settlement]:
    rich = [team for team, treasury in treasuries.items() if treasury >= MISTAKES_FROM]
    open_ = {pk: last for pk, (last, is_closed) in last_sequences(rich).items() if not is_closed}
    return {team: open_[team.pk] for team in rich if team.pk in open_ and risks_mistakes(team, open_[team.pk])}


def roll_is_owed(team: Team, treasury: int) -> Settlement | None:
    """Return the team's last match, if its coach has left it without a roll that this much gold calls for."""
    return _owing({team: treasury}).get(team)


def forgotten_rolls(revision: Revision) -> dict[Team, tuple[Settlement, int]]:
    """Map the teams that play again without having rolled to their previous match, and their gold after inducements."""
    fixture = revision.fixture
    lineups = part.lineups_of(Sheet.of(revision))
    if not (lineups and fixture.league.server_dice):
        return {}
    teams = teams_of(fixture).values()
    left = {team: team.treasury - lineup.paid for team, lineup in zip(teams, lineups, strict=True)}
    return {team: (last, left[team]) for team, last in _owing(left).items()}
