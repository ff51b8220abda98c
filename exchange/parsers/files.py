"""Parse a file's bytes. Its kind is told by its content, never by its name."""

import hashlib
import io
import re
import zipfile
import zlib
from collections.abc import Mapping
from itertools import islice
from pathlib import PurePath

from django.utils.translation import gettext as _

from exchange import limits
from exchange.parsers import battlescribe, cells, fumbbl, grids, matches, naflm, rosters, trees
from exchange.parsers.encodings import decode
from exchange.parsers.headings import SheetKind
from exchange.parsers.parsed_file import ParsedFile, TeamRead, Unreadable
from exchange.parsers.tables import lay_out
from exchange.review import MOST_TOLD, Review
from leagues.games import Game
from leagues.limits import NAME_LENGTH

MOST_MEMBERS = 1000  # Of an archive.
_OLD_EXCEL = bytes.fromhex("d0cf11e0")
_BROKEN_CELL = re.compile(rb'<c r="(\w{2,10})"[^<>]{0,40} t="e"')


def review_of(content: bytes, answers: Mapping[str, str] | None = None) -> Review:
    return Review(answers or {}, hashlib.sha256(content).hexdigest())


def too_large() -> Unreadable:
    return Unreadable(_("The file is larger than %(most)s MB.") % {"most": limits.FILE_SIZE // limits.MEGABYTE})


def read(content: bytes, name: str, review: Review, game: Game | None = None) -> ParsedFile:
    """Parse a file. What is wrong with it goes into the review, and is never raised."""
    parsed = ParsedFile(cells.shown(PurePath(name).stem))
    with review.within_reason():
        try:
            if len(content) > limits.FILE_SIZE:
                raise too_large()
            _fill(parsed, content, review, game)
        except Unreadable as error:
            review.refuse("", error)
    if not parsed and review.is_clear:
        review.refuse("", _("The file holds nothing to import."))
    return parsed


def _fill(parsed: ParsedFile, content: bytes, review: Review, game: Game | None) -> None:
    if content.startswith(b"PK\x03\x04"):
        if (roster := _unzip(content, review)) is None:
            _sheets(parsed, grids.from_workbook(content), review, game)
        else:
            parsed.teams.append(_from_xml(decode(roster, review), review))
    elif content.startswith(_OLD_EXCEL):
        _sheets(parsed, grids.from_workbook(content), review, game)
    elif re.match(r"\s*<[?!a-zA-Z]", text := decode(content, review)) and not re.match(r"\s*<(b|i)>", text):
        parsed.teams.append(_from_xml(text, review))
    elif re.match(r'\s*(\{\s*["}]|\[\s*[\[{])', text):
        parsed.teams.append(_sized(fumbbl.from_json(trees.parse_json(text), review)))
    else:
        _sheets(parsed, grids.from_text(text), review, game)


def _unzip(content: bytes, review: Review) -> bytes | None:
    """Check an archive, and return the roster in it, or None for a workbook."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = [member for member in archive.infolist() if not member.filename.startswith("__MACOSX")]
            if len(members) > MOST_MEMBERS or sum(member.file_size for member in members) > limits.UNZIPPED_SIZE:
                most = {"most": limits.UNZIPPED_SIZE // limits.MEGABYTE, "files": MOST_MEMBERS}
                words = _("Unzipped, the file is larger than %(most)s MB, or holds over %(files)s files.")
                raise Unreadable(words % most)
            # Python unpacks the other methods whole, whatever size the archive claims.
            if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
                raise Unreadable(_("This archive has an unusual compression. Make it again as an ordinary zip."))
            parts = {}
            for member in members:
                with archive.open(member) as part:
                    parts[member.filename] = part.read(member.file_size)
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise Unreadable(_("This archive is damaged, or has a password.")) from None
    if any(b"<!ENTITY" in part for part in parts.values()):
        raise trees.declares_entities()
    if "content.xml" in parts or any(name.startswith("xl/") for name in parts):
        broken = (found[1] for part in parts.values() for found in _BROKEN_CELL.finditer(part))
        for cell in islice(broken, MOST_TOLD):
            review.warn("", _("Cell %(cell)s shows an error, and is read as empty.") % {"cell": cell.decode()})
        return None
    found = [part for name, part in parts.items() if name.lower().endswith(".ros")]
    if len(found) != 1:
        raise Unreadable(_("This archive is neither a workbook nor one BattleScribe roster."))
    return found[0]


def _from_xml(text: str, review: Review) -> TeamRead:
    root = trees.parse_xml(text)
    if root.tag.endswith("}roster") or root.tag == "roster":
        return _sized(battlescribe.from_xml(root, review))
    if root.tag == "team":
        return _sized(fumbbl.from_xml(root, review) if root.find("players") is None else naflm.from_xml(root))
    raise Unreadable(_("This XML is not a team from BattleScribe, FUMBBL or NAFLM."))


def _sized(team: TeamRead) -> TeamRead:
    if len(team.players) > limits.PLAYERS:
        figures = {"team": team.name, "most": limits.PLAYERS}
        raise Unreadable(_("%(team)s has more than %(most)s players.") % figures)
    return team


def _sheets(parsed: ParsedFile, sheets: list[grids.Grid], review: Review, game: Game | None) -> None:
    laid = (lay_out(sheet, parsed.title, review, game, is_alone=len(sheets) == 1) for sheet in sheets)
    tables = [table for table in laid if table]
    if sum(len(table.rows) for table in tables) > limits.ROWS:
        raise grids.too_many_rows()
    readers = {SheetKind.REFEREES: rosters.referees, SheetKind.WARBANDS: rosters.warbands}
    for table in tables:
        if table.sort is not SheetKind.MATCHES:
            readers.get(table.sort, rosters.teams)(table, parsed, review)
    for team in parsed.teams:
        _sized(team)
    of_matches = [table for table in tables if table.sort is SheetKind.MATCHES]
    matches.matches(of_matches, parsed, review)
    title = next((table.title for table in of_matches if table.title.isprintable() and table.title), parsed.title)
    parsed.title = title[:NAME_LENGTH].strip()
