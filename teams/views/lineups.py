"""Before a match, this page shows the line-ups, the values and the inducements."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from leagues.access import Actor, Need, require
from leagues.fields import GoldField
from leagues.forms.actions import Action, Actions
from leagues.forms.stale import guard
from leagues.models import Fixture
from leagues.reports.drafts import open_draft
from leagues.reports.state import Draft
from leagues.utils.formatting import say
from leagues.views.drafts import to_match_page
from leagues.views.editing import locked_on_post
from leagues.views.gates import league_view, load_fixture
from ledger.dice import NotRolled, Throw
from teams.display.offers import choice_words
from teams.forms.adjustments import MOST_GOLD
from teams.forms.shop import Shop
from teams.models import Player
from teams.report.match import MatchSection
from teams.report.rolled import is_prayer_rolled, is_rolled_for
from teams.report.squads import Squad
from teams.rules.gate import crowd
from teams.rules.prayers import Answered
from teams.services import lineups
from teams.services.affiliations import must_choose


@dataclass(frozen=True)
class LineupPanel:
    squad: Squad
    crowd: tuple[int, list[Throw]] | None
    forms: dict[str, Action]
    shop: Shop | None
    problems: list[str]
    is_mine: bool
    locked_hires: list[str]  # By key. These and the `locked_prayers` are those that this reader may not remove.
    locked_prayers: list[Answered]

    @property
    def to_pick(self) -> str:
        """Name what the team has yet to pick, such as its god."""
        team = self.squad.team
        return choice_words(team.catalogue, team.roster).name if must_choose(team) else ""


def _forms(actions: Actions, actor: Actor, fixture: Fixture, squad: Squad, pickable: list[Player]) -> dict[str, Action]:
    side = squad.side
    team = squad.team
    anchor = f"players-{squad.side}"

    def pick(playing: list[int], **journeymen: str) -> None:
        lineups.pick(actor, fixture, side, playing, [key or linemen[0][0] for key in journeymen.values()])

    linemen = [(position.key, say(position.name)) for position in team.roster.linemen]
    choices: dict[str, Any] = {
        f"journeyman_{player.slot}": forms.ChoiceField(
            label=f"{_('Journeyman')} {player.shirt}", choices=linemen, initial=player.position_key, required=False
        )
        for player in squad.journeymen
        if len(linemen) > 1
    }
    found = {
        "pick": actions.add(
            f"pick-{side}",
            anchor,
            pick,
            playing=forms.TypedMultipleChoiceField(
                label=_("Who plays"),
                choices=[(player.pk, player.known_as) for player in pickable],
                initial=[player.pk for player in squad.playing],
                coerce=int,
                required=False,
                widget=forms.CheckboxSelectMultiple,
            ),
            **choices,
        ),
    }
    guard(found["pick"])
    if team.edition.inducing.petty_cash:
        found["petty_cash"] = actions.add(
            f"petty-cash-{side}",
            f"hires-{side}",
            partial(lineups.set_petty_cash, actor, fixture, side),
            petty_cash=GoldField(
                0,
                MOST_GOLD,
                label=_("Petty cash (k)"),
                help_text=_("It adds to the team value. What is not spent goes back to the treasury."),
                initial=squad.petty_cash,
            ),
        )
        guard(found["petty_cash"])
    return found


def _crowd(section: MatchSection, squad: Squad) -> tuple[int, list[Throw]] | None:
    dice = section.match().dice(squad.team, "crowd", 1, {})
    with suppress(NotRolled):
        return crowd(squad.team.edition, squad.team.fans, dice), dice.throws
    return None


def _locked(draft: Draft, squad: Squad) -> tuple[list[str], list[Answered]]:
    return (
        [hire.key for hire in squad.hires if is_rolled_for(draft, squad, hire)],
        [one for one in squad.answered if not one.won and is_prayer_rolled(draft, squad, one.nth)],
    )


@league_view(Need.READ, to_post=Need.PLAY)
@never_cache
@locked_on_post
def line_ups(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    fixture = load_fixture(actor, pk)
    require(request.method != "POST" or actor.reports_on(fixture))
    may_edit = actor.may_draft(fixture)
    if not (may_edit or fixture.report.is_editable):
        return to_match_page(request, fixture, too_late=request.method == "POST")
    draft = open_draft(fixture)
    section = MatchSection.of(draft)
    actions = Actions(request, draft.ways)
    if not section.squads:
        raise Http404
    benches = []
    for squad in section.squads:
        pickable = [player for player in dict.fromkeys(squad.regulars + squad.spare) if player.pk not in squad.out]
        found = _forms(actions, actor, fixture, squad, pickable) if may_edit else {}
        shop = Shop(actions, actor, fixture, squad) if may_edit else None
        problems = [] if draft.corrects else squad.problems
        locked = _locked(draft, squad) if may_edit and not actor.commissions else ([], [])
        is_mine = actor.manages(squad.team)
        benches.append(LineupPanel(squad, _crowd(section, squad), found, shop, problems, is_mine, *locked))
    benches.sort(key=lambda bench: not actor.coaches(bench.squad.team))
    context = {"fixture": fixture, "draft": draft, "benches": benches, "may_edit": may_edit, "tab": "fixtures"}
    if may_edit and draft.ways.server_dice and not (benches[0].crowd or draft.corrects):
        context["roll"] = actions.add("crowd", "values", partial(lineups.roll_crowds, actor, fixture))
    return actions.answer() or render(request, "teams/line_ups.html", context)
