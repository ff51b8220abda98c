"""How large an imported file may be. docs/limits.md states each of these."""

MEGABYTE = 1024 * 1024
FILE_SIZE = 5 * MEGABYTE
UNZIPPED_SIZE = 20 * MEGABYTE
ROWS = 20_000
COLUMNS = 100
SHEETS = 50
ROWS_ABOVE_HEADER = 30
CELL_LENGTH = 2000
TERMS = 60  # In one cell's list of skills or equipment.
PLAYERS = 32  # In a team.
WARRIORS = 60  # Heroes, groups and hired swords in a warband.
ASSIGNMENTS = 500
GOLD = 10_000_000
XP = 10_000
