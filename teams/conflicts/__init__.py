"""What a correction, a voiding or a late report can leave without grounds in a team's history."""

from teams.conflicts.kinds import register
from teams.conflicts.search import inspect

__all__ = ["inspect", "register"]
