"""The roll for expensive mistakes, which closes the sequence after a match. The caller holds the league's lock."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db.models import BigIntegerField, Exists, OuterRef, QuerySet
from django.db.models.fields.json import KT
from django.db.models.functions import Cast
from django.utils.translation import gettext as _

from leagues.access import Actor
from leagues.errors import Refused
from leagues.models import Revision, Settlement
from leagues.models.competitors import Competitor
from leagues.reports.between_matches import last_match, last_matches, last_played
from leagues.reports.match import occasion
from leagues.reports.sheets import Sheet
from leagues.services.dice import rolling
from ledger.history import in_order
from ledger.models import Cause, Entry
from ledger.posting import effect, post, reversal
from teams.entries import kinds
from teams.models import Team
from teams.queries import teams_of
from teams.report import sheet as part
from teams.rules.losses import MISTAKES, MISTAKES_FROM, expensive_mistake
from teams.services.dealing import record


def _closings(team: Any, place: Any, fixture: Any) -> QuerySet[Entry]:
    closings = Entry.objects.standing().filter(subject_type="team", subject_id=team, pk__gt=place, kind=kinds.CLOSED)
    return closings.alias(after=Cast(KT("data__fixture"), BigIntegerField())).filter(after=fixture)


def closing_of(team: Team, settlement: Settlement) -> Entry | None:
    return next(iter(in_order(_closings(team.pk, settlement.place or 0, settlement.revision.fixture_id))), None)


def _sequences(teams: list[int], played: bool) -> list[Settlement]:
    closings = _closings(OuterRef("competitor"), OuterRef("place"), OuterRef("revision__fixture"))
    return list(
        last_matches(teams, played=played).select_related("revision__fixture").annotate(is_closed=Exists(closings))
    )


def sequences(teams: Iterable[Competitor]) -> dict[int, tuple[Settlement, bool]]:
    """By team: its last match, and whether its coach has finished the sequence that follows it."""
    return {pk: (last, last.is_closed) for pk, last in last_played([each.pk for each in teams], _sequences).items()}


def risks_mistakes(team: Team, settlement: Settlement) -> bool:
    gate = part.read_gate(Sheet.of(settlement.revision))
    return bool(gate and gate.losses) and team.edition.losses == MISTAKES


def _owing(treasuries: Mapping[Team, int]) -> dict[Team, Settlement]:
    rich = [team for team, treasury in treasuries.items() if treasury >= MISTAKES_FROM]
    open_ = {pk: last for pk, (last, is_closed) in sequences(rich).items() if not is_closed}
    return {team: open_[team.pk] for team in rich if team.pk in open_ and risks_mistakes(team, open_[team.pk])}


def roll_is_owed(team: Team, treasury: int) -> Settlement | None:
    """The team's last match, if its coach has left it without a roll that this much gold calls for."""
    return _owing({team: treasury}).get(team)


def _winnings(fixture: int) -> list[tuple[int, int]]:
    """Of both teams. Asked for one, SQLite would go through all its entries."""
    won = Entry.objects.standing().filter(revision__fixture=fixture, kind=kinds.WINNINGS)
    return list(won.values_list("subject_id", "amount"))


def closing(team: Team, settlement: Settlement, treasury: int, typed: Mapping[str, int]) -> Entry:
    fixture = settlement.revision.fixture
    if not risks_mistakes(team, settlement):
        return effect(team, kinds.CLOSED, fixture=fixture.pk)
    with rolling(fixture.league, occasion(fixture, team, "mistakes"), typed, fixture.pk) as dice:
        mistake = expensive_mistake(team.edition, treasury, dice)
    return effect(
        team,
        kinds.CLOSED,
        -min(mistake.loss, max(team.treasury, 0)),
        throws=dice.throws,
        fixture=fixture.pk,
        mishap=mistake.mishap.value,
        treasury=treasury,
        winnings=sum(amount for pk, amount in _winnings(fixture.pk) if pk == team.pk),
    )


def reconsider(actor: Actor, team: Team, undone: Entry) -> None:
    """A purchase undone after the roll must not have hidden its price from it. The same dice are read again."""
    last = last_match(team)
    before = closing_of(team, last) if last else None
    if last is None or before is None or "treasury" not in before.data or before.position < undone.pk:
        return
    post(actor.league.pk, [reversal(before)], Cause.UNDO, actor.account.pk)
    team.refresh_from_db()
    typed = {throw.question: throw.value for throw in before.throws}
    try:
        again = closing(team, last, before.data["treasury"] - undone.amount, typed)
    except Refused:  # It now takes a die that the coach has to type in, so his sequence is open again.
        return
    again.place = before.position
    post(actor.league.pk, [again], Cause.DECISION, actor.account.pk)


def forgotten(revision: Revision) -> dict[Team, tuple[Settlement, int]]:
    """Its teams that have played again without having rolled: the match before, and what their inducements leave."""
    fixture, lineups = revision.fixture, part.lineups_of(Sheet.of(revision))
    if not (lineups and fixture.league.server_dice):
        return {}
    teams = teams_of(fixture).values()
    left = {team: team.treasury - lineup.paid for team, lineup in zip(teams, lineups, strict=True)}
    return {team: (last, left[team]) for team, last in _owing(left).items()}


def close_forgotten(revision: Revision) -> None:
    league, closings = revision.fixture.league, []
    for team, (last, treasury) in forgotten(revision).items():
        last.revision.fixture.league = league
        closings.append(closing(team, last, treasury, {}))
    post(league.pk, closings, Cause.DECISION, None)


def close_last_match(actor: Actor, team: Team) -> None:
    """Before a team gets gold that its last match's roll must not see. The caller holds the league's lock."""
    if owed := roll_is_owed(team, team.treasury):
        words = _("%(team)s must roll for expensive mistakes first, on the page that follows %(match)s.")
        raise Refused(words % {"team": team, "match": owed.revision.fixture})
    if (last := last_match(team)) and not closing_of(team, last):
        record(actor, [closing(team, last, team.treasury, {})], Cause.DECISION)
