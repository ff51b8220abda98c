"""The league's dice against their expected spread."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from leagues.access import Actor, Need
from leagues.models import League
from leagues.views.gates import league_view
from ledger.dice import Source
from ledger.spread import Spread, die_named

LEFT, WIDTH, TOP, BOTTOM = 4, 392, 8, 112
MOST_LABELS = 16
RARE = 0.01


@dataclass(frozen=True)
class Bars:
    """A spread, laid out for its chart."""

    spread: Spread

    def _height(self, count: float) -> int:
        return round((BOTTOM - TOP) * count / max(self.spread.counts.values()))

    @property
    def faces(self) -> Iterable[dict[str, int]]:
        faces = self.spread.die.faces
        width = WIDTH // len(faces)
        for index, face in enumerate(faces):
            count, x = self.spread.counts[face], LEFT + WIDTH * index // len(faces)
            height, is_labelled = self._height(count), not index % -(-len(faces) // MOST_LABELS)
            box = {"x": x + 1, "width": width - 2, "y": BOTTOM - height, "height": height}
            yield {"face": face, "count": count, "label_at": (x + width // 2) * is_labelled, **box}

    @property
    def expected_at(self) -> int:
        return BOTTOM - self._height(self.spread.expected)

    @property
    def percent(self) -> int:
        return round(100 * (self.spread.chance or 0))

    @property
    def is_rare(self) -> bool:
        return self.spread.chance is not None and self.spread.chance < RARE


def spreads(league: League) -> dict[Source, dict[str, Counter[int]]]:
    """Every roll of the server's, used or not; and the typed dice behind the entries that stand."""
    found: dict[Source, dict[str, Counter[int]]] = {
        source: defaultdict(Counter) for source in (Source.SERVER, Source.TYPED)
    }
    for die, value, count in league.rolls.values_list("die", "value").annotate(Count("pk")):
        found[Source.SERVER][die][value] = count
    for throws in league.entries.standing().exclude(dice=[]).values_list("dice", flat=True):
        for throw in throws:
            if throw["source"] == Source.TYPED:
                found[Source.TYPED][throw["die"]][throw["value"]] += 1
    return found


@league_view(Need.READ)
def dice(request: HttpRequest, actor: Actor) -> HttpResponse:
    sources = {
        source.value: sorted(
            (Bars(Spread(die_named(die), counts)) for die, counts in dice.items()), key=lambda bars: -bars.spread.rolls
        )
        for source, dice in spreads(actor.league).items()
    }
    return render(request, "leagues/dice.html", {"sources": sources.items(), "tab": "audit"})
