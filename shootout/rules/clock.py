"""Times the minute of preparation, and the attacking coach's minute. Moments are seconds since 1970."""

from dataclasses import dataclass

MINUTE = 60.0


@dataclass(frozen=True)
class Clock:
    left: float = MINUTE  # When it last stopped or started.
    since: float | None = None  # None: it is stopped.
    is_used: bool = False

    def left_at(self, moment: float) -> float:
        return self.left if self.since is None else self.left - max(moment - self.since, 0)

    def started(self, moment: float) -> "Clock":
        return Clock(self.left_at(moment), moment, is_used=True)

    def stopped(self, moment: float) -> "Clock":
        return Clock(self.left_at(moment), None, self.is_used)


def rerolls_after_preparing(rerolls: tuple[int, ...], late: tuple[bool, ...]) -> tuple[int, ...]:
    """The late team loses a re-roll; if it has none, its opponent gains one. If both are late, nothing changes."""
    after = list(rerolls)
    if late.count(True) == 1:
        side = late.index(True)
        if after[side]:
            after[side] -= 1
        else:
            after[1 - side] += 1
    return tuple(after)
