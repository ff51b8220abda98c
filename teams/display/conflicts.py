from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from leagues.conflicts.kinds import ConflictKind, register_conflicts, without_edits
from leagues.models import Conflict
from leagues.utils.formatting import gold
from teams import conflicts
from teams.models.catalogues import catalogue_of
from teams.rules.building import Problem, RosterFault
from teams.services.lineups import take_out
from teams.services.market import cancel_firing
from teams.terms import problem_words


def _crowded_words(found: Conflict) -> str:
    data = found.data
    problem = Problem(RosterFault(data["fault"]), data["figure"], data["what"])
    roster = catalogue_of(data["edition"], data.get("content", "")).rosters[data["race"]]
    return gettext("It has too many players.") + " " + problem_words(roster, problem)


def _fielded_words(found: Conflict) -> str:
    return {
        "dead": gettext("He had died before this match, and is in its line-up."),
        "left": gettext("He had left the team before this match, and is in its line-up."),
        "unhired": gettext("His hiring has been cancelled, and he is in this match’s line-up."),
        "out": gettext("He should have missed this match, and is in its line-up."),
    }[found.data["why"]]


def _fielding_accepted(found: Conflict) -> str:
    return {
        "dead": gettext("The match stands, and so does his death."),
        "out": gettext("The match stands, and he sits out a later one instead."),
    }.get(found.data["why"], gettext("The match stands, and he stays off the roster."))


def _mistake_words(found: Conflict) -> str:
    sums = {key: gold(found.data[key]) for key in ("before", "after")}
    return gettext("Its expensive mistakes were worked out on %(before)s, and it would now have had %(after)s.") % sums


def _overspent_words(found: Conflict) -> str:
    sums = {"spent": gold(found.data["spent"]), "most": gold(found.data["spent"] - found.depth)}
    return gettext("It had %(spent)s of inducements in this match, and could only have paid for %(most)s.") % sums


def _budget_words(found: Conflict) -> str:
    words = (
        gettext("Its redraft budget would have been %(after)s instead of %(before)s. It has %(gold)s too little.")
        if found.data["owed"] > 0
        else gettext("Its redraft budget would have been %(after)s instead of %(before)s. It has %(gold)s too much.")
    )
    return words % {"before": gold(found.data["before"]), "after": gold(found.data["after"]), "gold": gold(found.depth)}


def register() -> None:
    register_conflicts(
        ConflictKind(
            conflicts.OVERDRAWN,
            lambda found: gettext("Its treasury is at %(gold)s.") % {"gold": gold(-found.depth)},
            _("The debt stays, and the next winnings pay it off."),
        ),
        ConflictKind(conflicts.CROWDED, _crowded_words, _("It keeps them all, and cannot hire until it has room.")),
        ConflictKind(
            conflicts.UNEARNED,
            lambda found: gettext("He is %(count)s SPP short of what his advancements took.") % {"count": found.depth},
            _("He keeps them, and his next SPP make up the difference."),
        ),
        ConflictKind(
            conflicts.FIELDED,
            _fielded_words,
            _fielding_accepted,
            mend=take_out,
            mending=_("That match is corrected to leave him out, with the same score. You see the difference first."),
            of_the_past=True,
        ),
        ConflictKind(
            conflicts.NOT_DEAD,
            lambda found: gettext("It raised a player who did not die in this match."),
            _("It keeps the new player."),
        ),
        ConflictKind(
            conflicts.NOT_INFECTED,
            lambda found: (
                gettext("It took on a victim of its plague who did not die in this match.")
                if found.data["why"] == "death"
                else gettext("It took on a victim of its plague, whose death did not come from the plague.")
            ),
            _("It keeps the new player."),
        ),
        ConflictKind(
            conflicts.WRONG_HATRED,
            lambda found: gettext("He hates a keyword that does not belong to whoever hurt him in this match."),
            _("It stands."),
        ),
        ConflictKind(
            conflicts.SECOND_CAPTAIN,
            lambda found: gettext("He was named Team Captain in place of one who is back with the team."),
            _("The team has two captains, and may fire either."),
        ),
        ConflictKind(
            conflicts.CAPTAIN_FIRED,
            lambda found: gettext("He was Team Captain, and was let go for an injury that he no longer has."),
            _("It stands."),
            undo=cancel_firing,
        ),
        ConflictKind(
            conflicts.NO_JOURNEYMAN,
            lambda found: gettext("It hired a journeyman who did not play in this match, or who died in it."),
            _("The hiring stands."),
        ),
        ConflictKind(
            conflicts.OVERSPENT,
            _overspent_words,
            _("It keeps them, and has paid what it could."),
            mend=without_edits,
            mending=_("That match is opened for correction, for you to change its inducements."),
            of_the_past=True,
        ),
        ConflictKind(conflicts.MISTAKE, _mistake_words, _("What it lost then stays as it is."), retired=True),
        ConflictKind(
            conflicts.UNHURT,
            lambda found: (
                gettext("His Hatred followed from an injury that he no longer has.")
                if found.fixture_id
                else gettext("He retired for the season with an injury that he no longer has.")
            ),
            _("It stands."),
        ),
        ConflictKind(conflicts.BUDGET, _budget_words, _("Its treasury stays as it is, unless you adjust it.")),
        ConflictKind(
            conflicts.UNPAID,
            lambda found: gettext("He is back with the team, which did not pay to keep him in its redraft."),
            _("He stays, unless his coach fires him."),
        ),
    )
