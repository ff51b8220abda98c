"""What a warband finds at a location. `data/locations.toml` says what each kind of find means."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ledger.dice import Die
from warbands.rules.asking import Asker
from warbands.rules.band import Band, Fighter

Find = Mapping[str, Any]


@dataclass
class Finds:
    gold: int = 0
    shards: int = 0
    zombies: int = 0
    items: Counter[str] = field(default_factory=Counter)
    boons: Counter[str] = field(default_factory=Counter)
    xp: Counter[int] = field(default_factory=Counter)  # By hero.
    hero: Fighter | None = None  # Who was sent, or taught.
    befalls: dict[str, Any] = field(default_factory=dict)  # Him, as an entry's data.


@dataclass
class Visit:
    """`explorers` are the heroes who are there, and `taken` the artefacts that the campaign has found already."""

    ask: Asker
    band: Band
    explorers: Sequence[Fighter]
    taken: Collection[str] = ()
    found: Finds = field(default_factory=Finds)

    def search(self, location: str) -> Finds:
        self._all(self.band.catalogue.locations[location].finds)
        return self.found

    def _all(self, finds: Sequence[Find]) -> None:
        faction = self.band.faction.key
        for find in finds:
            if (
                faction in find.get("only", [faction])
                and faction not in find.get("not_for", ())
                and self._is_there(find)
            ):
                self._branch(find)
                self._take(find)

    def _is_there(self, find: Find) -> bool:
        if "on" not in find:
            return True
        self.ask.target = find["on"]
        is_there: bool = self.ask.roll("there") >= self.ask.target
        self.ask.target = 0
        return is_there

    def _hero(self, stem: str, among: Sequence[Fighter], *more: str) -> Fighter | None:
        options = [*(f"warrior:{hero.id}" for hero in among), *more]
        chosen = self.ask.choose(stem, options) if among else ""
        return next((hero for hero in among if str(hero.id) == chosen), None)

    def _branch(self, find: Find) -> None:
        ask, leader = self.ask, self.band.leader
        if "table" in find:
            roll = ask.roll("find")
            self._all([next(row for row in find["table"] if roll <= row["up_to"])])
        elif "choice" in find:
            chosen = ask.choose("choice", [f"word:{row['word']}" for row in find["choice"]])
            self._all([row for row in find["choice"] if row["word"] == chosen])
        elif "leadership" in find:
            always_passes = self.band.faction.key in find.get("always", ())
            passes = always_passes or (leader and ask.total("leadership") <= leader.stats["Ld"])
            self._all(find["leadership"] if passes else find.get("otherwise", ()))
        elif "special" in find:
            {"well": self._well, "shop": self._shop, "merchant": self._merchant, "pit": self._pit}[find["special"]]()
        self._all(find.get("then", ()))

    def _take(self, find: Find) -> None:
        ask = self.ask
        found = self.found
        present = [hero for hero in self.band.heroes if not hero.is_away]
        found.gold += ask.amount("gold", find.get("gold", 0))
        found.shards += ask.amount("shards", find.get("shards", 0))
        found.zombies += ask.amount("zombies", find.get("zombies", 0))
        if keys := self._offered([find["item"], *find.get("or", ())] if "item" in find else []):
            count = ask.amount("count", find.get("count", 1))
            found.items[ask.choose("item", [f"item:{key}" for key in keys])] += count
        if "boon" in find:
            found.boons[find["boon"]] += 1
        if "leader_xp" in find and self.band.leader:
            found.xp[self.band.leader.id] += find["leader_xp"]
        for _point in range(ask.amount("xp", find.get("shared_xp", 0))):
            found.xp.update(hero.id for hero in [self._hero("share", present)] if hero)
        if "teaches" in find and not self.band.catalogue.skill_lists[find["teaches"]].retired:
            found.hero = self._hero("pupil", present)
            found.befalls = {"lists": {find["teaches"]: 1}}
            if "trait" in find:
                found.befalls["traits"] = {find["trait"]: 1}
        if "artefact" in find:
            self._artefact()

    def _offered(self, items: Sequence[str]) -> list[str]:
        """Nobody finds an item that the league has retired."""
        return [key for key in items if not self.band.catalogue.items[key].retired]

    def _artefact(self) -> None:
        artefacts = self.band.catalogue.artefacts
        if left := set(self._offered(artefacts)) - set(self.taken):
            while (artefact := artefacts[self.ask.roll("artefact", Die.of(len(artefacts))) - 1]) not in left:
                pass
            self.found.items[artefact] += 1

    def _well(self) -> None:
        self.found.hero = hero = self._hero("volunteer", self.explorers)
        if hero and self.ask.roll("toughness") <= hero.stats["T"]:
            self.found.shards += 1
        elif hero:
            self.found.befalls = {"out_for": 1}

    def _shop(self) -> None:
        gold = self.ask.roll("gold")
        self.found.gold += gold
        if gold == 1:
            self.found.items.update(self._offered(["lucky_charm"]))

    def _merchant(self) -> None:
        one, two = self.ask.roll("gold"), self.ask.roll("gold")
        if one == two:
            self.found.items.update(self._offered(["merchants_seal"]))
        else:
            self.found.gold += 5 * (one + two)

    def _pit(self) -> None:
        self.found.hero = hero = self._hero("volunteer", self.explorers, "word:nobody")
        if hero and self.ask.roll("descent") == 1:
            self.found.befalls = {"fate": "dead"}
        elif hero:
            self.found.shards += self.ask.amount("shards", "D6+1")
