"""The clock and the dice that tests get, and the suite's worker with them."""

from datetime import UTC, datetime

NOW = datetime(2026, 5, 13, 14, 30, tzinfo=UTC)
SEED = 1
