"""Work out where a team stands in the sequence that follows a match, and what its coach may still do."""

from dataclasses import dataclass
from typing import Any

from django.utils.functional import cached_property

from leagues.models import Fixture, Settlement
from leagues.reports.between_matches import awaited_match, last_match
from leagues.reports.match import Match, effects_of
from leagues.reports.replays import of_this_playing
from leagues.reports.sheets import Sheet
from leagues.rules.standings import Outcome
from ledger.dice import Source
from ledger.history import histories, history
from ledger.kinds import Kind
from ledger.models import Entry
from teams.entries import kinds, totals
from teams.entries.closings import closing_of, risks_mistakes
from teams.models import Player, Team
from teams.queries import players_of, since_last_match
from teams.report import sheet as part
from teams.report.culprits import Culprits, casualties_of, is_an_opponents
from teams.report.guest_injuries import guest_deaths
from teams.rules.advancements import must_advance, ways
from teams.rules.aftermath import (
    can_be_infected,
    can_be_raised,
    hates_already,
    infected_positions,
    may_breed_hatred,
    risen_positions,
)
from teams.rules.editions import Stat
from teams.rules.events import Happening, MatchSheet
from teams.rules.medics import Treatment
from teams.rules.rosters import Position
from teams.settlement.players import decisions, injuries
from teams.settlement.treatments import PlayerInjury, calls_among, open_calls


def journeyman_price(player: Player) -> int:
    return player.position.cost if player.team.edition.journeyman_at_base_price else player.value


def _strength(player: Player) -> int:
    return next(characteristic.value for characteristic in player.characteristics if characteristic.stat is Stat.ST)


def _is_the_servers(entry: Entry, question: str) -> bool:
    return any((throw.question, throw.source) == (question, Source.SERVER) for throw in entry.throws)


