"""One answer for all the teams that a file gives no race."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from duels.models import Fighter
from teams.models import Team
from tests.duels.club import Club
from tests.exchange.files import bring, campaign, xlsx
from tests.support.world import browser_of, found, text
from warbands.models import Warband

RESULTS = "Home,Away,Score\nAnts,Bees,1-0\nCats,Dogs,2-2\n"


class Preview:
    def __init__(self, boss, content):
        file = SimpleUploadedFile("file", content.encode() if isinstance(content, str) else content)
        self.client = browser_of(boss)
        self.page = self.client.post(reverse("import", args=[boss.league.slug]), {"files": file}, follow=True)
        self.url = self.page.request["PATH_INFO"]

    def send(self, do="update", **data):
        self.page = self.client.post(self.url, {"do": do, **data}, follow=True)
        return self

    def key(self, name):
        return next(question.key for question in self.page.context["questions"] if name in question.prompt)

    @property
    def unanswered(self):
        return [question.prompt for question in self.page.context["run"].review.unanswered]


@pytest.fixture
def boss(site):
    return found()


def races():
    return dict(Team.objects.values_list("name", "race"))


@pytest.mark.parametrize(
    ("content", "prefix"), [(RESULTS, "new:"), ("Team,Coach\nAnts,a\nBees,b\nCats,c\nDogs,d\n", "")]
)
def test_it_leaves_alone_an_answer_sent_with_it_and_each_can_be_changed_afterwards(boss, content, prefix):
    preview = Preview(boss, content)
    assert "The same race for all that remain" in text(preview.page)
    preview.send(**{"rest-race": "orc", preview.key("Bees"): f"{prefix}dwarf"})
    assert (preview.unanswered, "all that remain" in text(preview.page), races()) == ([], False, {})
    preview.send(**{preview.key("Dogs"): f"{prefix}human"}).send("confirm")
    assert races() == {"Ants": "orc", "Bees": "dwarf", "Cats": "orc", "Dogs": "human"}


def test_it_holds_for_one_file_and_not_for_a_race_that_the_file_gives(boss):
    Preview(boss, "Team,Race\nAnts,\nBees,Dwarf\nCats,\n").send(**{"rest-race": "orc"}).send("confirm")
    assert races() == {"Ants": "orc", "Bees": "dwarf", "Cats": "orc"}
    preview = Preview(boss, RESULTS)
    assert (preview.unanswered, "all that remain" in text(preview.page)) == (["Which team is “Dogs”?"], False)


def test_a_name_close_to_another_is_still_asked_about(boss):
    bring(boss, "Team,Race\nRed Ants,Human\n")
    preview = Preview(boss, RESULTS + "Mad Dogs,Bees,0-0\n").send(**{"rest-race": "orc"})
    assert preview.unanswered == ["Which team is “Ants”?", "Which team is “Mad Dogs”?"]


@pytest.mark.parametrize("data", [{"rest-race": "martian"}, {"rest-race": "\x00"}, {"rest-other": "orc"}])
def test_what_is_not_on_offer_answers_nothing(boss, data):
    assert len(Preview(boss, RESULTS).send(**data).unanswered) == 4


def test_sent_with_the_confirmation_it_is_previewed_first(boss):
    preview = Preview(boss, RESULTS).send("confirm", **{"rest-race": "orc"})
    assert ("Nothing is imported yet" in text(preview.page), preview.unanswered, races()) == (True, [], {})


def test_a_workbook_has_one_answer_for_its_teams_and_another_for_its_referees(boss):
    book = xlsx(
        Teams=[["Team", "Coach"], ["Ants", "a"], ["Bees", "b"]],
        Referees=[["Referee", "XP"], ["Pim", 1], ["Zoë", 2]],
        Results=[["Home", "Away", "Score"], ["Ants", "Cats", "1-0"]],
    )
    Preview(boss, book).send(**{"rest-race": "orc", "rest-referee": "dwarf"}).send("confirm")
    assert races() == dict.fromkeys(("Ants", "Bees", "Cats"), "orc")
    assert [referee.race.key for referee in boss.league.referees.all()] == ["dwarf"] * 2


@pytest.mark.parametrize(
    "content", ["Home,Away,Winner\nAnts,Bees,Ants\n", "Warband,Type of warband,Gold\nAnts,,5\nBees,,6\n"]
)
def test_warbands_get_one_type(site, content):
    preview = Preview(campaign(), content)
    assert "The same type of warband for all that remain" in text(preview.page)
    preview.send(**{"rest-race": "undead"}).send("confirm")
    assert [warband.faction_key for warband in Warband.objects.all()] == ["undead"] * 2


def test_fighters_are_all_entered(site):
    Preview(Club().boss, "Home,Away,Winner\nAda,Bob,Ada\n").send(**{"rest-race": "ordinary"}).send("confirm")
    assert Fighter.objects.filter(name__in=["Ada", "Bob"]).count() == 2
