"""Tell who is still able to play, as a match goes on."""

from teams.entries import kinds
from teams.report.guest_injuries import is_back
from teams.report.match import MatchSection
from teams.rules.casualties import Result
from teams.rules.events import Act, Phase
from teams.settlement.players import injuries


def _recovered(section: MatchSection) -> set[int]:
    """Return the indexes of the casualties that Regeneration has cancelled, or the apothecary has patched up."""
    events = section.happenings
    victims = (section.players.get(event.player or 0) for event in events if event.act is Act.CASUALTY)
    may_regenerate = any(player and player.has_career and player.victim.regeneration for player in victims)
    if not (may_regenerate or any(event.injury.apothecary for event in events)):
        return set()
    rolled = (injury for injury in injuries(section.match()) if injury.entry.kind == kinds.INJURED)
    harms = {injury.index: set(kinds.INJURED.read(injury.entry).harms) for injury in rolled}
    patched_up = {index for index in harms if events[index].injury.apothecary and harms[index] == {Result.BADLY_HURT}}
    return patched_up | {index for index in harms if not harms[index]}


def _guests_back(section: MatchSection) -> set[int]:
    """Do the same for the stars and mercenaries."""
    back = {index: event.player for index, event in enumerate(section.happenings) if is_back(event.injury)}
    return {index for index, pk in back.items() if pk and not section.players[pk].has_career}


def put_out(section: MatchSection) -> dict[int, Act]:
    """Find the players whom a casualty or a sending-off has taken out of the match, before any shootout."""
    recovered = _recovered(section) | _guests_back(section)
    return {
        event.player: event.act
        for index, event in enumerate(section.happenings)
        if event.player and event.act in (Act.CASUALTY, Act.SEND_OFF)
        if event.phase is not Phase.SHOOTOUT and index not in recovered
    }