@dataclass
class TeamAftermath:
    fixture: Fixture
    team: Team
    settlement: Settlement

    @property
    def side(self) -> int:
        return [competitor.pk for competitor in self.fixture.competitors].index(self.team.pk)

    @cached_property
    def sheet(self) -> MatchSheet:
        return part.read(Sheet.of(self.settlement.revision))

    @cached_property
    def players(self) -> dict[int, Player]:
        return players_of(self.fixture)

    @cached_property
    def is_last(self) -> bool:
        return last_match(self.team) == self.settlement

    @cached_property
    def awaited(self) -> Fixture | None:
        return awaited_match(self.team)

    @property
    def is_current(self) -> bool:
        return self.is_last and not self.awaited

    @cached_property
    def closing(self) -> Entry | None:
        return closing_of(self.team, self.settlement)

    @property
    def risks_mistakes(self) -> bool:
        return risks_mistakes(self.team, self.settlement)

    @cached_property
    def effects(self) -> list[Entry]:
        own = {("player", pk) for pk, player in self.players.items() if player.team_id == self.team.pk}
        own.add(("team", self.team.pk))
        return [entry for entry in effects_of(self.fixture) if (entry.subject_type, entry.subject_id) in own]

    @cached_property
    def _history(self) -> list[Entry]:
        return history(self.team)

    def _decided(self, kind: Kind[Any]) -> list[Entry]:
        own = [entry for entry in self._history if entry.kind == kind and kind.read(entry).fixture == self.fixture.pk]
        return of_this_playing(self.fixture, own)

    @cached_property
    def _match(self) -> Match:
        return Match(self.fixture, Sheet.of(self.settlement.revision), may_roll=False, place=self.settlement.place)

    @cached_property
    def _hurts(self) -> list[PlayerInjury]:
        return [hurt for hurt in injuries(self._match) if hurt.entry.kind == kinds.INJURED]

    def _hurts_of(self, side: int) -> list[PlayerInjury]:
        return [hurt for hurt in self._hurts if self.sheet.events[hurt.index].side == side]

    def victim(self, hurt: PlayerInjury) -> Player:
        return self.players[hurt.entry.subject_id]

    @cached_property
    def hatred_rolls(self) -> list[Entry]:
        hurt = histories({self.victim(hurt) for hurt in self._hurts_of(self.side)})
        rolls = (entry for entries in hurt.values() for entry in entries if entry.kind == kinds.HATRED)
        return [entry for entry in rolls if kinds.HATRED.read(entry).fixture == self.fixture.pk]

    @property
    def developments(self) -> list[Entry]:
        """List its signings and advancements since the match, if it has played no other."""
        wanted = (kinds.SIGNED, kinds.ROLLED, kinds.ADVANCED)
        return [entry for entry in since_last_match(self.team) if entry.kind in wanted] if self.is_last else []

    @property
    def treatable(self) -> list[tuple[PlayerInjury, Treatment]]:
        """List what the team's unused medics can do for the injuries that the server rolled."""
        if self.closing or not (hurts := self._hurts_of(self.side)):
            return []
        hated = {entry.subject_id for entry in self.hatred_rolls}
        hurts = [hurt for hurt in hurts if hurt.entry.subject_id not in hated]
        return open_calls(self._match, self.side, hurts, calls_among(self._match.once(decisions)))

    @cached_property
    def _culprits(self) -> Culprits:
        return Culprits(self.sheet)

    @property
    def grudges(self) -> dict[Player, set[str]]:
        """Map those who have yet to roll for Hatred to the keywords that they may pick."""
        rolled = {entry.subject_id for entry in self.hatred_rolls}
        found: dict[Player, set[str]] = {}
        for hurt in self._hurts_of(self.side):
            player = self.victim(hurt)
            is_wronged = any(may_breed_hatred(self.team.edition, harm) for harm in totals.harms_of(hurt.entry))
            if is_wronged and player.on_books and player.pk not in rolled:
                for keyword in self._culprits.keywords(self.sheet.events[hurt.index]):
                    if not hates_already(self.team.catalogue, player.position, player.hatreds, keyword):
                        found.setdefault(player, set()).add(keyword)
        return found

    def culprits_of(self, player: Player) -> list[int | None]:
        return [event.culprit for event in casualties_of(self.sheet, player.pk) if is_an_opponents(event)]

    def _unclaimed(self, how: str, *, once: bool) -> dict[Player, Happening]:
        """Map the dead opponents who may still bring the team a player in this way to what killed them."""
        signings = [kinds.SIGNED.read(entry) for entry in self._decided(kinds.SIGNED)]
        if once and any(signing.how == how for signing in signings):
            return {}
        claimed = {signing.corpse for signing in signings}
        fatal = (hurt for hurt in self._hurts if totals.kills(hurt.entry))
        deaths = {hurt.entry.subject_id: self.sheet.events[hurt.index] for hurt in fatal} | guest_deaths(self.sheet)
        return {
            self.players[pk]: event for pk, event in deaths.items() if event.side != self.side and pk not in claimed
        }

    @property
    def risen_positions(self) -> list[Position]:
        return risen_positions(self.team.edition, self.team.roster)

    @property
    def corpses(self) -> list[Player]:
        """List the dead opponents of whom one may be raised."""
        dead = self._unclaimed("raised", once=True) if self.risen_positions else {}
        return [player for player in dead if can_be_raised(self.team.edition, _strength(player), player.skill_keys)]

    @property
    def infected_positions(self) -> list[Position]:
        return infected_positions(self.team.edition, self.team.roster)

    @property
    def infected(self) -> list[Player]:
        """List the opponents whose death by Nurgle's Rot or Plague Ridden may bring the team a player."""
        edition = self.team.edition
        deaths = self._unclaimed("infected", once=edition.plague.once) if self.infected_positions else {}
        dead = (player for player, event in deaths.items() if self._culprits.infects(event))
        return [one for one in dead if can_be_infected(edition, one.position, _strength(one), one.skill_keys)]

    @property
    def may_reroll(self) -> bool:
        """A winner may roll the server's D6 of winnings again, before he spends them."""
        since = (entry for entry in self._history if entry.position > (self.settlement.place or 0))
        has_spent = any(entry.amount < 0 and not entry.revision_id for entry in since)
        return (
            Sheet.of(self.settlement.revision).outcome(self.side) is Outcome.WIN
            and any(entry.kind == kinds.WINNINGS and _is_the_servers(entry, "winnings") for entry in self.effects)
            and not (self.closing or has_spent or self._decided(kinds.REROLLED))
        )

    @property
    def _fielded(self) -> list[Player]:
        return [self.players[shirt.player] for shirt in self.sheet.lineups[self.side].playing]

    @property
    def journeymen(self) -> list[Player]:
        living = (player for player in self._fielded if player.is_journeyman and not player.dead)
        return [player for player in living if player.fixture_id == self.fixture.pk]

    @property
    def learners(self) -> list[Player]:
        own = [player for player in self.players.values() if player.team_id == self.team.pk and player.on_books]
        return [player for player in own + self.journeymen if ways(player.learner)]

    @property
    def overdue(self) -> list[Player]:
        return [player for player in self.learners if player.hired and owes_advancement(player)]


def owes_advancement(player: Player) -> bool:
    return must_advance(player.learner) or player.rolled.get("way") in ways(player.learner)


def aftermath(fixture: Fixture, team: Team) -> TeamAftermath | None:
    """Return None unless the match is settled, with this team's players in it."""
    done = Settlement.objects.played().filter(revision__fixture=fixture, state=Settlement.State.DONE)
    settlement = done.select_related("revision").first()
    if settlement is None or team.pk not in [competitor.pk for competitor in fixture.competitors]:
        return None
    found = TeamAftermath(fixture, team, settlement)
    return found if found.sheet.lineups else None
