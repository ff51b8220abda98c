"""The kinds of entry about warbands and warriors."""

from ledger.kinds import Kind
from warbands.entries import payloads

WARBAND, WARRIOR = "warband", "warrior"

# Their amount is gold.
FOUNDED = Kind("warband.founded", payloads.Founding)
IMPORTED = Kind("warband.imported", payloads.OpeningBalance)
RECRUITED = Kind("warband.recruited", payloads.Trade)
REFUNDED = Kind("warband.refunded", payloads.Trade)
BOUGHT = Kind("warband.bought", payloads.Trade)
SOLD = Kind("warband.sold", payloads.WarbandChange)
STASHED = Kind("warband.stashed", payloads.WarbandChange)
FOUGHT = Kind("warband.fought", payloads.BattleFought)
LED = Kind("warband.led", payloads.WarbandChange)
UNLED = Kind("warband.leader-to-be-rolled", payloads.WarbandChange)  # Only in a preview.
ENDED = Kind("warband.ended", payloads.WarbandChange)
PURSE = Kind("warband.purse", payloads.WarbandChange)
RANSOM = Kind("warband.ransom", payloads.WarbandChange)
SPOILS = Kind("warband.spoils", payloads.Spoils)
EXPLORED = Kind("warband.explored", payloads.Exploration)
WYRDSTONE = Kind("warband.wyrdstone", payloads.WyrdstoneSale)
UPKEEP = Kind("warband.upkeep", payloads.Trade)
VETERANS = Kind("warband.veterans", payloads.Veterans)
SEARCHED = Kind("warband.searched", payloads.ItemSearch)
BARGAINED = Kind("warband.bargained", payloads.ItemSearch)
NOTED = Kind("warband.noted", payloads.WarbandChange)

# Their amount is experience. One that takes a life has `died`.
JOINED = Kind("warrior.joined", payloads.WarriorChange)
REINFORCED = Kind("warrior.reinforced", payloads.WarriorChange)
EQUIPPED = Kind("warrior.equipped", payloads.WarriorChange)
ABSENT = Kind("warrior.absent", payloads.Explained)
OLD_WOUND = Kind("warrior.old-wound", payloads.OldWound)
FELL = Kind("warrior.fell", payloads.OutOfAction)
INJURED = Kind("warrior.injured", payloads.SeriousInjury)
UNROLLED = Kind("warrior.to-be-rolled", payloads.OutOfAction)
CHARGE = Kind("warrior.charge", payloads.PitCharge)
PIT = Kind("warrior.pit", payloads.PitFight)
FREED = Kind("warrior.freed", payloads.Parting)
LEFT = Kind("warrior.left", payloads.Parting)
LEADS = Kind("warrior.leads", payloads.WarriorChange)
EARNED = Kind("warrior.earned", payloads.Explained)
ADVANCED = Kind("warrior.advanced", payloads.WarriorChange)
LEARNT = Kind("warrior.learnt", payloads.WarriorChange)
TALENT = Kind("warrior.talent", payloads.WarriorChange)
PAID = Kind("warrior.paid", payloads.WarriorChange)
VENTURED = Kind("warrior.ventured", payloads.Venture)
ADJUSTED = Kind("warrior.noted", payloads.WarriorChange)
