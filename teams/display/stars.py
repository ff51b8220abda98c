"""A star has no entries: his career is read from the settled reports that he is in."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _

from leagues.models import League, Revision, Season, Settlement
from leagues.reports.sheets import Sheet
from leagues.rules.standings import Outcome
from leagues.services.writing import spelling
from leagues.utils.spelling import has_words, plain_words
from teams.display.offers import StarCard, key_words
from teams.models import Player, Team
from teams.report import sheet as part
from teams.report.squads import HIRES
from teams.rules.catalogue import Catalogue
from teams.rules.editions import Deed
from teams.rules.events import Act, Hire, HireRole
from teams.rules.hires import ANY_TEAM, Star
from teams.rules.shop import contested
from teams.terms import ACTS, DEEDS


@dataclass(frozen=True)
class StarOuting:
    """One team's hiring of a star. He has not `played` if both teams hired him, and neither got him."""

    fixture_id: int
    side: int
    played_at: datetime
    hire: Hire
    played: bool
    outcome: Outcome
    deeds: Counter[Act]  # Its casualties are those that he inflicted.
    was_hurt: bool

    @property
    def deed_words(self) -> list[str]:
        labels = {**ACTS, Act.CASUALTY: DEEDS[Deed.CASUALTY]}
        told = [f"{labels[act]} × {count}" if count > 1 else str(labels[act]) for act, count in self.deeds.items()]
        return [*told, _("Suffered a casualty")] if self.was_hurt else told


@dataclass
class StarCareer:
    """A star whose name was only typed has no `key`."""

    key: str
    name: str
    outings: list[StarOuting] = field(default_factory=list)  # The latest first.

    @property
    def hires(self) -> int:
        return len(self.outings)

    @property
    def _outcomes(self) -> list[Outcome]:
        """An old report may give a team the same typed star twice, which is still one match."""
        return list({(one.fixture_id, one.side): one.outcome for one in self.outings if one.played}.values())

    @property
    def matches(self) -> int:
        return len(self._outcomes)

    def _ended(self, outcome: Outcome) -> int:
        return self._outcomes.count(outcome)

    @property
    def won(self) -> int:
        return self._ended(Outcome.WIN)

    @property
    def drawn(self) -> int:
        return self._ended(Outcome.DRAW)

    @property
    def lost(self) -> int:
        return self._ended(Outcome.LOSS)

    @property
    def touchdowns(self) -> int:
        return sum(outing.deeds[Act.TOUCHDOWN] for outing in self.outings)

    @property
    def casualties(self) -> int:
        return sum(outing.deeds[Act.CASUALTY] for outing in self.outings)

    @property
    def gold(self) -> int:
        return sum(outing.hire.price for outing in self.outings)


def _outings_in(
    catalogue: Catalogue, fixture_id: int, sheet: Sheet, events: list[dict[str, Any]], hires: Sequence[Sequence[Hire]]
) -> Iterator[StarOuting]:
    for side, own in enumerate(hires):
        lost = contested(catalogue, own, hires[1 - side])
        for hire in own:
            if hire.role is not HireRole.STAR or hire.player is None:
                continue
            his = [Act(event["act"]) for event in events if event["player"] == hire.player]
            deeds = Counter[Act](act for act in his if act is not Act.CASUALTY)
            deeds.update(Act.CASUALTY for event in events if event["culprit"] == hire.player)
            yield StarOuting(
                fixture_id=fixture_id,
                side=side,
                played_at=sheet.played_at,
                hire=hire,
                played=hire.key not in lost,
                outcome=sheet.outcome(side),
                deeds=deeds,
                was_hurt=Act.CASUALTY in his,
            )


def _outings(league: League, season: Season | None = None, key: str | None = None) -> list[StarOuting]:
    """Each hiring of a star made a row for him, and those rows lead to the few reports worth opening."""
    guests = Player.objects.filter(team__league=league, role=HireRole.STAR)
    if key is not None:
        guests = guests.filter(profile_key=key)
    revisions = Revision.objects.filter(fixture__in=guests.values("fixture"))
    if season:
        revisions = revisions.filter(fixture__round__season=season)
    # The line-ups are nearly all of a report, so they are left in the database.
    paths = (f"parts__{part.PART}__{path}" for path in ("events", "lineups__0__hires", "lineups__1__hires"))
    in_force = revisions.filter(settlement__state=Settlement.State.DONE).order_by("-played_at", "-settlement__place")
    catalogue = league.house_rules.catalogue
    found = (
        outing
        for fixture, played_at, score, outline, events, *hires in in_force.values_list(
            "fixture", "played_at", "score", "outline", *paths
        )
        for outing in _outings_in(
            catalogue,
            fixture,
            Sheet(played_at, score, outline),
            events,
            [HIRES.validate_python(own or ()) for own in hires],
        )
    )
    return [outing for outing in found if key in (None, outing.hire.item)]


def careers(league: League, season: Season | None) -> list[StarCareer]:
    """List the stars who were hired, the most hired first. Those who were only typed come last, by their spelling."""
    stars = league.house_rules.catalogue.stars
    found: dict[tuple[str, str], StarCareer] = {}
    for outing in _outings(league, season):
        key = outing.hire.item
        name = stars[key].name if key in stars else outing.hire.name
        found.setdefault((key, "" if key else spelling(name)), StarCareer(key, name)).outings.append(outing)
    return sorted(found.values(), key=lambda career: (not career.key, -career.hires, -career.touchdowns, career.name))


def career_of(league: League, key: str) -> StarCareer | None:
    """Return None for a key that is neither in the catalogue nor in a report."""
    star = league.house_rules.catalogue.stars.get(key)
    outings = _outings(league, key=key)
    if star is None and not outings:
        return None
    return StarCareer(key, star.name if star else outings[0].hire.name, outings)


def suitors(league: League, star: Star) -> list[Team]:
    """List the league's teams that may hire him."""
    return [team for team in Team.objects.filter(league=league) if star.plays_with(team.hiring_keys)]


def unhired(league: League, hired: list[StarCareer]) -> list[StarCard]:
    catalogue = league.house_rules.catalogue
    keys = {career.key for career in hired}
    cards = (StarCard(catalogue, star) for key, star in catalogue.stars.items() if not (star.retired or key in keys))
    return sorted(cards, key=lambda card: card.star.name)


def matches_search(catalogue: Catalogue, key: str, name: str, query: str) -> bool:
    """Look in his name and his partner's, then in his skills and whom he plays for.

    Only a name is found by a part of a word, or "griff" would bring every star with Griffes.
    """
    if (star := catalogue.stars.get(key)) is None:
        return has_words(query, name)
    partner = StarCard(catalogue, star).partner
    skills = (catalogue.skills[skill].name for skill in star.profile.skills)
    texts = [words for skill in skills for words in (skill.en, skill.fr)]
    texts += [key_words(catalogue, team) for team in star.plays_for if team != ANY_TEAM]
    facts = plain_words(" ".join(texts))
    return all(word in facts or has_words(word, name, partner.name if partner else "") for word in plain_words(query))
