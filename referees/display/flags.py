"""Finds what deserves a look in the careers of a whole site, in a few queries."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Count, Exists, F, OuterRef, Q, TextChoices
from django.utils.translation import gettext_lazy as _

from leagues.journal.corrections import REPORT_VOIDED
from leagues.journal.roles import Commissioners
from leagues.models import JournalRow, Settlement, Side, Status
from leagues.models.reports import UNPLAYED_HERE
from ledger.models import Entry
from referees.entries import kinds
from referees.report.sheet import involved
from referees.rules.familiarity import Familiarity


class Concern(TextChoices):
    """The gravest first."""

    INTERESTED = "interested", _("Interested commissioner")
    ADJUSTED = "adjusted", _("Manual adjustments")
    FAMILIAR = "familiar", _("Often with one team")
    CHANGED = "changed", _("Corrections and voidings")


class Act(TextChoices):
    CONFIRMED = "confirmed", _("Report confirmed")
    CORRECTED = "corrected", _("Correction of a report")
    VOIDED = "voided", _("Voiding of a report")


@dataclass(frozen=True)
class Flag:
    """One piece of evidence: an act on a report, an amount of XP, or a team."""

    concern: Concern
    referee: int
    at: datetime | None = None
    author: int | None = None
    reason: str = ""
    act: Act | None = None
    fixture: int | None = None
    revision: int | None = None  # Its number.
    xp: int = 0
    team: int | None = None
    familiarity: Familiarity | None = None


def _adjustments() -> Iterator[Flag]:
    entries = Entry.objects.filter(subject_type="referee", kind=kinds.ADJUSTED).order_by()
    for referee, at, author, reason, xp in entries.values_list("subject_id", "posted_at", "author", "reason", "amount"):
        yield Flag(Concern.ADJUSTED, referee, at, author, reason, xp=xp)


def _coaches_a_side(account: str) -> Exists:
    """A side keeps the coach that it had, and a place in a league keeps the account that has left it."""

    def is_his(coach: str) -> Q:
        return Q(**{f"{coach}__user": OuterRef(account)}) | Q(**{f"{coach}__former_user": OuterRef(account)})

    sides = Side.objects.filter(fixture=OuterRef("revision__fixture"))
    return Exists(sides.filter(is_his("former_coach") | (Q(former_coach=None) & is_his("competitor__coach"))))


def _notable_settlements(commissioners: Commissioners) -> Iterable[Any]:
    """Read those that may deserve a look, match by match, in the order of their revisions."""
    changed = Q(state__in=[Settlement.State.CORRECTED, Settlement.State.VOIDED]) | ~Q(revision__correction_reason="")
    settlements = Settlement.objects.annotate(
        confirmer_coaches=_coaches_a_side("confirmer"),
        voider_coaches=_coaches_a_side("voided_by"),
        league=F("revision__fixture__league"),
        match=F("revision__fixture"),
        number=F("revision__number"),
        correction=F("revision__correction_reason"),
        involves=F("revision__involves"),
    ).filter(changed | Q(own_match=True) | Q(confirmer__in=commissioners.accounts) & Q(confirmer_coaches=True))
    return settlements.order_by("match", "number").values_list(
        *("confirmer", "confirmed_at", "own_match", "confirmer_coaches"),
        *("voided_by", "voided_at", "void_reason", "voider_coaches"),
        *("league", "match", "number", "correction", "involves"),
        named=True,
    )


def _own_voidings() -> dict[tuple[int | None, int], bool]:
    """Say, by match and revision, whether its voider coached a side. A voided match does not keep its coaches."""
    rows = JournalRow.objects.filter(subject_type="fixture", kind=REPORT_VOIDED).values_list("fixture_id", "old", "new")
    return {(fixture, old["revision"]): "interested" in new for fixture, old, new in rows}


def _acts_on_reports(referees: Iterable[int]) -> Iterator[Flag]:
    """A correction concerns the referee whom it took off the report too."""
    commissioners = Commissioners()
    own_voidings = _own_voidings()
    by_key = {involved(pk): pk for pk in referees}
    before: set[int] = set()
    for row in _notable_settlements(commissioners):
        named = {by_key[key] for key in row.involves if key in by_key}
        acts = []
        if row.correction:
            acts += [(Act.CORRECTED, row.own_match, named | before, row.confirmed_at, row.confirmer, row.correction)]
        elif row.own_match or (
            row.confirmer_coaches and commissioners.had(row.league, row.confirmer, row.confirmed_at)
        ):
            acts += [(Act.CONFIRMED, True, named, row.confirmed_at, row.confirmer, "")]
        if row.voided_at:
            is_own = own_voidings.get((row.match, row.number), row.voider_coaches)
            acts += [(Act.VOIDED, is_own, named, row.voided_at, row.voided_by, row.void_reason)]
        for act, is_own, concerned, at, author, reason in acts:
            concern = Concern.INTERESTED if is_own else Concern.CHANGED
            for referee in concerned:
                yield Flag(concern, referee, at, author, reason, act, row.match, row.number)
        before = named


def _familiar_teams() -> Iterator[Flag]:
    played = Side.objects.filter(fixture__report__status=Status.SETTLED).order_by()
    played = played.exclude(fixture__report__revision__outline__has_any_keys=UNPLAYED_HERE)
    sides_in: Counter[int] = Counter()
    by_team = {}
    for league, team, count in played.values_list("fixture__league", "competitor").annotate(Count("pk")):
        sides_in[league] += count
        by_team[team] = count
    officiated = Entry.objects.standing().filter(subject_type="referee", kind=kinds.OFFICIATED).order_by()
    meetings = officiated.values_list("league", "subject_id", "revision__fixture__sides__competitor")
    teams_of: dict[tuple[int, int], dict[int, int]] = defaultdict(dict)
    for league, referee, team, count in meetings.annotate(Count("pk")):
        teams_of[league, referee][team] = count
    for (league, referee), teams in teams_of.items():
        his = sum(teams.values()) // 2
        for team, together in teams.items():
            elsewhere = by_team.get(team, together) - together
            familiarity = Familiarity(together, his, elsewhere, sides_in[league] // 2 - his)
            if familiarity.is_unusual:
                yield Flag(Concern.FAMILIAR, referee, team=team, familiarity=familiarity)


def flags_by_referee(referees: Iterable[int]) -> dict[int, list[Flag]]:
    found = defaultdict(list)
    for flag in (*_acts_on_reports(referees), *_adjustments(), *_familiar_teams()):
        found[flag.referee].append(flag)
    return dict(found)
