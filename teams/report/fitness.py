"""Tell who is still able to play, as a match goes on."""

from teams.entries import kinds
from teams.report.match import MatchSection
from teams.rules.casualties import Result
from teams.rules.events import Act, Phase
from teams.settlement.players import injuries


def _recovered(section: MatchSection) -> set[int]:
    """Return the indexes of the casualties that Regeneration has cancelled, or the apothecary has patched up."""
    events = section.happenings
    players = section.players
    hurt = [event for event in events if event.act is Act.CASUALTY and event.player in players]
    if not any(event.injury.apothecary or _regenerates(section, event.player) for event in hurt):
        return set()
    rolled = (injury for injury in injuries(section.match()) if injury.entry.kind == kinds.INJURED)
    return {
        injury.index
        for injury in rolled
        if set(kinds.INJURED.read(injury.entry).harms)
        <= ({Result.BADLY_HURT} if events[injury.index].injury.apothecary else set())
    }


def _regenerates(section: MatchSection, pk: int | None) -> bool:
    player = section.players[pk or 0]
    return player.has_career and player.victim.regeneration


def put_out(section: MatchSection) -> dict[int, Act]:
    """Find the players whom a casualty or a sending-off has taken out of the match, before any shootout."""
    recovered = _recovered(section)
    return {
        event.player: event.act
        for index, event in enumerate(section.happenings)
        if event.player and event.act in (Act.CASUALTY, Act.SEND_OFF)
        if event.phase is not Phase.SHOOTOUT and index not in recovered
    }
