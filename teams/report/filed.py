"""Show the match as a filed report tells it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from leagues.models import Fixture
from leagues.reports.match import occasion
from leagues.reports.replays import replay_number
from leagues.reports.sheets import Sheet
from leagues.utils.formatting import gold, say
from ledger.dice import Source, Throw
from ledger.models import Roll
from teams.models import Player
from teams.report import sheet as part
from teams.report.guest_injuries import guest_deaths
from teams.report.squads import Squad, filed_squads
from teams.report.treatments import as_used, injury_rolls
from teams.rules.concessions import awarded, mvps
from teams.rules.events import Act, Given, Happening, MatchSheet, touchdowns
from teams.rules.mvp import MvpPick
from teams.terms import ROLES


def show(fixture: Fixture, sheet: Sheet) -> str:
    filed = part.read(sheet)
    if not filed.lineups:
        return ""
    shirts = part.fielded(filed)
    squads = filed_squads(fixture, filed)
    rolls = list(fixture.rolls.order_by("pk"))
    events = as_used(filed.rules, filed.events, injury_rolls(fixture, rolls, sheet.replay))
    context = {
        "events": [part.tell(event, fixture, shirts, filed.mvp) for event in events],
        "guest_deaths": list(guest_deaths(filed).values()),
        "concession": _concession(fixture, filed),
        "squads": squads,
        "without_mvp": [squad.team for squad in squads if _lacks_mvp(filed, squad.side)],
        "unawarded": _unawarded(filed),
        "has_cards": filed.lineups[0].staff is not None,
        "dropped": dropped(fixture, rolls, filed.events, squads, sheet.replay),
        "league": fixture.league,
    }
    return render_to_string("teams/report/filed.html", context)


def _lacks_mvp(filed: MatchSheet, side: int) -> bool:
    is_due = filed.mvp is not MvpPick.RANDOM and mvps(filed.rules, filed.concession, side) > 0
    return is_due and filed.terms.mvp and all(event.side != side for event in filed.of(Act.MVP))


def _unawarded(filed: MatchSheet) -> int:
    edition = filed.rules
    scored = touchdowns(filed.events)
    return sum(awarded(edition, scored, filed.concession, side) for side in (0, 1)) - len(filed.of(Act.AWARDED))


def dropped(
    fixture: Fixture,
    rolls: Iterable[Roll],
    events: Iterable[Happening],
    squads: Iterable[Squad],
    replay: int | None = None,
) -> list[tuple[Player, list[Throw]]]:
    """List the injuries that the server has rolled, although the report does not have them."""
    rolled = defaultdict(list)
    for roll in (roll for roll in rolls if "/injury:" in roll.occasion):
        rolled[roll.occasion].append(Throw(roll.question, roll.die, roll.value, Source.SERVER, roll.pk))
    victims = [event.player for event in events if event.act is Act.CASUALTY]
    players = (player for squad in squads for player in squad.playing) if rolled else ()
    replay = replay_number(fixture) if replay is None else replay
    asked = ((player, occasion(fixture, player, "injury", victims.count(player.pk) + 1, replay)) for player in players)
    return [(player, rolled[key]) for player, key in asked if key in rolled]


def _concession(fixture: Fixture, filed: MatchSheet) -> str:
    if filed.concession is None:
        return ""
    words = _("%(team)s conceded, with no penalty.") if filed.concession.excused else _("%(team)s conceded.")
    return words % {"team": fixture.competitors[filed.concession.side]}


def facts(fixture: Fixture, sheet: Sheet) -> list[str]:
    filed = part.read(sheet)
    return [*filter(None, [_concession(fixture, filed)]), *_lineups(fixture, filed), *_events(fixture, filed)]


def _lineups(fixture: Fixture, filed: MatchSheet) -> Iterator[str]:
    for squad in filed_squads(fixture, filed) if filed.lineups else ():
        lines = [
            _("%(player)s is in the line-up") % {"player": player.shirt} for player in squad.playing if player.hired
        ]
        lines += [f"{_('Journeyman')} {player.shirt}, {say(player.position.name)}" for player in squad.journeymen]
        lines += [
            ", ".join([f"{ROLES[bought.first.role]} · {bought.name}", gold(bought.price), *bought.remarks])
            for bought in squad.purchases
        ]
        lines += [f"{_('Prayer to Nuffle')} · {say(prayer.name)}" for prayer in squad.prayer_list]
        if squad.petty_cash:
            lines.append(_("Petty cash: %(gold)s") % {"gold": gold(squad.petty_cash)})
        yield from (f"{squad.team} · {line}" for line in lines)


def _events(fixture: Fixture, filed: MatchSheet) -> Iterator[str]:
    shirts = part.fielded(filed)
    for event in filed.events:
        told = part.tell(event, fixture, shirts, filed.mvp)
        given = event.injury
        injury = part.given_words(given, filed.rules) if given != Given() else ""
        yield " · ".join(filter(None, [str(told.team), told.label, told.who, told.detail, injury]))
