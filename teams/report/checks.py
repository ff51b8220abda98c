"""Refuse events that cannot have happened."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from leagues.errors import Refused
from leagues.reports.state import Draft
from teams.models import Player
from teams.report.squads import Squad
from teams.report.treatments import Ward, injury_rolls
from teams.rules.casualties import Result
from teams.rules.concessions import Concession, awarded, mvps
from teams.rules.editions import Edition
from teams.rules.events import BY_SKILL, CAUSES, WITH_CULPRIT, Act, By, Happening
from teams.rules.hires import Does
from teams.rules.medics import asked_for
from teams.rules.mvp import NOMINEES, MvpPick


def acts_of(edition: Edition, squads: Sequence[Squad] = ()) -> list[Act]:
    """List what the edition counts, and what the Prayers of these squads add."""
    prayed = {deed for squad in squads for prayer in squad.prayer_list for deed in prayer.spp}
    return [act for act in Act if act in edition.spp or act in (Act.SEND_OFF, Act.AWARDED, *prayed)]


def ward_of(squad: Squad, draft: Draft | None, *left_out: Player) -> Ward:
    """The commissioner who corrects a match may take back a treatment for which the server has rolled."""
    rolls = injury_rolls(draft.fixture, draft.rolls) if draft else {}
    players = {player.pk: player for player in (*squad.playing, *left_out)}
    return Ward(squad.team.edition, squad.medics, players, rolls, binds=not (draft and draft.corrects))


def _way_on(squad: Squad) -> str:
    if squad.typed_inducements and not squad.team.edition.hires_are_typed:
        return _(
            "An inducement that is only a typed name treats nobody. "
            "Replace it with one from the list under “Line-ups and inducements”, or take the treatment off this injury."
        )
    return _("Check what was hired under “Line-ups and inducements”, or take the treatment off this injury.")


@dataclass(frozen=True)
class Checker:
    edition: Edition
    squads: Sequence[Squad]
    players: dict[int, Player]
    pick: MvpPick
    concession: Concession | None
    touchdowns: Sequence[int]
    has_mvp: bool = True
    draft: Draft | None = None  # For the dice that the server has rolled.

    def mvp_taps(self, side: int) -> int:
        """Count the MVPs, or the nominees, that this side names."""
        due = mvps(self.edition, self.concession, side) * self.has_mvp
        if self.pick is MvpPick.NAMED or not due:
            return due
        return min(NOMINEES.get(self.pick, 0), sum(player.has_career for player in self.squads[side].playing))

    def awarded(self, side: int) -> int:
        return awarded(self.edition, self.touchdowns, self.concession, side)

    def check(self, event: Happening, earlier: Sequence[Happening]) -> None:
        if event.act not in acts_of(self.edition, [self.squads[event.side]]):
            if event.act is Act.CATCH:
                raise Refused(_("A catch counts only for a team whose Prayer rewards it."), "who")
            raise Refused(_("This edition does not count that."))
        if event.by not in CAUSES.get(event.act, (None,)) or (event.culprit and event.by not in WITH_CULPRIT):
            raise Refused(_("That is not something that can cause this event."), "by")
        self._check_playing(event.player, event.side, "who")
        self._check_playing(event.culprit, 1 - event.side, "by")
        self._check_cause(event)
        alike = [other for other in earlier if (other.act, other.side) == (event.act, event.side)]
        his = [other for other in alike if event.player and other.player == event.player]
        squad = self.squads[event.side]
        if event.act is Act.MVP:
            self._check_mvp(event, len(alike), is_repeated=bool(his))
        if event.act is Act.AWARDED and len(alike) >= self.awarded(event.side):
            raise Refused(_("%(team)s has no awarded touchdown left to give.") % {"team": squad.team}, "who")
        if event.act is Act.SEND_OFF and event.player and his:
            shirt = self.players[event.player].shirt
            raise Refused(_("%(player)s has already been sent off in this match.") % {"player": shirt}, "who")
        if event.act is Act.CASUALTY and any(other.injury.result == Result.DEAD for other in his):
            raise Refused(_("This player has already died in this match."), "who")
        if asked_for(event.injury):
            self._check_treatments(event, earlier)

    def _check_treatments(self, event: Happening, earlier: Sequence[Happening]) -> None:
        squad = self.squads[event.side]
        ward = ward_of(squad, self.draft)
        taken = ward.uses_in(earlier)
        for use in ward.uses_in([*earlier, event])[len(taken) :]:
            if not ward.allows(use, taken):
                raise Refused(f"{ward.refusal(use, taken)} {_way_on(squad)}", use.treatment.value)
            taken.append(use)

    def _check_cause(self, event: Happening) -> None:
        opponents = self.squads[1 - event.side]
        if event.by is By.BIASED and not opponents.bought(Does.REFEREE):
            raise Refused(_("%(team)s has hired no Biased Referee.") % {"team": opponents.team}, "by")
        if event.by in BY_SKILL:
            if not self.edition.spp_by_skill:
                raise Refused(_("This edition does not count that."), "by")
            if event.culprit and BY_SKILL[event.by] not in self.players[event.culprit].skill_keys:
                raise Refused(_("%(player)s lacks that skill.") % {"player": self.players[event.culprit].shirt}, "by")

    def _check_mvp(self, event: Happening, named: int, *, is_repeated: bool) -> None:
        team = {"team": self.squads[event.side].team}
        taps = self.mvp_taps(event.side)
        if not self.has_mvp:
            raise Refused(_("A friendly has no MVP."), "who")
        if self.pick is MvpPick.RANDOM:
            raise Refused(_("In this league the server draws the MVP."), "who")
        if not taps:
            raise Refused(_("%(team)s has conceded, and gets no MVP.") % team, "who")
        if event.player and not self.players[event.player].has_career:
            raise Refused(_("A star player or a mercenary cannot be the MVP."), "who")
        if self.pick is MvpPick.NAMED:
            if named >= taps:
                raise Refused(_("%(team)s already has an MVP. Remove that one first.") % team, "who")
        elif is_repeated or not event.player:
            raise Refused(_("The nominees must be different players of the line-up."), "who")
        elif named >= taps:
            raise Refused(_("%(team)s has all its nominees. Remove one first.") % team, "who")

    def _check_playing(self, player: int | None, side: int, field: str) -> None:
        squad = self.squads[side]
        if player is None:
            return
        if player not in self.players or self.players[player].team_id != squad.team.pk:
            raise Refused(_("That player is not one of %(team)s.") % {"team": squad.team}, field)
        if all(other.pk != player for other in squad.playing):
            if self.players[player].is_journeyman:
                raise Refused(_("The team no longer needs this journeyman. If he played, change the line-up."), field)
            if not self.players[player].has_career:
                words = _("%(player)s is no longer hired. Hire him again, or remove this event.")
                raise Refused(words % {"player": self.players[player].shirt}, field)
            has_left = self.players[player].left
            words = _("%(player)s has left the team.") if has_left else _("%(player)s is out of this match.")
            raise Refused(words % {"player": self.players[player].shirt}, field)
