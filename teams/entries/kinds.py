"""The kinds of ledger entry about teams and players."""

from teams.rules.editions import Deed

# A team's amounts are gold pieces. In its data, the keys of `COUNTED` are always changes to those figures.
FOUNDED = "team.founded"
EQUIPPED = "team.equipped"
REBUILT = "team.rebuilt"
STAFFED = "team.staffed"
SIGNED = "team.signed"
INDUCED = "team.induced"
WINNINGS = "team.winnings"
PRIZE = "team.prize"
FANS = "team.fans"
SPIRALLED = "team.spiralled"
APOTHECARY_CALLED = "team.apothecary-called"
REROLLED = "team.winnings-rerolled"
CLOSED = "team.after-match-closed"
BREAK_OPENED = "team.break-opened"
BREAK_WITHDRAWN = "team.break-withdrawn"
TEAM_RESTED = "team.rested"
REDRAFTED = "team.redrafted"
TEAM_ADJUSTED = "team.adjusted"
TEAM_IMPORTED = "team.imported"
COUNTED = ("rerolls", "assistants", "cheerleaders", "apothecary", "fans")
ONLY_GOLD = frozenset({WINNINGS, CLOSED, SIGNED})  # They change no other figure.


# A player's amounts are SPP.
HIRED = "player.hired"
LEFT = "player.left"
RETIRED = "player.retired"
SENT_OFF = "player.sent-off"
BANNED = "player.banned"
INJURED = "player.injured"
MISSED = "player.missed"
PLAYED_WHILE_OUT = "player.played-while-out"
PLAYED_SINCE = "player.played-since"
AWARDED = "player.awarded"
LOYALTY = "player.loyalty"
ROLLED = "player.advancement-rolled"
ADVANCED = "player.advanced"
HATRED = "player.hatred"
RESTED = "player.rested"
HEALING = "player.healing"
KEPT = "player.kept"
ADJUSTED = "player.adjusted"
IMPORTED = "player.imported"  # His opening balance.
DEEDS = {deed: f"player.{deed}" for deed in Deed}
ONLY_SPP = frozenset({AWARDED, *DEEDS.values()})  # They change no other figure.


# Why a player left.
FIRED, GAVE_UP, RELEASED, WALKED_OUT, REMOVED = "fired", "retired", "released", "walked-out", "removed"


TO_BE_ROLLED = "team.to-be-rolled"
INJURY_TO_BE_ROLLED = "injury.to-be-rolled"
