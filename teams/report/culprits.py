"""Tell what a casualty's culprit passed on to his victim, as both stood on the day of the match."""

from django.utils.functional import cached_property

from teams.models import Player
from teams.queries import rules_of
from teams.rules.aftermath import hateful, infects
from teams.rules.events import BY_SKILL, Act, By, Happening, MatchSheet


def casualties_of(sheet: MatchSheet, victim: int) -> list[Happening]:
    return [event for event in sheet.of(Act.CASUALTY) if event.player == victim]


def is_an_opponents(event: Happening) -> bool:
    return event.by in (By.BLOCK, By.FOUL, *BY_SKILL)


class Culprits:
    """Loads a match's players when first asked about one."""

    def __init__(self, sheet: MatchSheet) -> None:
        self.sheet = sheet

    @cached_property
    def _sides(self) -> list[dict[int | None, Player]]:
        shirts = {shirt.player: shirt for lineup in self.sheet.lineups for shirt in lineup.playing}
        players = Player.objects.filter(pk__in=shirts).select_related("team")
        known = {player.pk: player for player in players if player.has_profile}
        for player in known.values():
            player.team.rules_of = rules_of(self.sheet)
            if card := shirts[player.pk].card:
                player.learnt = list(card.learnt)
        return [
            {shirt.player: known[shirt.player] for shirt in lineup.playing if shirt.player in known}
            for lineup in self.sheet.lineups
        ]

    def keywords(self, event: Happening) -> set[str]:
        """List the keywords that this casualty's victim may come to hate."""
        if not is_an_opponents(event):
            return set()
        opponents = self._sides[1 - event.side]
        culprit = opponents.get(event.culprit)
        return hateful(culprit.position if culprit else None, (player.position for player in opponents.values()))

    def infects(self, event: Happening) -> bool:
        culprit = self._sides[1 - event.side].get(event.culprit) if event.culprit else None
        return culprit is not None and infects(self.sheet.rules, event.by, culprit.skill_keys)
