from collections.abc import Callable, Iterable

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from leagues.display.explanations import Explained
from leagues.utils.formatting import gold, say
from ledger.models import Entry
from ledger.registry import Tone, Wording, register_wordings
from teams import terms
from teams.display.skills import explained
from teams.entries import kinds
from teams.models import Player
from teams.rules.catalogue import packaged
from teams.rules.editions import EDITIONS, Stat
from teams.rules.events import Act, By
from teams.rules.starters import CAPTAIN_SKILL

_HAS_PRO = _("He has Pro, which adds nothing to his value.")


def _skills(keys_of: Callable[[Entry], Iterable[str]]) -> Callable[[Entry, Player], list[Explained]]:
    """Explain the skills among the keys that an entry names."""

    def explain(entry: Entry, player: Player) -> list[Explained]:
        skills = player.team.catalogue.skills
        return [explained(skills[key]) for key in keys_of(entry) if key in skills]

    return explain


def _spp_rule(entry: Entry) -> str:
    award = kinds.AWARDED.read(entry)
    if entry.dice:
        return gettext("Drawn by his place among the candidates. A die that shows nobody eligible is rolled again.")
    if award.prayer:
        prayer = packaged(award.edition).prayer(award.prayer)
        return f"{say(prayer.name)} · {say(prayer.effect)}"
    if award.by:
        return gettext("%(cause)s earns the SPP of a casualty.") % {"cause": terms.CAUSES[By(award.by)]}
    if award.special_rule:
        return gettext("Brawlin’ Brutes: a casualty earns more, and a touchdown less.")
    if award.house_rule:
        return gettext("Star Player Points, by this league’s house rules.")
    return gettext("Star Player Points, %(edition)s.") % {"edition": say(EDITIONS[award.edition].name)}


def _sent_off(entry: Entry, other: str) -> str:
    return gettext("Sent off (%(count)s on his record)") % {"count": kinds.SENT_OFF.read(entry).count}


def _hired(entry: Entry, other: str) -> str:
    return gettext("Hired as Team Captain") if kinds.HIRED.read(entry).skills else gettext("Hired")


def _loyalty(entry: Entry, other: str) -> str:
    return gettext("Walks out on the team") if kinds.LOYALTY.read(entry).leaves else gettext("Stays with the team")


def _rolled(entry: Entry, other: str) -> str:
    roll = kinds.ROLLED.read(entry)
    way = str(terms.WAYS[roll.way])
    return f"{way} ({terms.CATEGORIES[roll.category]})" if roll.category in terms.CATEGORIES else way


def _advanced(entry: Entry, player: Player, other: str) -> str:
    taken = kinds.ADVANCED.read(entry)
    gain = terms.gain_words(player.team.catalogue, taken.gain)
    return gettext("Advancement %(nth)s: %(gain)s") % {"nth": taken.nth, "gain": gain}


def _advanced_rule(entry: Entry) -> str:
    taken = kinds.ADVANCED.read(entry)
    return gettext("%(way)s: %(gold)s of added value.") % {"way": terms.WAYS[taken.way], "gold": gold(taken.value)}


def _hatred(entry: Entry, player: Player, other: str) -> str:
    roll = kinds.HATRED.read(entry)
    words = gettext("Gains Hatred (%(keyword)s)") if roll.hates else gettext("Does not gain Hatred (%(keyword)s)")
    return words % {"keyword": terms.keyword_words(player.team.catalogue, roll.keyword)}


def _healing(entry: Entry, player: Player, other: str) -> str:
    roll = kinds.HEALING.read(entry)
    words = gettext("Healed: %(ill)s") if roll.heals else gettext("Not healed: %(ill)s")
    if roll.heals and roll.leaves_niggling:
        words = gettext("Healed, leaving a niggling injury: %(ill)s")
    return words % {"ill": terms.ill_words(player.team.catalogue, roll.ill, roll.of)}


def _kept(entry: Entry, other: str) -> str:
    return gettext("Kept in the redraft, for %(gold)s") % {"gold": gold(kinds.KEPT.read(entry).price)}


def _adjusted(entry: Entry, player: Player, other: str) -> str:
    change = kinds.ADJUSTED.read(entry)
    figure, before, after = change.figure, change.before, change.after
    if figure in ("learnt", "hatreds"):
        key = after or before
        catalogue = player.team.catalogue
        skill = terms.gain_words(catalogue, key) if figure == "learnt" else terms.ill_words(catalogue, "hatred", key)
        return (gettext("Gains %(skill)s") if after else gettext("Loses %(skill)s")) % {"skill": skill}
    if figure in terms.CONDITIONS:
        return f"{terms.CONDITIONS[figure]} → " + (gettext("Yes") if after else gettext("No"))
    if figure == "added_value":
        before, after = gold(before), gold(after)
    elif figure == Stat.PA:
        before, after = before or "–", after or "–"
    return f"{terms.FIGURES.get(figure) or terms.STATS[Stat(figure)]} {before} → {after}"


