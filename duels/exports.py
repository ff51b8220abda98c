from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Annotated, Any

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _
from pydantic import BaseModel

from duels.display.profile import FighterProfile
from duels.models import Fighter, on_clock
from duels.report.filed import PART, read_bout
from duels.rules.bout import System
from duels.rules.martial import sheet as martial
from duels.rules.oeil_noir import sheet as oeil_noir
from duels.terms.ailments import toll_words
from duels.terms.names import ENDINGS, STATS
from leagues.listings import Filters, Heading, Listing, Ref, Term, narrow, side_heading
from leagues.models import Fixture, League, Status
from leagues.reports.sheets import Sheet
from leagues.rules.standings import Outcome


def _figures(league: League) -> dict[str, object]:
    if league.duel_rules.system == System.OEIL_NOIR:
        return {key: key for key in (*oeil_noir.STATS, "AT", "PRD", "EV", "PI", "PR")}
    return {key: STATS[key] for key in (*martial.STATS, "speed", "damage_class", *martial.LEVELS)}


class FighterRow(BaseModel):
    """As he is now. `sheet` is as it is stored, and `lost` is the EV that he lacks, or the level of his wound."""

    id: int
    name: Annotated[str, Heading(_("Fighter"))]
    coach: Annotated[Ref, Heading(_("Coach"))]
    style: Annotated[str, Heading(_("Class or arts"))]
    figures: Annotated[dict[str, int | str], Heading(spread=_figures)]
    arms: Annotated[list[str], Heading(_("Equipment"))]
    sheet: dict[str, Any]
    lost: int
    health: Annotated[str, Heading(_("Health"))]
    ailments: Annotated[list[str], Heading(_("Ailments"))]
    fit_at: Annotated[datetime | None, Heading(_("Fit from"))]
    died_at: Annotated[datetime | None, Heading(_("Death"))]
    bouts: Annotated[int, Heading(_("Bouts"))]
    wins: Annotated[int, Heading(_("Wins"))]


def _fighters(league: League, filters: Filters) -> QuerySet[Fighter]:
    return narrow(Fighter.objects.filter(league=league).select_related("coach"), filters, fighter="pk")


def _fighter_rows(league: League, fighters: Sequence[Fighter]) -> Iterator[FighterRow]:
    for profile in (FighterProfile(fighter, on_clock(league)) for fighter in fighters):
        fighter, career = profile.fighter, profile.career
        fit, died = career.health.fit_at(profile.moment), career.health.died
        yield FighterRow(
            id=fighter.pk,
            name=fighter.name,
            coach=Ref.to(fighter.coach),
            style=profile.style,
            figures={figure.key: figure.value for figure in (*profile.characteristics, *profile.derived)},
            arms=profile.arms,
            sheet=fighter.record["sheet"],
            lost=profile.contender.condition.lost,
            health=profile.health,
            ailments=[f"{harm} ({until})" for harm, until in profile.ailments],
            fit_at=fit.replace(tzinfo=league.zone) if fit and not died else None,
            died_at=died and died.replace(tzinfo=league.zone),
            bouts=profile.bouts,
            wins=career.bouts.get(Outcome.WIN, 0),
        )


class BoutResultRow(BaseModel):
    """A settled bout. `rounds` is null for one fought on paper. Its every step is in its fixture's revision."""

    fixture: int
    played_at: Annotated[datetime, Heading(_("Date"))]
    home: Annotated[Ref, Heading(side_heading(1))]
    away: Annotated[Ref, Heading(side_heading(2))]
    winner: Annotated[Ref | None, Heading(_("Winner"))]
    ending: Annotated[Term, Heading(_("Ending"))]
    rounds: Annotated[int | None, Heading(_("Length"))]
    home_wounds: Annotated[str, Heading(side_heading(1, _("Health")))]
    away_wounds: Annotated[str, Heading(side_heading(2, _("Health")))]


def _bouts(league: League, filters: Filters) -> QuerySet[Fixture]:
    settled = league.fixtures.filter(report__status=Status.SETTLED, report__revision__parts__has_key=PART)
    bouts = narrow(settled.with_details(), filters, fighter="sides__competitor")
    return bouts.order_by("report__revision__played_at", "pk")


def _bout_rows(league: League, fixtures: Sequence[Fixture]) -> Iterator[BoutResultRow]:
    for fixture in fixtures:
        if not fixture.report.revision:
            continue
        sheet = Sheet.of(fixture.report.revision)
        filed = read_bout(sheet)
        sides = list(map(Ref.to, fixture.competitors))
        wounds = [toll_words(filed.setup.contenders[side].sheet, filed.outcome.tolls[side]) for side in (0, 1)]
        yield BoutResultRow(
            fixture=fixture.pk,
            played_at=sheet.played_at,
            home=sides[0],
            away=sides[1],
            winner=next((sides[side] for side in (0, 1) if sheet.outcome(side) is Outcome.WIN), None),
            ending=Term.of(filed.outcome.ending, ENDINGS[filed.outcome.ending]),
            rounds=filed.outcome.rounds if filed.taps else None,
            home_wounds=wounds[0],
            away_wounds=wounds[1],
        )


LISTINGS = [
    Listing("fighters", _("Fighters"), FighterRow, _fighters, _fighter_rows, ["fighter"]),
    Listing("bouts", _("Bouts"), BoutResultRow, _bouts, _bout_rows, ["fighter"]),
]
