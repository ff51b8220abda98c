"""What a correction, a voiding or a late report can leave without grounds in a referee's career."""

from collections.abc import Iterator

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from leagues.access import Actor
from leagues.conflicts.kinds import ConflictKind, conflict, register_conflicts, without_edits
from leagues.conflicts.outlook import Outlook
from leagues.models import Conflict, Fixture
from leagues.models.league import new_token
from leagues.services.drafts import Edit, save_values
from ledger.models import Entry
from referees.entries import kinds
from referees.models import Referee
from referees.report.sheet import involved
from referees.rules.advances import advances_earned


def _with_racial_skill(advance: Entry) -> list[Entry]:
    his = Entry.objects.standing().filter(subject_type="referee", subject_id=advance.subject_id)
    return list(his.filter(kind__in=[kinds.ADVANCED, kinds.RACIAL_SKILL], data__nth=advance.data["nth"]))


def _without_referee(actor: Actor, fixture: Fixture, found: Conflict) -> None:
    save_values(actor, fixture, Edit(new_token(), {"referee": ""}, fixture.report.values))


def _unearned_words(found: Conflict) -> str:
    words = ngettext(
        "He has taken %(count)s advance more than his XP earn.",
        "He has taken %(count)s advances more than his XP earn.",
        found.depth,
    )
    return words % {"count": found.depth}


UNEARNED = ConflictKind(
    "referee.unearned",
    _unearned_words,
    _("He keeps them, and earns no other until his XP catch up."),
    together=_with_racial_skill,
)
GONE = ConflictKind(
    "referee.gone",
    lambda found: gettext("His career had ended before this match, which he refereed."),
    _("The match stands, and stays in his career."),
    mend=_without_referee,
    mending=_("That match is corrected to have no referee. You see the difference first, and can name another."),
)
UNCREDITED = ConflictKind(
    "referee.uncredited",
    lambda found: gettext("This match was not credited to him, but his career had not ended after all."),
    _("It stays out of his career."),
    mend=without_edits,
    mending=_("That match is worked out again. You see the difference first."),
)
MOVED = ConflictKind(
    "referee.moved",
    lambda found: gettext("He has moved to another league, with a career that is no longer the one recorded here."),
    _("Nothing changes in the other league, whose commissioner can adjust his XP."),
)


def inspect(outlook: Outlook) -> Iterator[Conflict]:
    referees = list(Referee.objects.filter(pk__in=outlook.ids("referee")).select_related("league__corps_rules"))
    if outlook.added and not outlook.added.takes_from("referee"):  # Then only one who has left can be at odds.
        referees = [each for each in referees if each.left_at or each.moved]
    for referee, entries in zip(referees, outlook.histories(referees).values(), strict=True):
        yield from _in_career(outlook, referee, entries)


def _in_career(outlook: Outlook, referee: Referee, entries: list[Entry]) -> Iterator[Conflict]:
    owner, changed = involved(referee.pk), outlook.change.fixture.pk if outlook.change else None
    taken = [entry for entry in entries if entry.kind == kinds.ADVANCED]
    today = referee.league.corps_rules.thresholds
    tables = {today, *(entry.data.get("thresholds", today) for entry in taken[-1:])}
    earned = max(referee.advances_brought, *(advances_earned(referee.xp, table) for table in tables))
    if taken and referee.advances > earned:
        yield conflict(UNEARNED.key, owner, referee, depth=referee.advances - earned, entry=taken[-1])
    for entry in entries:
        had_left = referee.left_at is not None and referee.left_at < entry.happened_at
        was_active = referee.left_at is None or entry.happened_at < referee.left_at
        if (entry.kind == kinds.OFFICIATED and had_left) or (entry.kind == kinds.NOT_CREDITED and was_active):
            fixture_id = entry.revision.fixture_id if entry.revision else changed
            yield conflict((GONE if had_left else UNCREDITED).key, owner, referee, fixture_id=fixture_id)
    if referee.moved and _has_changed_since_moving(referee):
        yield conflict(
            MOVED.key, owner, referee, about=f"{referee.xp}:{referee.matches}:{referee.struck_off}:{referee.dead}"
        )


def _has_changed_since_moving(referee: Referee) -> bool:
    successor = Referee.objects.filter(came_from=referee).values("pk")
    arrival = Entry.objects.filter(kind=kinds.ARRIVED, subject_id__in=successor).first()
    if not referee.struck_off or referee.dead:
        return True
    return arrival is not None and (
        arrival.amount != referee.xp or any(arrival.data[name] != getattr(referee, name) for name in kinds.CARRIED)
    )


def register() -> None:
    register_conflicts(UNEARNED, GONE, UNCREDITED, MOVED)
