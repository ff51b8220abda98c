from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from functools import wraps
from math import inf

from leagues.reports.later import KnockOnRules, LaterMatch
from leagues.reports.match import Match
from leagues.reports.sheets import Sheet
from ledger.history import history
from ledger.models import Entry
from ledger.past import Pasts, Subject
from ledger.posting import effect
from referees.entries import kinds, totals
from referees.models import Referee
from referees.report.sheet import RefereeSheet, involved, read
from referees.rules.advances import THRESHOLDS, assess
from referees.rules.duty import XP_PER_CASUALTY, XP_PER_SEND_OFF, Verdict, verdict
from teams.queries import players_in
from teams.report import sheet as match_part
from teams.report.injuries import injury_effect
from teams.rules.events import Act, By


def _with_referee(
    planner: Callable[[Match, Referee, RefereeSheet], Iterator[Entry]],
) -> Callable[[Match], Iterator[Entry]]:
    @wraps(planner)
    def step(match: Match) -> Iterator[Entry]:
        if filed := read(match.sheet):
            corps = match.named(Referee, lambda: match.fixture.league.referees.in_bulk([filed.referee]))
            yield from planner(match, corps[filed.referee], filed)

    return step


@_with_referee
def judge(match: Match, referee: Referee, filed: RefereeSheet) -> Iterator[Entry]:
    duty = filed.duty
    if verdict(duty) is Verdict.STRUCK_OFF and not (referee.struck_off or referee.had_left(match.sheet.played_at)):
        yield effect(referee, kinds.STRUCK_OFF, 0, kinds.Officiation(turns=duty.turns, turns_near=duty.turns_near))


@_with_referee
def roll_injury(match: Match, referee: Referee, filed: RefereeSheet) -> Iterator[Entry]:
    if filed.injury and not (referee.dead or referee.had_left(match.sheet.played_at)):
        edition = match_part.read(match.sheet).rules
        yield injury_effect(match, referee, kinds.INJURED, edition, referee.victim, filed.injury)


@_with_referee
def note_later_matches(match: Match, referee: Referee, filed: RefereeSheet) -> Iterator[Entry]:
    """A report filed late can end a career that has gone on since."""
    if any(map(totals.ends_career, match.effects)):
        his = (entry for entry in history(referee) if entry.kind == kinds.OFFICIATED)
        if any(entry.happened_at > match.sheet.played_at and entry.position < (match.place or inf) for entry in his):
            yield effect(referee, kinds.OFFICIATED_SINCE)


@_with_referee
def award_experience(match: Match, referee: Referee, filed: RefereeSheet) -> Iterator[Entry]:
    if referee.had_left(match.sheet.played_at):
        yield effect(referee, kinds.NOT_CREDITED)
        return
    duty = filed.duty
    assessment = assess(filed.duty, referee.xp, filed.thresholds)
    officiation = kinds.Officiation(turns=duty.turns, turns_near=duty.turns_near, shaken=duty.shaken)
    yield effect(referee, kinds.OFFICIATED, 0, officiation)
    if bonus := assessment.earnings.keeping_up:
        yield effect(referee, kinds.COMMENDED, bonus)
    sheet = match_part.read(match.sheet)
    players = players_in(match)
    for act, count, kind, xp in (
        (Act.SEND_OFF, duty.send_offs, kinds.SEND_OFF, XP_PER_SEND_OFF),
        (Act.CASUALTY, duty.casualties, kinds.CASUALTY, XP_PER_CASUALTY),
    ):
        # A bare score gives their number, but not who they were.
        whom = [players.get(event.player or 0) for event in sheet.of(act, By.REFEREE)] or [None] * count
        yield from (effect(referee, kind, xp, mentions=player) for player in whom)
    if not (referee.dead or any(map(totals.is_death, match.effects))):
        for nth in assessment.advances:
            if nth > max(referee.advances, referee.advances_brought):
                level = kinds.LevelReached(nth=nth, threshold=THRESHOLDS[filed.thresholds][nth - 1])
                yield effect(referee, kinds.LEVELLED, 0, level)


def with_referees(rules: KnockOnRules) -> KnockOnRules:
    """A referee's sheet copies nothing from his career, but his steps read it: his injuries, his XP, and its end."""

    def owners(subjects: Collection[Subject]) -> set[str]:
        return rules.owners(subjects) | {involved(pk) for subject_type, pk in subjects if subject_type == "referee"}

    def bears(later: LaterMatch, restated: Sheet, pasts: Pasts) -> bool:
        filed = read(restated)
        return bool(filed and pasts.differ(("referee", filed.referee))) or rules.bears(later, restated, pasts)

    return replace(rules, owners=owners, bears=bears)
