"""Bring a later match's line-ups up to date, after a change to what came before it."""

from collections.abc import Callable, Collection
from copy import copy
from dataclasses import asdict, fields, replace
from typing import Any, TypeVar

from leagues.conflicts.outlook import owner
from leagues.reports.later import LaterMatch
from leagues.reports.sheets import Sheet
from ledger.models import Entry
from ledger.past import Pasts, Subject, before_place
from teams.entries import kinds
from teams.entries.closings import is_forgotten_roll
from teams.entries.totals import PlayerRecord
from teams.models import Player, Team
from teams.queries import rules_of
from teams.report import sheet as part
from teams.rules.building import Staff
from teams.rules.events import Lineup, MatchSheet, PlayerCard, Shirt
from teams.rules.inducements import allowances
from teams.rules.losses import SPIRAL_FROM, SPIRALLING
from teams.rules.values import Asset, current_value

Figures = TypeVar("Figures", Staff, PlayerCard)
Keep = Callable[[Entry], bool]


def owners(subjects: Collection[Subject]) -> set[str]:
    teams = {pk for subject_type, pk in subjects if subject_type == "team"}
    if players := [pk for subject_type, pk in subjects if subject_type == "player"]:
        teams.update(Player.objects.filter(pk__in=players).values_list("team", flat=True))
    return {owner(Team(pk=pk)) for pk in teams}


def restate(later: LaterMatch, pasts: Pasts) -> Sheet:
    """Who played, and what was bought, are facts. The figures beside them were only copied from the rosters."""
    filed = part.read(later.sheet)
    if not (filed.lineups and filed.lineups[0].staff):
        return later.sheet
    changed = [pk for subject_type, pk in pasts.subjects if subject_type == "player"]
    pasts.after.load("player", changed)
    players = pasts.once(("players", len(changed)), lambda: list(Player.objects.filter(pk__in=changed)))
    lineups = tuple(
        _lineup(later, lineup, team.pk, [player for player in players if player.team_id == team.pk], pasts)
        for team, lineup in zip(later.fixture.competitors, filed.lineups, strict=True)
    )
    if lineups == filed.lineups:
        return later.sheet
    restated = replace(later.sheet, parts=dict(later.sheet.parts))
    part.write(restated, replace(filed, lineups=_paid_again(filed, lineups)))
    return restated


def _seen_at_filing(later: LaterMatch, history: list[Entry]) -> Keep:
    """A line-up has the roster of its day, even if filed late, and without a roll that its own settlement made."""
    earlier = list(filter(before_place(later.place), history))
    played_at = later.sheet.played_at
    overtaken = next((entry.position for entry in earlier if entry.step and entry.happened_at > played_at), None)
    unseen = earlier[-1] if later.place and earlier and is_forgotten_roll(earlier[-1]) else None
    by_place, by_day = before_place(later.place), before_place(overtaken or later.place)

    def keep(entry: Entry) -> bool:
        if entry.step:
            return by_place(entry) and entry.happened_at <= played_at
        return by_day(entry) and entry is not unseen

    return keep


def _updated(filed: Figures, before: Any, after: Any) -> Figures:
    """Take the figures that differ between two records. The others stay as filed."""
    names = (field.name for field in fields(filed) if hasattr(after, field.name) and field.name != "hired")
    differing = {name: getattr(after, name) for name in names if getattr(before, name) != getattr(after, name)}
    return replace(filed, **{name: _as_filed(value) for name, value in differing.items()})


def _as_filed(value: Any) -> Any:
    if isinstance(value, list):
        return tuple(map(_as_filed, value))
    return int(value) if isinstance(value, bool) else value


