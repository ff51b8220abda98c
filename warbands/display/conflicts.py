"""A warband's conflicts in words, each with the service that reverses it."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from leagues.conflicts.kinds import ConflictKind, without_edits
from leagues.models import Conflict
from warbands import conflicts
from warbands.rules.limits import Bar, Why
from warbands.services.battles import put_in, take_out
from warbands.services.conflicts import cancel
from warbands.terms.bars import bar_words

_FIELDED = {
    "dead": _("He had died before this battle, and is in its line-up."),
    "gone": _("He was not on the roster by this battle, and is in its line-up."),
    "away": _("He was a captive, or in the pits, and is in this battle’s line-up."),
    "out": _("He should have missed this battle, and is in its line-up."),
}
_FIELDING_ACCEPTED = {
    "dead": _("The battle stands, and so does his death."),
    "out": _("The battle stands, and he sits out a later one instead."),
}
_GROUNDLESS = {
    "gone": _("This was done with a warrior who had left the roster by then."),
    "captive": _("This settled the fate of a hero who was not held by the warband that settled it."),
    "pit": _("This settled a pit fight that he no longer had to fight."),
    "upkeep": _("This settled an upkeep that was no longer due."),
    "heir": _("He took this spell as the successor of a leader whom he no longer succeeds."),
    "leader": _("This succession or collapse followed the loss of a leader who was not lost."),
    "group": _("This was done for a group of another size, or with other equipment."),
    "gear": _("This took equipment or wyrdstone that was no longer there."),
    "battle": _("This followed a battle whose report has been voided."),
    "dice": _("The battle’s report no longer gives the heroes or the win that this was rolled with."),
    "crowded": _("This took the warband past one of its limits."),
}


def _groundless_words(found: Conflict) -> str:
    data = found.data
    if data["why"] == "shards":
        words = gettext("This took more wyrdstone than the warband had by then: %(taken)s, out of %(had)s.")
        return " ".join([words % data, gettext("If the warband has yet to explore again, that may make it up.")])
    limit = [bar_words(Bar(Why(data["limit"]), data["figure"]))] if "limit" in data else []
    return " ".join([str(_GROUNDLESS[data["why"]]), *limit])


CONFLICT_KINDS = [
    ConflictKind(
        conflicts.OVERDRAWN,
        lambda found: gettext("Its treasury is %(gold)s gc short.") % {"gold": found.depth},
        _("The debt stays, and its next income pays it off."),
        move=conflicts.move_of,
        undo=cancel,
    ),
    ConflictKind(
        conflicts.UNEARNED,
        lambda found: gettext("Advances that his experience no longer earns: %(count)s.") % {"count": found.depth},
        _("He keeps them, and his next experience makes up the difference."),
        move=conflicts.move_of,
        undo=cancel,
    ),
    ConflictKind(
        conflicts.GROUNDLESS,
        _groundless_words,
        _("It stands."),
        undo=cancel,
        move=conflicts.move_of,
    ),
    ConflictKind(
        conflicts.FIELDED,
        lambda found: str(_FIELDED[found.data["why"]]),
        lambda found: str(_FIELDING_ACCEPTED.get(found.data["why"], _("The battle stands as it was fought."))),
        mend=lambda actor, fixture, found: take_out(actor, fixture, found.subject_id),
        mending=_("That battle is corrected to leave him out, with the same result. You see the difference first."),
    ),
    ConflictKind(
        conflicts.KEPT_OUT,
        lambda found: gettext("He was kept out of this battle, but he was on the roster and able to fight."),
        _("The battle stands as it was fought."),
        mend=lambda actor, fixture, found: put_in(actor, fixture, found.subject_id),
        mending=_("That battle is corrected to put him in, with the same result. You see the difference first."),
    ),
    ConflictKind(
        conflicts.OVERLOOKED,
        lambda found: gettext("This battle was settled as if he had died or left, but he was still on the roster."),
        _("The battle stands as it was fought."),
        mend=without_edits,
        mending=_(
            "That battle is worked out again, with him on the roster. If he fought, put him back in its line-up."
        ),
        retired=True,
    ),
    ConflictKind(
        conflicts.OUTDATED,
        lambda found: gettext("This battle was settled on a roster that has changed since."),
        _("It stands."),
        mend=without_edits,
        mending=_("That battle is worked out again, with the same dice. You see the difference first."),
        retired=True,
    ),
]
