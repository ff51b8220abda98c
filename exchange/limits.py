"""How large an imported file may be. docs/limits.md states each of these."""

from datetime import timedelta

MEGABYTE = 1024 * 1024
FILE_SIZE = 5 * MEGABYTE
UNZIPPED_SIZE = 20 * MEGABYTE

# Files that are not imported yet.
ACCOUNT_QUOTA = 20 * MEGABYTE
SITE_QUOTA = 100 * MEGABYTE
KEPT_FOR = timedelta(days=7)

# XML and JSON. A real team has about 10 levels, 600 elements and 900 attributes.
DEPTH = 50
ELEMENTS = 20_000
ATTRIBUTES = 100_000
VALUE_LENGTH = 50_000
NAMESPACE_LENGTH = 100

# Spreadsheets.
ROWS = 20_000
CELLS = 500_000  # That are not empty.
CHARACTERS = 5_000_000  # In all of a workbook's cells.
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
