"""These rules say which events earn SPP, and how many."""

from collections.abc import Iterator
from dataclasses import dataclass

from teams.rules.catalogue import Catalogue
from teams.rules.editions import Deed
from teams.rules.events import BY_SKILL, Act, By, Happening, MatchSheet
from teams.rules.hires import Prayer
from teams.rules.mvp import MvpPick
from teams.rules.prayers import deed_of, rewarding


@dataclass(frozen=True)
class Feat:
    """An event that counts for a side. Without `is_usual`, it earns only what its Prayer gives."""

    event: Happening
    deed: Deed
    side: int
    earner: int | None
    prayer: Prayer | None
    is_usual: bool

    def spp(self, usual: int) -> int:
        return max(usual if self.is_usual else 0, self.prayer.spp[deed_of(self.event)] if self.prayer else 0)


def feats(catalogue: Catalogue, sheet: MatchSheet) -> Iterator[Feat]:
    """An MVP who is drawn among nominees is not one of them."""
    prayers = [list(map(catalogue.prayer, lineup.prayers)) for lineup in sheet.lineups]
    for event in sheet.events:
        if event.act is Act.SEND_OFF or (event.act is Act.MVP and sheet.mvp is not MvpPick.NAMED):
            continue
        is_casualty = event.act is Act.CASUALTY
        side, earner = (1 - event.side, event.culprit) if is_casualty else (event.side, event.player)
        is_usual = event.by in (By.BLOCK, *BY_SKILL) if is_casualty else event.act is not Act.CATCH
        prayer = rewarding(prayers[side], event)
        if is_usual or prayer:
            deed = Deed.TOUCHDOWN if event.act is Act.AWARDED else Deed(event.act.value)
            yield Feat(event, deed, side, earner, prayer, is_usual)


def casualties_inflicted(catalogue: Catalogue, sheet: MatchSheet) -> list[int]:
    """Only those of a kind that earns SPP count: without a Prayer, no foul and none by the crowd."""
    sides = [feat.side for feat in feats(catalogue, sheet) if feat.deed is Deed.CASUALTY]
    return [sides.count(0), sides.count(1)]
