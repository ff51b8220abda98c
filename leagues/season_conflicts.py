"""What a correction can leave without grounds in a season: a place in a bracket, or an honour."""

from collections.abc import Iterator, Mapping
from typing import Any
from zlib import crc32

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from leagues import honours
from leagues.brackets import Tree, trees
from leagues.conflicts import ConflictKind, conflict, inspectors, register_conflicts
from leagues.models import Conflict, Round
from leagues.outlook import Outlook
from leagues.services.closing import award_again
from leagues.services.playoffs import take_down, unseat
from leagues.table import Table
from leagues.wording import honour_words


def _through_words(found: Conflict) -> str:
    data = found.data
    where = gettext("For third place") if data["for_third"] else Round(to_final=data["to_final"])
    return f"{where} · {_claim(data)}"


def _claim(data: Mapping[str, Any]) -> str:
    if not data["seated"] and not data["due"]:
        return gettext("Nobody went through from its tie, which no longer has a result.")
    if not data["seated"]:
        return gettext("It has earned a place in the next round, which was left empty.")
    if data["due"]:
        return gettext("It holds a place in the bracket that now belongs to %(team)s.") % {"team": data["due"]}
    return gettext("It holds a place in the bracket, and the match that gave it no longer does.")


def _honours_words(found: Conflict) -> str:
    def listed(key: str) -> str:
        return ", ".join(f"{honour_words(*honour)} ({team})" for team, *honour in found.data[key]) or "–"

    words = gettext("The season’s honours no longer follow from its results. Unearned: %(lost)s. Due: %(due)s.")
    return words % {"lost": listed("lost"), "due": listed("due")}


THROUGH = ConflictKind(
    "season.through",
    _through_words,
    _("The bracket stays as it is."),
    undo=unseat,
    mending=_("The place goes to whoever has earned it, with a new fixture. Void any later match of that line first."),
)
UNQUALIFIED = ConflictKind(
    "season.unqualified",
    lambda found: gettext("It is in the play-offs, but its place in the table is now %(place)s.") % found.data,
    _("The play-offs stay as they are."),
    undo=take_down,
    mending=_("The play-offs are taken down, for you to draw them again. Void any of their matches first."),
)
HONOURS = ConflictKind(
    "season.honours",
    _honours_words,
    _("The honours stay as they were given."),
    undo=award_again,
    mending=_("The honours, and any prizes, go to those who have now earned them."),
)


def inspect(outlook: Outlook) -> Iterator[Conflict]:
    added = outlook.added
    for season in (
        [added.fixture.round.season] if added else outlook.league.seasons.filter(pk__in=outlook.ids("season"))
    ):
        table = Table(outlook.league, season, outlook.change)
        for tree in trees(table):
            yield from _seats(tree)
            yield from _qualifiers(tree)
        if season.closed_at:
            yield from _honours(table)


def _seats(tree: Tree) -> Iterator[Conflict]:
    entrants = tree.table.entrants
    for tie, side, due in tree.fed():
        if (seated := tie.places[side]) not in (None, due):
            feeder = tree.ties[tie.slot.feeder(side)]
            yield conflict(
                THROUGH,
                tree.table.season.owner,
                entrants[seated or due or feeder.places[0]],
                about=f"{tie.pk}:{side}:{due}",
                fixture_id=feeder.fixture_id,
                tie=tie.pk,
                side=side,
                to_final=tie.to_final,
                for_third=tie.is_for_third,
                seated=bool(seated),
                due=str(entrants[due]) if due else "",
            )


def _qualifiers(tree: Tree) -> Iterator[Conflict]:
    for row in tree.table.rows if tree.bracket.cuts else ():
        if row.place > tree.bracket.cuts.get(str(row.entrant.pk), row.place) and not row.entrant.withdrawn:
            season = tree.table.season
            yield conflict(UNQUALIFIED, season.owner, row.entrant, about=tree.bracket.pk, place=row.place)


def _honours(table: Table) -> Iterator[Conflict]:
    held, earned = honours.held(table), honours.earned(table)
    lost, due = [each for each in held if each not in earned], [each for each in earned if each not in held]
    if changed := lost + due:
        told = {
            key: [[str(each.entrant), each.honour, each.division] for each in them]
            for key, them in (("lost", lost), ("due", due))
        }
        about = crc32(str([(each.entrant.pk, each.honour) for each in changed]).encode())
        yield conflict(HONOURS, table.season.owner, changed[0].entrant, about=about, lost=told["lost"], due=told["due"])


def register() -> None:
    register_conflicts(THROUGH, UNQUALIFIED, HONOURS)
    inspectors.append(inspect)
