"""Making up a shootout, and filling its sheet in after the match."""

from leagues.access import Actor
from leagues.models import Fixture
from leagues.models.league import new_token
from leagues.reports.drafts import open_draft
from ledger.dice import chance
from shootout.report.section import ShootoutSection
from shootout.rules.card import CardStage, Move, MoveKind, ShootoutCard
from shootout.rules.play import Outcome
from shootout.rules.record import Exit, Fate
from shootout.services import moves
from teams.rules.events import By

# Ways to a winner, the longest through a Sweeper's injury.
SCRIPTS = (
    (Outcome.TOUCHDOWN, Outcome.TOUCHDOWN, Outcome.BALL_LOST, Outcome.TOUCHDOWN),
    (
        Outcome.ATTACKER_DOWN,
        Outcome.TIME_OUT,
        Outcome.SWEEPER_REMOVED,
        Outcome.TOUCHDOWN,
        Outcome.TOUCHDOWN,
        Outcome.BALL_LOST,
    ),
    (Outcome.TOUCHDOWN, Outcome.ATTACKER_DOWN),
)


def shoot_out(filer: Actor, fixture: Fixture) -> None:
    section, card = ShootoutSection.of(open_draft(fixture)), ShootoutCard()

    def make(move: Move) -> None:
        moves.make(filer, fixture, new_token(), move)
        card.play(move)

    make(Move(MoveKind.BEGIN, rerolls=(1, 0)))
    for side in (0, 1):
        sweeper, *queue = section.able(side)
        make(Move(MoveKind.PICK, side, (sweeper,)))
        make(Move(MoveKind.READY, side, tuple(chance().sample(queue, len(queue)))))
    make(Move(MoveKind.FIRST, chance().randint(0, 1)))
    for outcome in SCRIPTS[fixture.round.number % len(SCRIPTS)]:
        make(Move(MoveKind.ATTEMPT, outcome=outcome))
        if card.stage is CardStage.EXITS:
            make(Move(MoveKind.EXITS, sweeper=Exit(Fate.INJURED, By.BLOCK) if outcome.succeeds else None))
        if card.shootout and card.shootout.needs_sweeper:
            make(Move(MoveKind.SWEEPER, players=card.shootout.teams[card.shootout.attacking].queue[-1:]))
