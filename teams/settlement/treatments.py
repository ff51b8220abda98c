"""A medic who is unused can still be called once the server has rolled, at the settlement."""

from collections.abc import Iterable
from dataclasses import dataclass

from leagues.reports.match import Match
from ledger.dice import Source
from ledger.models import Entry
from teams.entries import kinds, totals
from teams.queries import players_in, teams_in
from teams.report.sheet import read
from teams.report.treatments import Case, InjuryRolls, Use, Ward, cases, injury_rolls
from teams.rules.medics import Treatment, medics_of

CALLS = {Treatment.APOTHECARY: kinds.APOTHECARY_CALLED, Treatment.REGENERATION: kinds.REGENERATION_CALLED}
ROLLED_AGAIN = {Treatment.APOTHECARY: "casualty", Treatment.REGENERATION: "regeneration"}


@dataclass(frozen=True)
class PlayerInjury:
    """Holds a casualty's entry, its event's index in the sheet, and which of that player's casualties it is."""

    index: int
    nth: int
    entry: Entry

    @property
    def case(self) -> Case:
        return Case(self.entry.subject_id, self.nth)

    @property
    def rolled(self) -> dict[str, int]:
        return {throw.question: throw.value for throw in self.entry.throws if throw.source is Source.SERVER}


def calls_among(decisions: Iterable[Entry]) -> list[Use]:
    return [
        Use(Case(*kind.read(entry).casualty), treatment)
        for entry in sorted(decisions, key=lambda entry: entry.pk)
        for treatment, kind in CALLS.items()
        if entry.kind == kind
    ]


def _ward(match: Match, side: int, rolls: InjuryRolls, *, binds: bool) -> Ward:
    sheet = read(match.sheet)
    lineup, team = sheet.lineups[side], list(teams_in(match))[side]
    hires = lineup.hires if sheet.rules.medics.hired_stay else ()
    medics = medics_of(sheet.rules, hires, has_apothecary=bool(lineup.staff and lineup.staff.apothecary))
    players = {pk: player for pk, player in players_in(match).items() if player.team_id == team}
    return Ward(sheet.rules, medics, players, rolls, binds)


def answered(match: Match, calls: list[Use], so_far: Iterable[PlayerInjury]) -> list[Use]:
    """Keep the calls for which the report leaves a medic: a correction may have used him, or taken him away."""
    sheet = read(match.sheet)
    rolls = {**injury_rolls(match.fixture, match.rolls), **{hurt.case: hurt.rolled for hurt in so_far}}
    injuries = {case: event.injury for case, event in cases(sheet.events) if case}
    kept = []
    for side in range(len(sheet.lineups)):
        ward = _ward(match, side, rolls, binds=False)
        taken = ward.uses_in(sheet.events)
        for call in calls:
            is_open = call.case in injuries and call.case.player in ward.players and call not in taken
            if is_open and ward.allows(call, taken):
                taken.append(call)
                kept.append(call)
    return kept


def open_calls(
    match: Match, side: int, hurts: Iterable[PlayerInjury], calls: list[Use]
) -> list[tuple[PlayerInjury, Treatment]]:
    """List what a team's medics can still do for these injuries: only a die of the server's is rolled again."""
    ward = _ward(match, side, injury_rolls(match.fixture, match.rolls), binds=True)
    own = [call for call in calls if call.case.player in ward.players]
    taken = [*ward.uses_in(read(match.sheet).events), *own, *ward.rolled]
    return [
        (hurt, treatment)
        for hurt in hurts
        for treatment, question in ROLLED_AGAIN.items()
        if question in hurt.rolled and totals.puts_out(hurt.entry)
        if (use := Use(hurt.case, treatment)) not in taken and ward.allows(use, taken)
    ]
