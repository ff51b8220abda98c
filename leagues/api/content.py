"""A league's own content as a file, and all that the league offers."""

from django.http import HttpRequest, HttpResponse
from ninja import Router
from pydantic import BaseModel, Field

from leagues.access import Need
from leagues.api.gate import in_league
from leagues.content import files
from leagues.rules.content import RETIRED, Row, Tables, by_place, by_table
from leagues.services import content
from leagues.views.content import load_keeper
from leagues.views.content_files import file_response

router = Router(tags=["content"])

TOML = {"content": {"application/toml": {"schema": {"type": "string"}}}}


class ContentCatalogue(BaseModel):
    edition: str
    version: str = Field(description="It changes with the league's own content, and is empty while there is none.")
    tables: Tables = Field(description="By table, then by key, as in the file.")


class ContentRowChange(BaseModel):
    row: str = Field(description="Such as rosters.human.positions.ogre.")
    old: Row | None = Field(description="The fields that differ. Null for a row that is added.")
    new: Row | None = Field(description="Null for a row that is deleted.")


class ContentOutcome(BaseModel):
    changes: list[ContentRowChange]
    warnings: list[str]


@router.get("leagues/{slug}/catalogue", response=ContentCatalogue, url_name="catalogue")
def get_catalogue(request: HttpRequest, slug: str) -> ContentCatalogue:
    """The book with the league's own content laid over it. What is banned or retired is left out."""
    with in_league(request, slug, Need.READ) as actor:
        keeper = load_keeper(actor)
        rows = by_place(keeper.content.tables)
        offered = {place: row for place, row in rows.items() if not (row.get(RETIRED) or rows[place[:2]].get(RETIRED))}
        return ContentCatalogue(edition=keeper.book.key, version=actor.league.content_version, tables=by_table(offered))


@router.get("leagues/{slug}/content", url_name="content", openapi_extra={"responses": {200: TOML}})
def get_content(request: HttpRequest, slug: str) -> HttpResponse:
    """What the league has added, changed or banned, as a TOML file."""
    with in_league(request, slug, Need.READ) as actor:
        return file_response(load_keeper(actor))


@router.put("leagues/{slug}/content", response=ContentOutcome, url_name="content", openapi_extra={"requestBody": TOML})
def put_content(request: HttpRequest, slug: str, preview: bool = False) -> ContentOutcome:
    """As a commissioner, replace all of it with the file that is the body. With `preview`, nothing is saved."""
    with in_league(request, slug, Need.COMMISSION) as actor:
        keeper = load_keeper(actor)
        rows = files.read(keeper.book, request.body)
        proposal = content.propose(keeper, rows) if preview else content.save(actor, lambda stored: rows)
        changes = [ContentRowChange(row=".".join(one.place), old=one.old, new=one.new) for one in proposal.changes]
        return ContentOutcome(changes=changes, warnings=proposal.warnings)
