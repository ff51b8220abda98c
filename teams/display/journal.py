"""The words for Blood Bowl's house rules, as the journal tells their changes."""

from django.utils.translation import gettext_lazy as _

from leagues.display.journal import Field, one_of, register_journal
from leagues.models import League
from leagues.utils.formatting import gold, say
from teams.models.catalogues import catalogue_of
from teams.rules.editions import EDITIONS, Deed
from teams.terms import DEEDS, PICKS


def _gold(pieces: int, league: League) -> str:
    return gold(pieces)


def _races(keys: list[str], league: League) -> str:
    """The edition may have changed since, and a roster of the league's own may be gone."""
    editions = [*EDITIONS, league.house_rules.edition_key]  # Where they name a race differently, the last wins.
    catalogues = (catalogue_of(edition, league.content_version) for edition in editions)
    known = {key: say(roster.name) for catalogue in catalogues for key, roster in catalogue.rosters.items()}
    return ", ".join(known.get(key, key) for key in keys)


def _spp(values: dict[str, int], league: League) -> str:
    return ", ".join(f"{DEEDS[deed]} {values[deed]}" for deed in Deed if deed in values)


def register() -> None:
    register_journal(
        {},
        budget=Field(_("Starting budget"), _gold),
        fewest_players=Field(_("Fewest players")),
        most_players=Field(_("Most players")),
        barred_races=Field(_("Races not allowed"), _races),
        spp=Field(_("SPP that differ from the edition’s"), _spp),
        mvp=Field(_("How the MVP is picked"), one_of(PICKS)),
        typed_winnings=Field(_("Coaches type in their winnings")),
        losses=Field(_("Expensive mistakes or spiralling expenses")),
        redraft_cap=Field(_("Most that a redraft may spend"), _gold),
    )
