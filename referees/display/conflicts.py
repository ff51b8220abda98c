from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from leagues.access import Actor
from leagues.conflicts.kinds import ConflictKind, register_conflicts, without_edits
from leagues.models import Conflict, Fixture
from leagues.models.league import new_token
from leagues.services.drafts import Edit, save_values
from ledger.models import Entry
from referees import conflicts
from referees.entries import kinds


def _with_racial_skill(advance: Entry) -> list[Entry]:
    his = Entry.objects.standing().filter(subject_type="referee", subject_id=advance.subject_id)
    return list(his.filter(kind__in=[kinds.ADVANCED, kinds.RACIAL_SKILL], data__nth=kinds.ADVANCED.read(advance).nth))


def _without_referee(actor: Actor, fixture: Fixture, found: Conflict) -> None:
    save_values(actor, fixture, Edit(new_token(), {"referee": ""}, fixture.report.values))


def _unearned_words(found: Conflict) -> str:
    return ngettext(
        "He has taken %(count)s advance more than his XP earn.",
        "He has taken %(count)s advances more than his XP earn.",
        found.depth,
    ) % {"count": found.depth}


def _gone_accepted(found: Conflict) -> str:
    if found.data.get("uncredited"):
        return gettext("The match stands, and earns him nothing.")
    return gettext("The match stands, and stays in his career.")


def register() -> None:
    register_conflicts(
        ConflictKind(
            conflicts.UNEARNED,
            _unearned_words,
            _("He keeps them, and earns no other until his XP catch up."),
            together=_with_racial_skill,
        ),
        ConflictKind(
            conflicts.GONE,
            lambda found: gettext("His career had ended before this match, which he refereed."),
            _gone_accepted,
            mend=_without_referee,
            mending=_(
                "That match is corrected to have no referee. You see the difference first, and can name another."
            ),
        ),
        ConflictKind(
            conflicts.UNCREDITED,
            lambda found: gettext("This match was not credited to him, but his career had not ended after all."),
            _("It stays out of his career."),
            mend=without_edits,
            mending=_("That match is worked out again. You see the difference first."),
            retired=True,
        ),
        ConflictKind(
            conflicts.MOVED,
            lambda found: gettext(
                "He has moved to another league, with a career that is no longer the one recorded here."
            ),
            _("Nothing changes in the other league, whose commissioner can adjust his XP."),
        ),
    )
