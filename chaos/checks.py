"""The final checks. Each yields what was lost or doubled."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from io import StringIO
from typing import NamedTuple

from django.core.management import CommandError, call_command
from django.db.models import F, QuerySet

from leagues.models import Fixture, Settlement, Status
from leagues.reports.planner import difference
from leagues.reports.sheets import Sheet
from ledger.models import Entry, Roll


class Seen(NamedTuple):
    """A stored roll."""

    id: int
    league_id: int
    occasion: str
    question: str
    die: str
    value: int


def stored_rolls() -> set[Seen]:
    return set(map(Seen._make, Roll.objects.values_list(*Seen._fields)))


def settled_once(acknowledged: Collection[int]) -> Iterator[str]:
    """Each match is planned again from its report and its stored dice: the ledger must hold just those effects."""
    fixtures = Fixture.objects.with_details().select_related("league").in_bulk(acknowledged)
    for pk in acknowledged:
        states = list(Settlement.objects.filter(revision__fixture=pk).values_list("state", flat=True))
        fixture = fixtures.get(pk)
        if len(states) > 1:
            yield f"Doubled: match {pk} has {len(states)} settlements."
        elif not (fixture and fixture.report.revision and states):
            yield f"Lost: match {pk} was acknowledged, and has no settlement."
        elif (states[0], fixture.report.status) != (Settlement.State.DONE, Status.SETTLED):
            yield f"Lost: match {pk} is {fixture.report.status}, and its settlement {states[0]}."
        else:
            wrong = difference(fixture, Sheet.of(fixture.report.revision))
            if wrong.new:
                yield f"Lost: match {pk} lacks {', '.join(map(str, wrong.new))}."
            if wrong.gone:
                yield f"Doubled: match {pk} has too many of {', '.join(map(str, wrong.gone))}."


def rolled_once(seen: Iterable[Seen]) -> Iterator[str]:
    """No question ever had two answers, and no die that was seen is gone."""
    stored, answers = stored_rolls(), defaultdict(list)
    for roll in sorted({*seen, *stored}):
        answers[roll.league_id, roll.occasion, roll.question, roll.die].append(roll)
    for first, *later in answers.values():
        if later:
            yield f"Rolled twice: {first.occasion} {first.question} gave {first.value}, then {later[-1].value}."
        elif first not in stored:
            yield f"Lost: the die of {first.occasion} {first.question}."


def rolled_at_settlement() -> QuerySet[Roll]:
    return Roll.objects.filter(rolled_at__gte=F("fixture__report__revision__settlement__confirmed_at"))


def no_spare_dice() -> Iterator[str]:
    """A die that was rolled again under another question's name leaves one of the two unused."""
    used = {throw.roll for entry in Entry.objects.standing().only("dice") for throw in entry.throws}
    yield from (f"Rolled twice: no entry uses {roll}." for roll in rolled_at_settlement() if roll.pk not in used)


def verify_agrees() -> Iterator[str]:
    printed = StringIO()
    try:
        call_command("verify", stdout=printed)
    except CommandError as error:
        yield from (f"verify: {line}" for line in [*printed.getvalue().splitlines(), error])


def audit(acknowledged: Collection[int], seen: Iterable[Seen]) -> list[str]:
    return [*settled_once(acknowledged), *rolled_once(seen), *no_spare_dice(), *verify_agrees()]
