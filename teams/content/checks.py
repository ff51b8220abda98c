"""What Blood Bowl's rules need of a league's content, beyond each field being well formed."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from leagues.content.books import Fault
from leagues.rules.content import RETIRED, Place, Row, Tables
from leagues.utils.formatting import say
from teams.rules.building import FEWEST_PLAYERS
from teams.rules.catalogue import Catalogue, build
from teams.rules.editions import Edition
from teams.rules.hires import Does, Inducement
from teams.rules.rosters import CAPTAIN_RULE, LOW_COST_RULE, Roster
from teams.rules.starters import cheapest_players

MOST_BOUGHT = {Does.PRAYER: 16, Does.JOURNEYMEN: 3}  # There are only so many Prayers, and shirts.


def faults_in(edition: Edition, tables: Tables) -> Iterator[Fault]:
    catalogue = build(edition, tables)
    if all(roster.retired for roster in catalogue.rosters.values()):
        yield Fault(("rosters",), RETIRED, _("Allow at least one race."))
    for key, roster in catalogue.rosters.items():
        yield from _roster(roster)
        yield from _choices(catalogue, roster)
        for name, row in tables["rosters"][key].get("positions", {}).items():
            yield from _player(("rosters", key, "positions", name), row)
    for key, star in catalogue.stars.items():
        yield from _player(("stars", key), tables["stars"][key])
        if set(star.plays_for) & set(star.not_for):
            yield Fault(("stars", key), "not_for", _("He cannot both play and never play for the same teams."))
    for key, skill in catalogue.skills.items():
        if set(skill.needs) & set(skill.excludes):
            yield Fault(("skills", key), "excludes", _("A skill cannot exclude one that it needs."))
    for inducement in catalogue.inducements.values():
        yield from _inducement(inducement)


def _roster(roster: Roster) -> Iterator[Fault]:
    """A retired roster is checked too, since its teams play on."""
    place = "rosters", roster.key
    told = {"roster": say(roster.name), "fewest": FEWEST_PLAYERS}
    if not roster.linemen:
        words = _("%(roster)s must keep a position that journeymen come from, and that is not banned.")
        yield Fault(place, "positions", words % told, "journeyman")
    elif len(cheapest_players(roster, FEWEST_PLAYERS)) < FEWEST_PLAYERS:
        words = _("%(roster)s could not field %(fewest)s players within its limits.")
        yield Fault(place, "positions", words % told, "max")


def _choices(catalogue: Catalogue, roster: Roster) -> Iterator[Fault]:
    place = "rosters", roster.key
    offered = set(roster.choosable)
    if roster.keys() & offered:
        yield Fault(place, "choose_one", _("A team cannot pick what its roster always has."))
    for key in sorted(offered & {CAPTAIN_RULE, LOW_COST_RULE, *catalogue.edition.raising.teams}):
        words = _("%(rule)s holds for a whole roster, so a team cannot pick it. Put it among the special rules.")
        yield Fault(place, "choose_one", words % {"rule": say(catalogue.affiliations[key])})


def _player(place: Place, row: Row) -> Iterator[Fault]:
    if not row.get("skill_values", {}).keys() <= set(row.get("skills", ())):
        yield Fault(place, "skill_values", _("This gives a value to a skill that the player does not have."))
    if set(row.get("primary", ())) & set(row.get("secondary", ())):
        yield Fault(place, "secondary", _("A category cannot be both primary and secondary."))


def _inducement(inducement: Inducement) -> Iterator[Fault]:
    if most := MOST_BOUGHT.get(inducement.does):
        place, words = ("inducements", inducement.key), _("Give %(most)s at most.") % {"most": most}
        if inducement.terms.most > most:
            yield Fault(place, "max", words)
        elif inducement.discount and inducement.discount.most > most:
            yield Fault(place, "discount", words, "discount_max")
