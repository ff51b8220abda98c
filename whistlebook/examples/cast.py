"""The invented people, teams and referees of the example leagues."""

DEMO_ACCOUNTS = {"commissioner": "Odile", "coach": "Bastien", "auditor": "Wren"}

# Name, race, coach. The first team is the demo coach's.
CUP_TEAMS = [
    ("Saltmarsh Herons", "human", "Bastien"),
    ("Grum’s Gitz & Co", "orc", "Maëlle"),
    ("Les Fossoyeurs", "shambling_undead", "Łukasz"),
    ("Blåbär Ödlor", "lizardmen", "Ingrid"),
    ("Anvil Athletic", "dwarf", "Tobias"),
    ("Les Ronces d’Argent", "wood_elf", "Soraya"),
    ("Drainpipe Dashers", "skaven", "Emeka"),
    ("Second Breakfast XI", "halfling", "Capucine"),
]
TAVERN_TEAMS = [
    ("Les Tonneliers", "dwarf", "Anselme"),
    ("Fjord Rovers", "norse", "Signe"),
    ("Mudlark Wanderers", "goblin", "Perrin"),
    ("Les Amazones du Port", "amazon", "Zélie"),
    ("Candlewick Casuals", "vampire", "Hollis"),
]

VETERAN = ("Aldric Longwhistle", "high-elf")
DAWDLER = ("Pim Butterbur", "halfling")
UNLUCKY = ("Snik Yellowcard", "goblin")
JOURNEYMEN = [
    ("Borin Stonerule", "dwarf"),
    ("Gaspard Sifflefort", "human"),
    ("Urg le Juste", "orc"),
    ("Old Mortimer", "undead"),
]
TAVERN_REFEREES = [("Halvard Ice-Eye", "norse"), ("Vesper Nightcall", "dark-elf")]

GIVEN_NAMES = [
    *("Alban", "Brisa", "Corvin", "Dagna", "Eudes", "Fenn", "Gudrun", "Hob", "Isaut", "Jorik", "Kessa", "Lothar"),
    *("Mahaut", "Nib", "Orsolya", "Pike", "Quill", "Rurik", "Sidonie", "Tancrède", "Ulf", "Vask", "Wyn", "Yrsa"),
]
BYNAMES = ["Ash", "Boot", "Brisefer", "Crag", "Dent", "Flint", "Gale", "Malpoing", "Moss", "Rook", "Tusk", "Vif"]