def _lineup(later: LaterMatch, filed: Lineup, team: int, players: list[Player], pasts: Pasts) -> Lineup:
    subject = "team", team
    if not (players or pasts.differ(subject)) or filed.staff is None:
        return filed
    seen = [_seen_at_filing(later, past.entries(subject)) for past in (pasts.before, pasts.after)]

    def records(about: Subject) -> tuple[Any, Any]:
        return pasts.before.figures(about, seen[0]), pasts.after.figures(about, seen[1])

    lineup = filed
    if pasts.differ(subject):
        before, after = records(subject)
        treasury = filed.treasury if before.treasury == after.treasury else after.treasury
        lineup = replace(lineup, staff=_updated(filed.staff, before, after), treasury=treasury)
    for player in players:
        lineup = _with_player(lineup, player, *records(("player", player.pk)))
    if (filed.staff, filed.playing) != (lineup.staff, lineup.playing):
        row = copy(pasts.once(subject, lambda: Team.objects.get(pk=team)))
        row.rules_of = rules_of(part.read(later.sheet))
        lineup = replace(lineup, value=filed.value + _value(row, lineup) - _value(row, filed))
    return lineup


def _is_listed(record: PlayerRecord) -> bool:
    return record.hired and not (record.dead or record.left or record.retired)


def _with_player(lineup: Lineup, player: Player, before: PlayerRecord, after: PlayerRecord) -> Lineup:
    """One who is back on the books did not play, so he joins the absent. One who is gone leaves them."""

    def updated(shirt: Shirt) -> Shirt:
        card = shirt.card if shirt.player == player.pk else None
        return replace(shirt, card=_updated(card, before, after)) if card else shirt

    if before == after:
        return lineup
    playing, absent = tuple(map(updated, lineup.playing)), tuple(map(updated, lineup.absent))
    if _is_listed(before) and not _is_listed(after):
        absent = tuple(shirt for shirt in absent if shirt.player != player.pk)
    elif _is_listed(after) and not _is_listed(before) and all(shirt.player != player.pk for shirt in lineup.books):
        card = Player(position_key=player.position_key, **asdict(after)).card
        absent = tuple(sorted([*absent, replace(player.shirt, card=card)], key=lambda shirt: shirt.number))
    return replace(lineup, playing=playing, absent=absent)


def _value(team: Team, lineup: Lineup) -> int:
    cards = (shirt.card for shirt in lineup.playing if shirt.card and shirt.card.position_key)
    assets = [Asset(team.roster.positions[card.position_key], card.added_value, True, not card.hired) for card in cards]
    return current_value(team.edition, team.roster, lineup.staff or team.staff, assets)


def _paid_again(filed: MatchSheet, lineups: tuple[Lineup, ...]) -> tuple[Lineup, ...]:
    """The gap in value and the treasury decide how much of its inducements a team pays for itself."""
    allowed = allowances(filed.rules, [lineup.wallet for lineup in lineups])
    return tuple(
        replace(lineup, paid=allowance.paid(lineup.wallet.spent))
        for lineup, allowance in zip(lineups, allowed, strict=True)
    )


def _read_by_steps(sheet: MatchSheet, lineup: Lineup) -> tuple[object, ...]:
    spirals = sheet.rules.losses == SPIRALLING and lineup.value >= SPIRAL_FROM
    shirts = [(shirt.player, sheet.concession and shirt.card) for shirt in lineup.books]
    return lineup.staff and lineup.staff.fans, lineup.paid, spirals and lineup.value, shirts


def bears(later: LaterMatch, restated: Sheet, pasts: Pasts) -> bool:
    """Gold and SPP differ for ever after, and a match seldom reads them."""
    old, new = part.read(later.sheet), part.read(restated)
    read = [[_read_by_steps(sheet, lineup) for lineup in sheet.lineups] for sheet in (old, new)]
    if read[0] != read[1] or any(spirals for _fans, _paid, spirals, _shirts in read[1]):
        return True
    earlier = before_place(later.place)
    players = (("player", shirt.player) for lineup in new.lineups for shirt in lineup.books)
    records = (
        pasts.figures(player, lambda entry: entry.kind not in kinds.ONLY_SPP and earlier(entry))
        for player in players
        if pasts.differ(player)
    )
    return any(before != after for before, after in records)
