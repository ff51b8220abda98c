"""The invented people, teams and referees of the example leagues."""

DEMO_ACCOUNTS = {"commissioner": "Odile", "coach": "Bastien", "auditor": "Wren", "referee": "Noor"}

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

# Name, type, coach, then each warrior's type, name, number and equipment. The first is the demo coach's.
WARBANDS = [
    (
        "The Salt Dogs",
        "reikland",
        "Bastien",
        [
            ("captain", "Hedda Voss", 1, "sword pistol light_armour"),
            ("champion", "Old Rurik", 1, "halberd helmet"),
            ("youngblood", "Pike", 1, "axe"),
            ("hired_halfling_scout", "Nib Butterbur", 1, ""),
            ("marksman", "The Long Eyes", 2, "bow"),
            ("warrior", "The Dockers", 3, "sword"),
        ],
    ),
    (
        "Les Griffes Grises",
        "skaven",
        "Emeka",
        [
            ("assassin_adept", "Skrit", 1, "weeping_blades"),
            ("black_skaven", "Noirmuseau", 1, "halberd"),
            ("eshin_sorcerer", "Vask le Pâle", 1, "sling"),
            ("verminkin", "La Portée", 4, "club sling"),
        ],
    ),
    (
        "Cour de Minuit",
        "undead",
        "Łukasz",
        [
            ("vampire", "Dame Isaut", 1, "sword heavy_armour"),
            ("necromancer", "Maître Corvin", 1, "spear"),
            ("dreg", "Hob", 1, "mace"),
            ("ghoul", "Les Affamés", 2, ""),
            ("zombie", "Les Anciens Voisins", 4, ""),
        ],
    ),
    (
        "Sisters of the Broken Bell",
        "sisters",
        "Maëlle",
        [
            ("matriarch", "Mother Gudrun", 1, "sigmarite_warhammer light_armour"),
            ("sister_superior", "Sister Orsolya", 1, "steel_whip shield"),
            ("augur", "Blind Yrsa", 1, "hammer"),
            ("sister", "The Choir", 3, "hammer sling"),
        ],
    ),
]
