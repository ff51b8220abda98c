"""How large things may get. docs/limits.md states each of these."""

NAME_LENGTH = 60
REASON_LENGTH = 500
VALUE_LENGTH = 100  # One field of a draft report.
LEAGUES_PER_ACCOUNT = 50
MEMBERS = 300
OPEN_INVITATIONS = 100
COMPETITORS = 256
COMPETITORS_PER_COACH = 20
SEASONS = 100
ENTRANTS = 64
DIVISIONS = 16
ROUNDS = 150
SWISS_ROUNDS = 12
FIXTURES_PER_ROUND = 200
ARRANGED = 10  # Fixtures that coaches have arranged for one team, and not played yet.
SCORE = 99  # In an imported result, and each of its other figures.
BONUSES = 8
POINTS = 99  # For one result, bonus or penalty, either way.
ADJUSTMENTS = 100  # Of one team's points in a season.
REVISIONS = 50  # Corrections included.
TAPS = 3000  # On one screen used during a match, undone ones included.
FIRST_YEAR = 2000
LAST_YEAR = 2099
PAGE_SIZE = 100
TRAIL_SIZE = 15  # Entries on the page of one team, player or referee.
API_PAGE_SIZE = 500  # At most.
