"""Name a team's leagues and special rules, and say what each does on this site."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from leagues.display.explanations import Explained
from leagues.utils.formatting import say
from teams.display.offers import choice_words
from teams.display.skills import explaining_pro
from teams.rules.catalogue import Catalogue
from teams.rules.rosters import Roster

_FOR_HIRING = _("Decides which star players and inducements the team may hire.")
_LINES = {
    "brawlin_brutes": _("A casualty from a block earns 1 SPP more, and a touchdown 1 SPP less."),
    "bribery_and_corruption": _("Some inducements, such as bribes, cost the team less."),
    "low_cost_linemen": _("A lineman’s price counts as 0 in the current value. His advancements still count."),
    "masters_of_undeath": _(
        "Once a match, a dead opponent of ST 4 or less may join the team as a free lineman. "
        "Some skills, such as Stunty, prevent it."
    ),
    "swarming": _("Extra linemen may take the field at the start of a drive. It changes nothing in a report."),
    "team_captain": _("One player who is not a Big Guy is the captain, and gets Pro for free."),
    "vampire_lord": _(
        "Once a match, a dead opponent of ST 4 or less may join the team as a free Thrall. "
        "Some skills, such as Stunty, prevent it."
    ),
}


@dataclass(frozen=True)
class Affiliations:
    leagues: list[Explained]
    special_rules: list[Explained]
    choices: list[list[Explained]]  # The groups that the team has still to pick one of.
    to_pick: str  # Their label.
    catalogue: Catalogue

    @property
    def rules_on_screen(self) -> list[tuple[str, SafeString]]:
        return [(rule.name, explaining_pro(self.catalogue, rule.line)) for rule in self.special_rules]


def affiliations_of(catalogue: Catalogue, roster: Roster, choice: str = "") -> Affiliations:
    def explained(keys: Iterable[str]) -> list[Explained]:
        named = (Explained(say(catalogue.affiliations[key]), str(_LINES.get(key, _FOR_HIRING))) for key in keys)
        return sorted(named, key=lambda thing: thing.name)

    chosen = roster.group_of(choice)
    keys = {*roster.leagues, *roster.special_rules, *chosen}
    leagues = keys.intersection(catalogue.tables.get("leagues", ()))
    choices = [] if chosen else [explained(group) for group in roster.choices]
    to_pick = choice_words(catalogue, roster).to_pick
    return Affiliations(explained(leagues), explained(keys - leagues), choices, to_pick, catalogue)
