"""A team's and a player's figures, folded from their entries."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.urls import reverse

from ledger.models import Entry
from ledger.registry import SubjectType, register_subject
from teams.models import Player, Team
from teams.rules.casualties import Harm, Result
from teams.rules.editions import Deed

FOUNDED = "team.founded"
EQUIPPED = "team.equipped"
HIRED = "player.hired"
SENT_OFF = "player.sent-off"
BANNED = "player.banned"
INJURED = "player.injured"
MISSED = "player.missed"
PLAYED_WHILE_OUT = "player.played-while-out"
PLAYED_SINCE = "player.played-since"
DEEDS = {deed: f"player.{deed}" for deed in Deed}


@dataclass
class Wounds:
    """The lasting part of a character's injuries."""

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
    return [Harm.from_key(key) for key in entry.data["harms"]]


def puts_out(entry: Entry) -> bool:
    """Whether this entry keeps a player from his next match."""
    return entry.kind == BANNED or (entry.kind == INJURED and any(harm.severity for harm in harms_of(entry)))


@dataclass
class PlayerRecord(Wounds):
    spp: int = 0
    send_offs: int = 0
    learnt: list[str] = field(default_factory=list)
    injured: bool = False
    banned: bool = False
    out_since: datetime | None = None


def tally_player(entries: Sequence[Entry]) -> PlayerRecord:
    record = PlayerRecord()
    for entry in entries:
        record.spp += entry.amount
        if entry.kind == HIRED:
            record.learnt += entry.data["skills"]
        elif entry.kind == SENT_OFF:
            record.send_offs += 1
        elif entry.kind == BANNED:
            record.banned = True
        elif entry.kind == INJURED:
            record.suffer(harms_of(entry))
            record.injured |= puts_out(entry)
        elif entry.kind == MISSED and not record.dead:
            record.injured, record.banned, record.out_since = False, False, None
        if (record.injured or record.banned) and record.out_since is None:
            record.out_since = entry.happened_at
    return record


@dataclass
class TeamRecord:
    treasury: int
    rerolls: int
    fans: int
    apothecary: bool


def tally_team(entries: Sequence[Entry]) -> TeamRecord:
    return TeamRecord(
        treasury=sum(entry.amount for entry in entries),
        rerolls=sum(entry.data.get("rerolls", 0) for entry in entries),
        fans=sum(entry.data.get("fans", 0) for entry in entries),
        apothecary=any(entry.data.get("apothecary") for entry in entries),
    )


def register() -> None:
    register_subject(
        SubjectType(
            key="team",
            model=Team,
            rows=lambda league_id: Team.objects.filter(league=league_id),
            tally=tally_team,
            link=lambda team, slug: reverse("team", args=[slug, team.pk]),
        )
    )
    register_subject(
        SubjectType(
            key="player",
            model=Player,
            rows=lambda league_id: Player.objects.filter(team__league=league_id).select_related("team"),
            tally=tally_player,
            link=lambda player, slug: reverse("player", args=[slug, player.pk]),
        )
    )
