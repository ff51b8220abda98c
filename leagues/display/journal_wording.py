"""The words for the journal rows that every league has."""

from typing import Any

from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from leagues.display import journal_content
from leagues.display.journal import Field, day, moment, one_of, register_form, register_journal
from leagues.forms.league import LeagueForm
from leagues.games import showdown
from leagues.journal import kinds
from leagues.models import Format, League, Role, Season, Stage
from leagues.seasons.terms import bonus_words, figure_labels

KINDS = {
    kinds.LEAGUE_FOUNDED: _("League founded"),
    kinds.SETTINGS_CHANGED: _("Settings changed"),
    kinds.HOUSE_RULES_CHANGED: _("House rules changed"),
    kinds.FILE_IMPORTED: _("File imported"),
    kinds.INVITATION_MADE: _("Invitation made"),
    kinds.INVITATION_REVOKED: _("Invitation revoked"),
    kinds.ALL_INVITATIONS_REVOKED: _("All invitations revoked"),
    kinds.MEMBER_JOINED: _("Joined the league"),
    kinds.MEMBER_ADDED: _("Coach added"),
    kinds.MEMBER_RENAMED: _("Person renamed"),
    kinds.ROLE_CHANGED: _("Role changed"),
    kinds.MEMBER_REMOVED: _("Removed from the league"),
    kinds.MEMBER_ERASED: _("Account erased"),
    kinds.COMPETITOR_ENTERED: _("Entered in the league"),
    kinds.COMPETITOR_RENAMED: _("Team renamed"),
    kinds.COACH_CHANGED: _("Coach changed"),
    kinds.ROSTER_RENAMED: _("Name or number changed"),
    kinds.SEASON_DRAWN: _("Season drawn"),
    kinds.DRAW_UNDONE: _("Draw undone"),
    kinds.SEASON_RENAMED: _("Season renamed"),
    kinds.SCORING_CHANGED: _("Scoring changed"),
    kinds.ROUND_ADDED: _("Round added"),
    kinds.DEADLINE_MOVED: _("Deadline moved"),
    kinds.ROUND_PAIRED: _("Round paired"),
    kinds.ROUND_UNPAIRED: _("Pairing undone"),
    kinds.PLAY_OFFS_DRAWN: _("Play-offs drawn"),
    kinds.PLAY_OFFS_UNDONE: _("Play-offs undone"),
    kinds.JOINED_LATE: _("Joined the season late"),
    kinds.DROPPED_OUT: _("Drop-out"),
    kinds.CAME_BACK: _("Back in the season"),
    kinds.FIXTURE_ARRANGED: _("Fixture added"),
    kinds.FIXTURE_DATED: _("Match date changed"),
    kinds.FIXTURE_MOVED: _("Fixture moved"),
    kinds.FIXTURE_CALLED_OFF: _("Fixture called off"),
    kinds.FIXTURE_RESTORED: _("Fixture restored"),
    kinds.FORFEITED: _("Forfeit recorded"),
    kinds.REPORT_FILED: _("Report filed"),
    kinds.REPORT_APPROVED: _("Report approved by one side"),
    kinds.REPORT_CONFIRMED: _("Report confirmed"),
    kinds.REPORT_DISPUTED: _("Report disputed"),
    kinds.REPORT_TAKEN_BACK: _("Report taken back"),
    kinds.REPORT_RELEASED: _("Settled ahead of earlier reports"),
    kinds.REPORT_RETRIED: _("Settlement tried again"),
}


def _score(score: list[int], league: League) -> str:
    return "–".join(map(str, score))


def _tie_breaks(keys: list[str], league: League) -> str:
    labels = figure_labels(league.game)
    return ", ".join(labels.get(key, key) for key in keys)


def _semicolon() -> str:
    return pgettext("between the parts of a list", "; ")


def _bonuses(bonuses: list[Any], league: League) -> str:
    return _semicolon().join(map(bonus_words, Season(scoring_rules={"bonuses": bonuses}).scoring.bonuses))


def _showdowns(stored: list[Any], league: League) -> str:
    said = []
    for terms in Season(scoring_rules={"showdowns": stored}).scoring.showdowns:
        points = ((gettext("Win"), terms.win), (gettext("Loss"), terms.loss))
        parts = [f"{label} {value}" for label, value in points if value is not None]
        parts += [gettext("forbidden")] * terms.forbidden
        said.append(f"{showdown(terms.key).label} ({', '.join(parts)})")
    return _semicolon().join(said)


def register() -> None:
    register_form(LeagueForm)
    register_journal(
        KINDS,
        name=Field(_("Name")),
        number=Field(_("Number")),
        file=Field(_("File")),
        new_competitors=Field(_("Teams entered")),
        new_referees=Field(_("Referees added")),
        new_results=Field(_("Results added")),
        new_fixtures=Field(_("Fixtures added")),
        role=Field(_("Role"), one_of(dict(Role.choices))),
        invited=Field(_("For")),
        invited_by=Field(_("Invited by")),
        place_of=Field(_("In the place of")),
        coach=Field(_("Coach"), is_member=True),
        format=Field(_("Format"), one_of(dict(Format.choices))),
        division=Field(_("Division")),
        entrants=Field(_("Teams")),
        third_place=Field(_("Play a match for third place")),
        round=Field(_("Round")),
        home=Field(_("Home team")),
        stage=Field(_("Kind of match"), one_of(dict(Stage.choices))),
        deadline=Field(_("Deadline"), day),
        scheduled_at=Field(_("Match date"), moment),
        win=Field(_("Win")),
        draw=Field(_("Draw")),
        loss=Field(_("Loss")),
        forfeit=Field(_("Not turning up")),
        bye=Field(_("Swiss bye")),
        bonuses=Field(_("Bonus points"), _bonuses),
        tie_breaks=Field(_("Tie-breaks"), _tie_breaks),
        showdowns=Field(_("Level matches"), _showdowns),
        forfeited=Field(_("Fixtures forfeited")),
        cancelled=Field(_("Fixtures cancelled")),
        absent=Field(_("Did not come")),
        revision=Field(_("Revision")),
        score=Field(_("Score"), _score),
        winner=Field(_("Winner")),
        played_at=Field(_("Played on"), moment),
        by_silence=Field(_("By silence")),
        interested=Field(_("By a commissioner who coaches a side")),
    )
    journal_content.register()
