from collections.abc import Sequence
from typing import Annotated, Literal

from django.utils.translation import gettext as _
from pydantic import BaseModel, ConfigDict, Field

from leagues.access import Actor
from leagues.errors import Refused, blaming
from leagues.models import Fixture
from leagues.models.league import new_token
from leagues.plugins import Events
from leagues.reports.state import Draft
from leagues.services.drafts import drafting
from leagues.utils.formatting import cannot_show
from teams.report.events import event_taps
from teams.report.guest_injuries import OUT, fates
from teams.report.injuries import treated
from teams.report.match import MatchSection
from teams.report.squads import enlist
from teams.rules.casualties import possible_harms, questions
from teams.rules.events import REGENERATED, Act, By, Given, Happening, Phase
from teams.rules.medics import Treatment
from teams.services import events


class MatchEvent(BaseModel):
    """`side` and `player` did it, or suffered a casualty. No player: one who is not on the roster."""

    model_config = ConfigDict(extra="forbid")

    act: Literal[
        "touchdown",
        "completion",
        "interception",
        "casualty",
        "send-off",
        "mvp",
        "deflection",
        "throw",
        "landing",
        "awarded",
        "catch",
    ]
    side: Annotated[int, Field(ge=0, le=1)]
    player: int | None = None
    by: By | None = None
    culprit: int | None = None
    overtime: bool = False
    in_prayer: bool = False
    dice: Annotated[dict[str, int], Field(max_length=10)] = {}
    result: str | None = None
    apothecary: bool = False
    reroll_regeneration: bool = False


def _given(section: MatchSection, event: MatchEvent, player: int | None) -> Given:
    given = Given(event.dice, event.result, event.apothecary, event.reroll_regeneration)
    edition = section.edition
    if given == Given():
        return given
    if Act(event.act) is not Act.CASUALTY or player not in section.players:
        raise Refused(_("Only a casualty of a player on the roster has an injury."))
    if not section.players[player].has_career:
        results = [fate for fate in fates(section.players[player], list(Treatment)) if fate != OUT]
        if event.dice or event.result not in (None, *results):
            words = _("A star player or a mercenary gets no dice. Give no result, or one of these: %(keys)s.")
            raise Refused(words % {"keys": ", ".join(results)})
        return given
    victim = treated(section.players[player].victim, given)
    results = [harm.key for harm in possible_harms(edition)] + ([REGENERATED] if victim.regeneration else [])
    asked = questions(edition, victim)
    if event.result not in (None, *results) or (event.result and event.dice):
        raise Refused(_("Give dice, or one of these results: %(keys)s.") % {"keys": ", ".join(results)})
    for question, value in event.dice.items():
        if question not in asked:
            raise Refused(_("The dice of this injury are: %(keys)s.") % {"keys": ", ".join(asked)})
        if value not in asked[question].faces:
            raise Refused(cannot_show(asked[question], value))
    return given


def _replace(actor: Actor, fixture: Fixture, listed: Sequence[MatchEvent]) -> None:
    with drafting(actor, fixture) as report:
        event_taps(report).exclude(data__phase=Phase.SHOOTOUT).update(undone=True)
        if not listed:
            return
        ids = enlist(events.tracked(fixture).squads)  # Journeymen have negative ids until then.
        section = events.tracked(fixture)
        for index, event in enumerate(listed):
            player, culprit = (pk and ids.get(pk, pk) for pk in (event.player, event.culprit))
            with blaming(f"events.{index}"):
                happening = Happening(
                    Act(event.act),
                    event.side,
                    player,
                    event.by or (By.REFEREE if Act(event.act) is Act.SEND_OFF else None),
                    culprit,
                    _given(section, event, player),
                    Phase.OVERTIME if event.overtime else Phase.MATCH,
                    event.in_prayer,
                )
                events.add(section, new_token(), happening)


def _line_ups(draft: Draft) -> list[list[tuple[int, str]]]:
    return [[(player.pk, player.known_as) for player in squad.playing] for squad in MatchSection.of(draft).squads]


EVENTS = Events(
    [MatchEvent], lambda fixture: event_taps(fixture.report).filter(undone=False).count(), _replace, _line_ups
)
