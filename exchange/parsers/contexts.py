"""What a sheet's name, or a row that stands alone, says of the matches under it."""

import re
from dataclasses import dataclass, replace

from exchange.parsers import cells
from exchange.parsers.words import squashed, vocabulary
from leagues import limits
from leagues.models import Stage
from leagues.utils.spelling import plain

ROUND = re.compile(r"(?:round|ronde|journee|tour|week|semaine|match ?day|day|[jrdw])? ?(?:n°|#)?0*(\d{1,3})(?:\.0)?")
_DIVISION = re.compile(r"(?:division|div\.?|poule|pool|groupe?|conference) \w[\w -]{0,30}")
_SEASON = re.compile(r"(?:season|saison) ?\w[\w /-]{0,30}")
_KNOCK_OUT = "final|finale|semi-final|demi-finale|demi|quarter-final|quart de finale|quart|play-off|barrage|cup|coupe"
STAGES = vocabulary(
    league="league|ligue|championnat|regular|regular season|saison régulière|poule|group",
    friendly="friendly|friendlies|amical|amicaux|match amical|matchs amicaux|exhibition",
    **{"knock-out": f"{_KNOCK_OUT}|phase finale|knock-out"},
)


@dataclass(frozen=True)
class MatchContext:
    stage: str = Stage.LEAGUE.value
    round: int | None = None
    division: str | None = None
    season: str | None = None

    def after(self, heading: str) -> "MatchContext | None":
        """Return the context under this heading, or None if it names no round, stage, division or season."""
        said = plain(heading := cells.text(heading))
        if not said.isdecimal() and (found := ROUND.fullmatch(said)) and int(found[1]):
            stage = self.stage if self.stage == Stage.KNOCK_OUT else Stage.LEAGUE.value
            return replace(self, stage=stage, round=min(int(found[1]), limits.ROUNDS))
        if named := STAGES.get(squashed(said)):
            return replace(self, stage=named, round=None)
        if _DIVISION.fullmatch(said):
            return replace(self, stage=Stage.LEAGUE.value, division=heading)
        return MatchContext(season=heading) if _SEASON.fullmatch(said) else None
