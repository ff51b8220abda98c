"""Keep count of a team's medics through a match, and say why one cannot be used."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from leagues.models import Fixture
from leagues.reports.replays import dice_prefix
from ledger.models import Roll
from teams.models import Player
from teams.rules.casualties import rolls_twice
from teams.rules.editions import Edition, Patient
from teams.rules.events import Act, Given, Happening, HireRole
from teams.rules.medics import DIE_OF, Medic, Need, Treatment, can_meet, has_room, used, with_treatments

BADGES = {
    Treatment.APOTHECARY: gettext_lazy("Apothecary"),
    Treatment.REGENERATION: gettext_lazy("Regeneration, rolled again"),
}
PATIENTS = {
    Patient.REGULAR: pgettext_lazy("patient", "a player of the roster"),
    Patient.JOURNEYMAN: pgettext_lazy("patient", "a journeyman"),
    Patient.MERCENARY: pgettext_lazy("patient", "a mercenary"),
    Patient.STAR: pgettext_lazy("patient", "a star player"),
}


class Case(NamedTuple):
    """Names one of a player's casualties in a match."""

    player: int
    nth: int


class Use(NamedTuple):
    case: Case
    treatment: Treatment


InjuryRolls = Mapping[Case, Mapping[str, int]]


def injury_rolls(fixture: Fixture, rolls: Iterable[Roll], replay: int | None = None) -> InjuryRolls:
    """Sort the server's dice for the players' injuries, in one playing of a fixture."""
    found: dict[Case, dict[str, int]] = defaultdict(dict)
    if rolls := [roll for roll in rolls if "/injury:" in roll.occasion]:
        occasion = re.compile(re.escape(dice_prefix(fixture, replay)) + r"player:(\d+)/injury:(\d+)")
        for roll in rolls:
            if named := occasion.fullmatch(roll.occasion):
                found[Case(int(named[1]), int(named[2]))][roll.question] = roll.value
    return dict(found)


def cases(events: Iterable[Happening]) -> Iterator[tuple[Case | None, Happening]]:
    """Pair each event with its case, if it is a known player's casualty."""
    times = Counter[int]()
    for event in events:
        if event.act is Act.CASUALTY and event.player:
            times[event.player] += 1
            yield Case(event.player, times[event.player]), event
        else:
            yield None, event


def as_used(edition: Edition, events: Iterable[Happening], rolls: InjuryRolls) -> Iterator[Happening]:
    """Take off the events any treatment that the dice have made needless."""
    for case, event in cases(events):
        treatments = used(edition, event.injury, rolls.get(case, {})) if case else []
        yield replace(event, injury=with_treatments(event.injury, treatments))


def patient_of(player: Player) -> Patient:
    if player.has_career:
        return Patient.JOURNEYMAN if player.is_journeyman else Patient.REGULAR
    return Patient.STAR if player.role == HireRole.STAR else Patient.MERCENARY


def may_regenerate(player: Player) -> bool:
    """The skills of a star or a mercenary whose name was only typed are unknown."""
    return player.victim.regeneration or not player.has_profile


@dataclass(frozen=True)
class Ward:
    """Holds one team's medics and players. While it `binds`, a medic for whom the server has rolled is spent."""

    edition: Edition
    medics: Sequence[Medic]
    players: Mapping[int, Player]
    rolls: InjuryRolls
    binds: bool = True

    def uses(self, case: Case, given: Given) -> list[Use]:
        return [Use(case, treatment) for treatment in used(self.edition, given, self.rolls.get(case, {}))]

    def uses_in(self, events: Iterable[Happening]) -> list[Use]:
        own = ((case, event) for case, event in cases(events) if case and case.player in self.players)
        return [use for case, event in own for use in self.uses(case, event.injury)]

    @property
    def rolled(self) -> list[Use]:
        """List the uses for which the server has rolled, whatever the report says since."""
        return [
            Use(case, treatment)
            for case, dice in self.rolls.items()
            for treatment, question in DIE_OF.items()
            if question in dice and case.player in self.players
            if treatment is Treatment.REGENERATION or not rolls_twice(self.edition, self.players[case.player].victim)
        ]

    def needs(self, medic: Medic) -> bool:
        """Tell whether the server has rolled for a treatment that only this medic accounts for."""
        others, rolled = list(self.medics), list(map(self._need, self.rolled))
        others.remove(medic)
        return can_meet(self.medics, rolled) and not can_meet(others, rolled)

    def allows(self, use: Use, others: Sequence[Use]) -> bool:
        if use.treatment is Treatment.REGENERATION and not may_regenerate(self.players[use.case.player]):
            return False
        return has_room(self.medics, self._rivals(use, others), self._need(use))

    def refusal(self, use: Use, others: Sequence[Use]) -> str:
        """Say why it is not allowed."""
        player, medics = self.players[use.case.player], self.edition.medics
        patient = patient_of(player)
        named = {"team": player.team, "player": player.shirt, "patient": PATIENTS[patient]}
        if use.treatment is Treatment.REGENERATION:
            if not may_regenerate(player):
                return _("%(player)s does not have Regeneration.") % named
            if patient not in medics.regeneration:
                return _("In this edition, Regeneration cannot be rolled again for %(patient)s.") % named
            return _("%(team)s has no re-roll of Regeneration left for this match.") % named
        if patient not in medics.own | medics.hired:
            return _("In this edition, no apothecary treats %(patient)s.") % named
        if has_room(self.medics, self._rivals(use, others), Need(use.treatment, Patient.REGULAR)):
            return _("The team’s own apothecary does not treat %(patient)s: only a hired one does.") % named
        return _("%(team)s has no apothecary left for this match.") % named

    def _need(self, use: Use) -> Need:
        return Need(use.treatment, patient_of(self.players[use.case.player]))

    def _rivals(self, use: Use, others: Sequence[Use]) -> list[Need]:
        """Those for which the server has rolled come before any for which it has not."""
        rolled = self.rolled if self.binds else []
        rivals = [other for other in others if other in rolled] if use in rolled else [*rolled, *others]
        return [self._need(other) for other in dict.fromkeys(rivals) if other != use]
