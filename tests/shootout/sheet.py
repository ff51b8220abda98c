"""A shootout filled in through its page."""

from leagues.models.league import new_token
from leagues.reports.drafts import open_draft
from shootout.report.section import ShootoutSection
from shootout.services.agreement import agree
from tests.support.world import browser_of, text


def agreed(match):
    for letter in match.pair:
        agree(match.world.coaches[letter], match.fixture, match.world.teams[letter])
    return match


class Shooting:
    """Each team's number 1 sweeps, and 2, 3 and 4 queue; the match's first letter attacks first."""

    def __init__(self, match):
        self.match, self.url = match, match.url("shootout")
        self.client = browser_of(match.filer)

    def id_of(self, shirt):
        return self.match.id_of(shirt) if self.match.world.league.house_rules.tracks_players else int(shirt[1:])

    def tries(self, do="", **data):
        """Returns the refusal, if there is one."""
        data = {"token": new_token(), "do": do, **data}
        response = self.client.post(self.url, data, headers={"HX-Request": "true"})
        self.context, self.page = response.context, text(response)
        return self.context["refusal"]

    def tap(self, do="", **data):
        assert not (refusal := self.tries(do, **data)), refusal
        return self

    def line_up(self, letter, **data):
        side, rest = self.match.side(letter), " ".join(str(self.id_of(f"{letter}{number}")) for number in (2, 3, 4))
        return self.tap("pick", side=side, player=self.id_of(f"{letter}1")).tap("ready", side=side, rest=rest, **data)

    def prepare(self, **data):
        first, second = self.match.pair
        return self.tap("begin", **data).line_up(first).line_up(second).tap("first", side=self.match.side(first))

    def attempts(self, *outcomes):
        for outcome in outcomes:
            self.tap("attempt", outcome=outcome)
        return self

    def undo(self, times=1):
        for _ in range(times):
            self.tap(undo=self.section.moves[-1][0].pk)
        return self

    @property
    def section(self):
        return ShootoutSection.of(open_draft(self.match.fixture))
