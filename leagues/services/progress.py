"""What follows from a result: byes are credited, and winners go through. The caller holds the league's lock."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from leagues.errors import Refused
from leagues.models import Bye, Entrant, Fixture, Format, Round, Season, Stage, Status, Tie
from leagues.rules import knockout
from leagues.seasons.brackets import Tree, trees
from leagues.seasons.results import BYE, InRound
from leagues.seasons.table import Table
from leagues.services.calendar import add_fixtures
from ledger.models import Cause, Entry
from ledger.posting import effect, post, reversal


def progress(season: Season) -> None:
    if season.format == Format.SWISS:
        _credit_byes(season)
    for tree in trees(Table(season.league, season)):
        _advance(tree)


def _credit_byes(season: Season) -> None:
    """A bye waits for its round's first result, if one is to come, so that a draw just made can still be undone."""
    paired = Fixture.objects.filter(round__season=season, paired_in__isnull=False).uncancelled()
    begun = paired.filter(report__status=Status.SETTLED).values("paired_in")
    waiting = paired.exclude(paired_in__in=begun).values("paired_in")
    byes = Bye.objects.standing().filter(round__season=season).exclude(round__number__in=waiting)
    due = set(byes.values_list("entrant", "round__number"))
    given = Entry.objects.standing().filter(kind=BYE, subject_id__in=season.entrants.values("pk"))
    held = {(entry.subject_id, BYE.read(entry).round): entry for entry in given}
    effects = [reversal(entry) for key, entry in held.items() if key not in due]
    effects += [
        effect(Entrant(pk=pk), BYE, season.scoring.bye, InRound(round=nth)) for pk, nth in sorted(due - held.keys())
    ]
    post(season.league_id, effects, Cause.SEASON, None)


def _advance(tree: Tree) -> None:
    entrants = tree.table.entrants
    gone = [pk for pk, entrant in entrants.items() if entrant.withdrawn]
    for slot, tie in tree.ties.items():
        before = (list(tie.places), tie.walkover, tie.fixture_id)
        for side in (0, 1):
            if tie.places[side] is None:
                tie.places[side] = knockout.comes_from(tree.verdict(slot.feeder(side)), slot)
        if None not in tie.places and tie.walkover is None and tie.fixture_id is None:
            if verdict := knockout.walkover(tie.places, gone):
                tie.walkover = verdict.winner
            else:
                sides = [entrants[place] for place in tie.places]
                (tie.fixture,) = add_fixtures(tree.table.season, [(tie.round, sides)], Stage.KNOCK_OUT)
        if (tie.places, tie.walkover, tie.fixture_id) != before:
            tie.save()


def require_room_for_third(sizes: Sequence[int]) -> None:
    """Refuse a match for third place that no bracket of these sizes would have."""
    if max(sizes) < knockout.FEWEST_FOR_THIRD:
        words = _("A bracket of %(count)s has no two semi-finals, so no match for third place. Untick the box.")
        raise Refused(words % {"count": max(sizes)}, "third_place")


def plant(season: Season, rounds: Sequence[Round], seeds: Sequence[Entrant], third_place: bool, **more: object) -> None:
    """Add a bracket, whose final is the last of these rounds. `progress` makes its first fixtures."""
    ids = [entrant.pk for entrant in seeds]
    bracket = season.brackets.create(seeds=ids, **more)
    Tie.objects.bulk_create(
        Tie(bracket=bracket, round=rounds[-1 - slot.to_final], to_final=slot.to_final, index=slot.index, places=places)
        for slot, places in knockout.draw(ids, third_place=third_place).items()
    )
