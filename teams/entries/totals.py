"""Fold a team's and a player's figures from their entries."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from leagues.utils.addresses import address
from ledger.models import Entry
from ledger.registry import SubjectType, register_subject
from teams.entries import kinds
from teams.models import Player, Team
from teams.rules.casualties import Harm, Result
from teams.rules.editions import Stat

_ALWAYS = datetime(1970, 1, 1, tzinfo=UTC)


@dataclass
class Wounds:
    """Holds the lasting part of a player's or a referee's injuries."""

    niggling: int = 0
    changes: list[list[Any]] = field(default_factory=list)
    dead: bool = False

    def suffer(self, harms: Iterable[Harm]) -> None:
        for harm in harms:
            self.niggling += harm.result is Result.NIGGLING
            self.dead |= harm.result is Result.DEAD
            if harm.loses:
                self.changes.append([harm.loses.value, -1])


def harms_of(entry: Entry) -> list[Harm]:
    """Read a player's or a referee's injury."""
    return [Harm.from_key(key) for key in kinds.INJURED.read(entry).harms]


def kills(entry: Entry) -> bool:
    return entry.kind == kinds.INJURED and Result.DEAD in kinds.INJURED.read(entry).harms


def puts_out(entry: Entry) -> bool:
    """Tell whether this entry keeps a player from his next match."""
    is_hurt = entry.kind == kinds.INJURED and any(harm.severity for harm in harms_of(entry))
    return is_hurt or entry.kind == kinds.BANNED


@dataclass
class PlayerRecord(Wounds):
    hired: bool = False
    captain: bool = False
    left: str = ""
    retired: bool = False
    spp: int = 0
    send_offs: int = 0
    advances: int = 0
    added_value: int = 0
    learnt: list[str] = field(default_factory=list)
    improved: list[str] = field(default_factory=list)
    hatreds: list[str] = field(default_factory=list)
    rolled: dict[str, Any] = field(default_factory=dict)
    injured: bool = False
    banned: bool = False
    out_since: datetime | None = None


class _Absences:
    """Any match sat out after an injury serves it, in whatever order the two were reported."""

    def __init__(self) -> None:
        self.owed: list[tuple[str, datetime]] = []
        self.served: list[datetime] = []

    def owe(self, why: str, since: datetime) -> None:
        if why == "dead" or not any(since < when for when in self.served):
            self.owed.append((why, since))

    def serve(self, when: datetime) -> None:
        self.served.append(when)
        self.owed = [(why, since) for why, since in self.owed if why == "dead" or when < since]

    def clear(self, *whys: str) -> None:
        self.owed = [(why, since) for why, since in self.owed if why not in whys]


def tally_player(entries: Sequence[Entry]) -> PlayerRecord:
    record = PlayerRecord()
    absences = _Absences()
    for entry in entries:
        record.spp += entry.amount
        if entry.revision_id or entry.step:
            _play(record, absences, entry)
        elif entry.kind == kinds.ADJUSTED:
            _adjust(record, absences, kinds.ADJUSTED.read(entry))
        else:
            _develop(record, absences, entry)
    owed = {why for why, _since in absences.owed}
    record.injured, record.banned = bool(owed & {"injured", "dead"}), "banned" in owed
    record.out_since = min((since for _why, since in absences.owed), default=None)
    if record.rolled and kinds.AdvancementRoll(**record.rolled).nth != record.advances + 1:
        record.rolled = {}
    return record


def _play(record: PlayerRecord, absences: _Absences, entry: Entry) -> None:
    if entry.kind == kinds.SENT_OFF:
        record.send_offs += 1
    elif entry.kind == kinds.BANNED:
        absences.owe("banned", entry.happened_at)
    elif entry.kind == kinds.INJURED:
        record.suffer(harms_of(entry))
        if puts_out(entry):
            absences.owe("dead" if kills(entry) else "injured", entry.happened_at)
    elif entry.kind == kinds.MISSED:
        absences.serve(entry.happened_at)
    elif entry.kind == kinds.LOYALTY and kinds.LOYALTY.read(entry).leaves:
        record.left = kinds.WALKED_OUT


def _develop(record: PlayerRecord, absences: _Absences, entry: Entry) -> None:
    if entry.kind == kinds.HIRED:
        skills = kinds.HIRED.read(entry).skills
        record.hired = True
        record.captain = bool(skills)
        record.learnt += skills
    elif entry.kind == kinds.MADE_CAPTAIN:
        record.captain = True
        record.learnt += [skill for skill in kinds.MADE_CAPTAIN.read(entry).skills if skill not in record.learnt]
    elif entry.kind == kinds.IMPORTED:
        _open(record, absences, kinds.IMPORTED.read(entry))
    elif entry.kind == kinds.LEFT:
        record.left = kinds.LEFT.read(entry).why
    elif entry.kind == kinds.RETIRED:
        record.retired = True
    elif entry.kind == kinds.ROLLED and (roll := kinds.ROLLED.read(entry)).nth == record.advances + 1:
        record.rolled = roll.as_data()
    elif entry.kind == kinds.ADVANCED:
        taken = kinds.ADVANCED.read(entry)
        record.advances += 1
        record.added_value += taken.value
        if taken.gain in Stat.__members__:
            record.improved.append(taken.gain)
            record.changes.append([taken.gain, 1])
        else:
            record.learnt.append(taken.gain)
    elif entry.kind == kinds.HATRED and (hatred := kinds.HATRED.read(entry)).hates:
        record.hatreds.append(hatred.keyword)
    elif entry.kind == kinds.RESTED:
        record.retired = False
        absences.clear("injured", "banned")
    elif entry.kind == kinds.HEALING and (healing := kinds.HEALING.read(entry)).heals:
        _heal(record, healing)


def _open(record: PlayerRecord, absences: _Absences, opening: kinds.PlayerOpening) -> None:
    for figure in ("retired", "advances", "added_value", "niggling", "send_offs"):
        setattr(record, figure, getattr(opening, figure))
    for figure in ("learnt", "improved", "hatreds"):
        getattr(record, figure).extend(getattr(opening, figure))
    record.changes += map(list, opening.changes)
    absences.owed += [(why, _ALWAYS) for why in ("injured", "banned") if getattr(opening, why)]


def _heal(record: PlayerRecord, healing: kinds.HealingRoll) -> None:
    """A correction may since have taken away what is healed here."""
    if healing.ill == "niggling":
        record.niggling = max(record.niggling - 1, 0)
    elif healing.ill == "hatred" and healing.of in record.hatreds:
        record.hatreds.remove(healing.of)
    elif healing.ill == "stat" and [healing.of, -1] in record.changes:
        record.changes.remove([healing.of, -1])
        record.niggling += healing.leaves_niggling


def _adjust(record: PlayerRecord, absences: _Absences, change: kinds.PlayerAdjustment) -> None:
    figure, before, after = change.figure, change.before, change.after
    if figure in ("niggling", "send_offs", "advances", "added_value"):
        setattr(record, figure, max(getattr(record, figure) + after - before, 0))
    elif figure in Stat.__members__ and not after:  # He has no PA again.
        record.changes = [change for change in record.changes if change[0] != figure]
    elif figure in Stat.__members__:
        record.changes += [[figure, 1 if change.steps > 0 else -1] for _step in range(abs(change.steps))]
    elif figure in ("learnt", "hatreds"):
        setattr(record, figure, [key for key in getattr(record, figure) if key != before] + ([after] if after else []))
    elif figure == "left":
        record.left = kinds.REMOVED if after else ""
    elif figure == "retired":
        record.retired = after
    elif figure in ("injured", "banned", "dead"):
        absences.clear(figure)
        if after:
            absences.owed.append((figure, _ALWAYS))
        record.dead = after if figure == "dead" else record.dead


@dataclass
class TeamRecord:
    treasury: int = 0
    rerolls: int = 0
    fans: int = 0
    apothecary: int = 0
    assistants: int = 0
    cheerleaders: int = 0
    to_heal: bool = False
    to_redraft: bool = False
    affiliation: str = ""


def tally_team(entries: Sequence[Entry]) -> TeamRecord:
    record = TeamRecord()
    for entry in entries:
        record.treasury += entry.amount
        for figure, step in kinds.STAFFED.read(entry).changes.items():  # Entries of several kinds have them.
            setattr(record, figure, max(getattr(record, figure) + step, 0))
        if entry.kind == kinds.FANS:  # A correction of an earlier match may have moved them to a limit.
            fewest, most = kinds.FANS.read(entry).within
            record.fans = min(max(record.fans, fewest), most)
        elif entry.kind == kinds.BREAK_OPENED:
            record.to_heal = True
            record.to_redraft = kinds.BREAK_OPENED.read(entry).redraft
        elif entry.kind == kinds.AFFILIATED:
            record.affiliation = kinds.AFFILIATED.read(entry).key
        record.to_heal &= entry.kind not in (kinds.TEAM_RESTED, kinds.BREAK_WITHDRAWN)
        record.to_redraft &= entry.kind not in (kinds.REDRAFTED, kinds.BREAK_WITHDRAWN)
    record.apothecary = bool(record.apothecary)
    return record


def register() -> None:
    register_subject(
        SubjectType(
            key="team",
            model=Team,
            rows=lambda league_id: Team.objects.filter(league=league_id),
            tally=tally_team,
            link=lambda team, slug: address("team", slug, team.pk),
            total="treasury",
            summed=kinds.ONLY_GOLD,
        )
    )
    register_subject(
        SubjectType(
            key="player",
            model=Player,
            rows=lambda league_id: Player.objects.filter(team__league=league_id).select_related("team"),
            tally=tally_player,
            link=lambda player, slug: address("player", slug, player.pk),
            total="spp",
            summed=kinds.ONLY_SPP,
            name=lambda player, page: str(player.label if page == player.team else player),
        )
    )
