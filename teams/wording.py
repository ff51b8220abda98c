"""Blood Bowl's entries and terms, in words."""

from django.utils.translation import gettext, ngettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from leagues.templatetags.pages import say
from ledger.models import Entry
from ledger.registry import Kind, Tone, questions, register_kinds
from teams import records
from teams.rules.casualties import Harm, Result
from teams.rules.editions import EDITIONS, Deed, Stat
from teams.rules.events import Act, By

TO_BE_ROLLED = "injury.to-be-rolled"  # Only ever in a preview.

STATS = {
    Stat.MA: pgettext_lazy("characteristic", "MA"),
    Stat.ST: pgettext_lazy("characteristic", "ST"),
    Stat.AG: pgettext_lazy("characteristic", "AG"),
    Stat.PA: pgettext_lazy("characteristic", "PA"),
    Stat.AV: pgettext_lazy("characteristic", "AV"),
}
ACTS = {
    Act.TOUCHDOWN: _("Touchdown"),
    Act.CASUALTY: _("Casualty"),
    Act.COMPLETION: _("Completion"),
    Act.INTERCEPTION: _("Interception"),
    Act.SEND_OFF: _("Sending-off"),
    Act.MVP: _("MVP"),
}
CULPRITS = {By.FOUL: _("A foul"), By.CROWD: _("The crowd"), By.ACCIDENT: _("An accident"), By.REFEREE: _("The referee")}
QUESTIONS = {
    "casualty": _("Casualty roll"),
    "lasting": _("Lasting injury"),
    "casualty_again": _("Second casualty roll"),
    "lasting_again": _("Second lasting injury"),
    "regeneration": _("Regeneration"),
}
_RESULTS = {
    Result.BADLY_HURT: _("Badly hurt, with no lasting effect"),
    Result.MISS_NEXT_GAME: _("Seriously hurt"),
    Result.NIGGLING: _("Niggling injury"),
    Result.DEAD: _("Dead"),
}


def harm_words(harm: Harm, *, misses: bool) -> str:
    """`misses`: whether this victim is one who can miss a match."""
    words = (
        gettext("Lasting injury: −1 %(stat)s") % {"stat": STATS[harm.loses]} if harm.loses else _RESULTS[harm.result]
    )
    if misses and harm.result not in (Result.BADLY_HURT, Result.DEAD):
        return gettext("%(injury)s; misses the next match") % {"injury": words}
    return str(words)


def injury_words(entry: Entry, *, misses: bool) -> str:
    return " + ".join(harm_words(harm, misses=misses) for harm in records.harms_of(entry)) or gettext("Regenerated")


def injury_rule(entry: Entry) -> str:
    rule = gettext("Casualty table, %(edition)s.") % {"edition": say(EDITIONS[entry.data["edition"]].name)}
    if added := entry.data.get("modifier"):
        rule += " " + gettext("Niggling injuries and Decay add %(number)s to the roll.") % {"number": added}
    return rule


def _spp_rule(entry: Entry) -> str:
    if entry.data["special_rule"]:
        return gettext("Brawlin’ Brutes: a casualty earns more, and a touchdown less.")
    return gettext("Star Player Points, %(edition)s.") % {"edition": say(EDITIONS[entry.data["edition"]].name)}


def injury_tone(entry: Entry) -> Tone:
    results = {harm.result for harm in records.harms_of(entry)}
    if Result.DEAD in results:
        return Tone.GRAVE
    return Tone.BAD if results - {Result.BADLY_HURT} else Tone.PLAIN


def _equipped(entry: Entry, other: str) -> str:
    items = [
        ngettext("%(count)s player", "%(count)s players", entry.data["players"]) % {"count": entry.data["players"]},
        ngettext("%(count)s re-roll", "%(count)s re-rolls", entry.data["rerolls"]) % {"count": entry.data["rerolls"]},
        *([gettext("an apothecary")] if entry.data["apothecary"] else []),
    ]
    return gettext("Bought %(items)s") % {"items": ", ".join(items)}


def _sent_off(entry: Entry, other: str) -> str:
    return gettext("Sent off (%(count)s on his record)") % {"count": entry.data["count"]}


def register() -> None:
    questions.update(QUESTIONS)
    gold, spp = _("gp"), _("SPP")
    deeds = {**{deed: ACTS[Act(deed.value)] for deed in Deed}, Deed.CASUALTY: _("Casualty inflicted")}
    register_kinds(
        Kind(records.FOUNDED, _("Starting treasury"), unit=gold),
        Kind(records.EQUIPPED, _("Starting roster"), unit=gold, words=_equipped),
        Kind(records.HIRED, _("Hired")),
        Kind(
            records.SENT_OFF, _("Player sent off"), _("Each sending-off goes on the player’s record."), words=_sent_off
        ),
        Kind(
            records.BANNED,
            _("Banned for the next match"),
            _("This league bans a player for one match after a set number of sendings-off."),
            tone=Tone.BAD,
        ),
        Kind(
            records.INJURED,
            _("Player injured"),
            injury_rule,
            words=lambda entry, other: injury_words(entry, misses=True),
            tone=injury_tone,
        ),
        Kind(TO_BE_ROLLED, _("Injury: to be rolled"), _("The server rolls it once the report is confirmed.")),
        Kind(
            records.MISSED, _("Sat this match out, and is back for the next"), _("An injury or a ban costs one match.")
        ),
        *(Kind(records.DEEDS[deed], label, _spp_rule, spp) for deed, label in deeds.items()),
        Kind(
            records.PLAYED_WHILE_OUT,
            _("In the line-up, although an earlier match had put him out"),
            _("The report stands as filed. If he is alive, he misses his next match instead."),
            tone=Tone.BAD,
        ),
        Kind(
            records.PLAYED_SINCE,
            _("Has already played a later match"),
            _("That match stands as settled. If he is alive, he misses his next match instead."),
            tone=Tone.BAD,
        ),
    )