def _adjusted_skill(entry: Entry) -> list[str]:
    change = kinds.ADJUSTED.read(entry)
    return {"learnt": [change.after or change.before], "hatreds": ["hatred"]}.get(change.figure, [])


def _imported(entry: Entry, player: Player, other: str) -> str:
    opening = kinds.IMPORTED.read(entry)
    said = [
        gettext("Opening balance"),
        *(terms.gain_words(player.team.catalogue, key) for key in opening.learnt),
        *(terms.ill_words(player.team.catalogue, "hatred", keyword) for keyword in opening.hatreds),
        *(f"{step:+} {terms.STATS[Stat(stat)]}".replace("-", "−") for stat, step in opening.changes),
        *(f"{terms.FIGURES[key]} × {count}" for key in ("niggling", "send_offs") if (count := getattr(opening, key))),
        *(str(words) for key, words in terms.CONDITIONS.items() if getattr(opening, key, False)),
    ]
    return " · ".join(said)


def register() -> None:
    spp = _("SPP")
    hatred = _skills(lambda entry: ["hatred"])
    register_wordings(
        Wording(
            kinds.HIRED,
            _("Hired"),
            lambda entry: str(_HAS_PRO) if kinds.HIRED.read(entry).skills else "",
            words=_hired,
            explains=_skills(lambda entry: kinds.HIRED.read(entry).skills),
        ),
        Wording(kinds.MADE_CAPTAIN, _("Named Team Captain"), _HAS_PRO, explains=_skills(lambda entry: [CAPTAIN_SKILL])),
        Wording(
            kinds.IMPORTED,
            _("Opening balance"),
            unit=spp,
            words_about=_imported,
            hides_zero=True,
            explains=_skills(lambda entry: [*kinds.IMPORTED.read(entry).learnt, "hatred"]),
        ),
        Wording(
            kinds.LEFT, _("Left the team"), words=lambda entry, other: str(terms.DEPARTURES[kinds.LEFT.read(entry).why])
        ),
        Wording(
            kinds.RETIRED, _("Retired for the season"), _("He keeps his place, and is left out of the current value.")
        ),
        Wording(
            kinds.SENT_OFF, _("Player sent off"), _("Each sending-off goes on the player’s record."), words=_sent_off
        ),
        Wording(
            kinds.BANNED,
            _("Banned for the next match"),
            _("This league bans a player for one match after a set number of sendings-off."),
            tone=Tone.BAD,
        ),
        Wording(
            kinds.INJURED,
            _("Player injured"),
            terms.injury_rule,
            words=lambda entry, other: terms.injury_words(entry, misses=True),
            tone=terms.injury_tone,
        ),
        Wording(
            kinds.INJURY_TO_BE_ROLLED, _("Injury: to be rolled"), _("The server rolls it once the report is confirmed.")
        ),
        Wording(kinds.MISSED, _("Sat this match out"), _("That serves any injury or ban that he had.")),
        *(Wording(kinds.DEEDS[deed], label, _spp_rule, spp) for deed, label in terms.DEEDS.items()),
        Wording(kinds.AWARDED, terms.ACTS[Act.AWARDED], _spp_rule, spp),
        Wording(
            kinds.PLAYED_WHILE_OUT,
            _("In the line-up, although an earlier match had put him out"),
            _("As things stood when this report was settled. If he is alive and still out, he misses his next match."),
            tone=Tone.BAD,
        ),
        Wording(
            kinds.PLAYED_SINCE,
            _("Has already played a later match"),
            _("That match stands as settled. If he is alive and still out, he misses his next match."),
            tone=Tone.BAD,
        ),
        Wording(
            kinds.LOYALTY,
            _("Loyalty"),
            _("When a team concedes, each of its veterans leaves on 1 to 3."),
            words=_loyalty,
            tone=lambda entry: Tone.GRAVE if kinds.LOYALTY.read(entry).leaves else Tone.PLAIN,
        ),
        Wording(
            kinds.ROLLED,
            _("Advancement rolled"),
            _("When the dice leave one skill, he learns it at once."),
            words=_rolled,
        ),
        Wording(
            kinds.ADVANCED,
            _("Advancement"),
            _advanced_rule,
            spp,
            words_about=_advanced,
            hides_zero=True,
            explains=_skills(lambda entry: [kinds.ADVANCED.read(entry).gain]),
        ),
        Wording(
            kinds.HATRED,
            _("Hatred"),
            _("After an injury that costs a match, on 4+."),
            words_about=_hatred,
            explains=hatred,
        ),
        Wording(kinds.RESTED, _("Rested, and fit for the new season")),
        Wording(
            kinds.HEALING,
            _("Healing"),
            _("On 4+. An apothecary adds 1, except for Hatred."),
            words_about=_healing,
            explains=hatred,
        ),
        Wording(
            kinds.KEPT,
            _("Kept in the redraft"),
            _("His value, and 20k for each season that he has played."),
            words=_kept,
        ),
        Wording(
            kinds.ADJUSTED,
            _("Player adjusted by hand"),
            unit=spp,
            words_about=_adjusted,
            hides_zero=True,
            explains=_skills(_adjusted_skill),
        ),
    )
