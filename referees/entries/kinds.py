"""The kinds of ledger entry about referees."""

APPOINTED = "referee.appointed"
RENAMED = "referee.renamed"
RACE_CORRECTED = "referee.race-corrected"
ARRIVED = "referee.arrived"
IMPORTED = "referee.imported"
OPENINGS = (ARRIVED, IMPORTED)
MOVED = "referee.moved"
OFFICIATED = "referee.officiated"
OFFICIATED_SINCE = "referee.officiated-since"
NOT_CREDITED = "referee.not-credited"
COMMENDED = "referee.commended"
SEND_OFF = "referee.send-off"
CASUALTY = "referee.casualty"
STRUCK_OFF = "referee.struck-off"
INJURED = "referee.injured"
LEVELLED = "referee.levelled"
RACIAL_SKILL = "referee.racial-skill"
ADVANCED = "referee.advanced"
ADJUSTED = "referee.adjusted"


# What a referee takes to another league, besides his XP.
CARRIED = (
    *("advances", "skill_keys", "changes", "niggling"),
    *("matches", "turns", "turns_near", "commendations", "send_offs", "casualties"),
)
