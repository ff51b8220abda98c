"""A small Mordheim campaign, set up and fought through the services."""

from itertools import count

from leagues.models import ContentChange, Format, League, Stage
from leagues.models.league import new_token
from leagues.reports.drafts import open_draft
from leagues.services import corrections, fixtures, reports, seasons
from leagues.services.leagues import found_league
from tests.support.world import Playing, World, account
from warbands.decisions.pending import matters
from warbands.decisions.situation import WarbandSituation
from warbands.decisions.steps import Reply
from warbands.entries.books import books_of
from warbands.models import BOOK, CampaignRules, Warrior
from warbands.report.battle import BattleSection
from warbands.rules.battle import Fall, Feat, Scenario
from warbands.services import battles, deciding, recruiting, trading

# Two heroes, then a group of three.
ROSTERS = {
    "reikland": ("champion", "youngblood", "warrior"),
    "undead": ("necromancer", "dreg", "zombie"),
    "possessed": ("mutant", "mutant", "brethren"),
    "sisters": ("sister_superior", "augur", "novice"),
    "orcs": ("big_un", "big_un", "boy"),
    "dwarfs": ("engineer", "troll_slayer", "beardling"),
}
NO_LOCATION = (1, 2, 3, 4, 5, 6)


class Campaign(World):
    """Warbands A, B, C… in an open season. A0 leads A, A1 and A2 are its other heroes, and AG is its group."""

    def __init__(self, *factions, name="Test Campaign", rules=None, **settings):
        league = League(name=name, game_key="mordheim", **settings)
        self.boss = found_league(account("boss"), league, [CampaignRules(**rules or {})])
        self.league, self.coaches, self.teams, self.days = self.boss.league, {}, {}, count(200, -1)
        for letter, faction in zip("ABCDEFGH", factions or ("reikland", "undead", "possessed"), strict=False):
            self.enter(letter, faction)
        shape = seasons.Shape(Format.OPEN)
        self.season = seasons.draw_season(self.boss, "One", list(self.teams.values()), self.league.today(), 7, shape)

    def found(self, letter, faction):
        coach = self.coaches[letter] = self.joins(f"coach-{letter}")
        self.teams[letter] = recruiting.found(coach, f"Band {letter}", faction, coach.member, f"{letter}0")
        return self.teams[letter]

    def enter(self, letter, faction):
        self.found(letter, faction)
        for mark, profile in zip("12G", ROSTERS[faction], strict=True):
            self.recruit(letter + mark, profile, count=3 if mark == "G" else 1, mutations=["spines"])
        for subject in [subject for key, subject in self.waiting(letter) if key == "spell"]:
            self.decide(subject, "spell", 1 if self.league.typed_dice else "roll")

    def changes(self, **tables):
        """Store a new version of the league's own content: each table's rows, by key."""
        version = new_token()
        for table, rows in tables.items():
            for key, row in rows.items():
                ContentChange.objects.create(
                    league=self.league, version=version, book=BOOK, table=table, key=key, row=row
                )
        self.league.competitors.update(content_version=version)
        League.objects.filter(pk=self.league.pk).update(content_version=version, version=new_token())
        for row in (self.league, *(coach.league for coach in self.coaches.values()), *self.teams.values()):
            row.content_version = version
        return self

    def own(self, name):
        """The coach and the warband of a letter, or of a warrior."""
        return self.coaches[name[0]], self.teams[name[0]]

    def band(self, letter):
        return books_of(self.teams[letter]).band

    def gold(self, letter):
        return self.band(letter).coffers.gold

    def row(self, name):
        return Warrior.objects.filter(warband__league=self.league, name=name).latest("pk")

    def __getitem__(self, name):
        return self.row(name).fighter

    def recruit(self, name, profile, **options):
        recruiting.recruit(*self.own(name), profile, name=name, **options)
        return self

    def buy(self, name, *items):
        """For a warrior, or for the stash of a letter."""
        for item in items:
            trading.buy(*self.own(name), item, self[name].id if name[1:] else None)
        return self

    def note(self, name, **changes):
        trading.note(self.boss, self.teams[name[0]], "For the test.", warrior=name[1:] and self[name].id, **changes)
        return self

    def waiting(self, letter):
        """The matters that are due, each with its warrior's name or the letter."""
        band, due = self.band(letter), matters(WarbandSituation(books_of(self.teams[letter])))
        return [
            (matter.key, band.fighter(matter.subject).name if matter.subject else letter)
            for matter in due
            if matter.is_due
        ]

    def progress(self, name, key, by=None):
        return deciding.run(deciding.find(self.teams[by or name[0]], key, self[name].id if name[1:] else 0))

    def decide(self, name, key, *replies, by=None, actor=None):
        """Each reply is a die, an option, "roll" or "back". Returns the batch once the matter is over."""
        coach, warband = self.own(by or name)
        for answer in replies or [""]:
            question, way = self.progress(name, key, by).question, {answer: True} if answer in ("roll", "back") else {}
            reply = Reply(question, "" if way else str(answer), **way)
            batch = deciding.decide(actor or coach, warband, key, self[name].id if name[1:] else 0, reply)
        return batch

    def explore(self, letter):
        """With no double, so no location."""
        for face in NO_LOCATION:
            if self.decide(letter, "explore", face):
                return

    def battle(self, letters):
        return Fighting(self, letters)

    def fight(self, letters="AB", **falls):
        """The first letter wins. `B1=(23, 1)` puts B1 out of action, by nobody, with these dice."""
        return self.battle(letters).all_fall(**falls).play()


class Fighting(Playing):
    """A battle, arranged for the next day. The first letter's coach files it as a win; the commissioner confirms."""

    def __init__(self, world, letters):
        self.world, self.pair, self.filer, self.opponent = world, letters, world.coaches[letters[0]], world.boss
        sides = [world.teams[letter] for letter in letters]
        self.pk = fixtures.arrange(world.boss, world.season.rounds.get(), sides, Stage.LEAGUE).pk
        self.type(days_ago=next(world.days), won_by=0)

    @property
    def section(self):
        return BattleSection.of(open_draft(self.fixture))

    @property
    def errors(self):
        draft = open_draft(self.fixture)
        return [problem.text for section in draft.sections for problem in section.problems]

    def falls(self, victim, *replies, by=None):
        """Each reply is a die, an option or "roll"."""
        event = Fall(self.world[victim].id, by and self.world[by].id)
        self.last_tap = battles.tap(self.filer, self.fixture, new_token(), event)
        for answer in replies:
            question = self.section.log[-1].progress.question
            reply = Reply(question, roll=True) if answer == "roll" else Reply(question, str(answer))
            battles.give_injury(self.filer, self.fixture, self.last_tap.pk, reply)
        return self

    def all_fall(self, **falls):
        for victim, dice in falls.items():
            self.falls(victim, *dice if isinstance(dice, tuple) else [dice])
        return self

    def feat(self, scenario, name):
        battles.tap(self.filer, self.fixture, new_token(), Feat(Scenario(scenario), self.world[name].id))
        return self

    def without(self, *victims):
        ids = [self.world[victim].id for victim in victims]
        for logged in self.section.log:
            if getattr(logged.event, "victim", None) in ids:
                battles.remove(self.filer, self.fixture, logged.tap.pk)
        return self

    def correcting(self, *spared):
        """Begin a correction as the commissioner, in which these warriors did not fall."""
        self.filer = self.world.boss
        corrections.begin(self.filer, self.fixture)
        return self.without(*spared)

    def approved_by(self, letter):
        reports.approve(self.world.coaches[letter], self.fixture, self.revision.number)
        return self
