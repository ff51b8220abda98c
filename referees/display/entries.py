from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from leagues.display.explanations import Explained
from leagues.utils.formatting import say
from ledger.models import Entry
from ledger.registry import Tone, Wording, questions, register_wordings
from referees.entries import kinds
from referees.models import Referee
from referees.terms import duty_words
from teams.rules.editions import Stat
from teams.terms import STATS, injury_rule, injury_tone, injury_words


def _struck_off(entry: Entry, other: str) -> str:
    duty = kinds.STRUCK_OFF.read(entry)
    return ngettext(
        "Struck off for good: near the ball in only %(turns_near)s of %(turns)s turn",
        "Struck off for good: near the ball in only %(turns_near)s of %(turns)s turns",
        duty.turns,
    ) % dict(duty)


def _renamed(entry: Entry, other: str) -> str:
    return gettext("Renamed from “%(old)s” to “%(new)s”") % dict(kinds.RENAMED.read(entry))


def _race_corrected(entry: Entry, referee: Referee, other: str) -> str:
    races = {when: say(referee.catalogue.races[race].name) for when, race in kinds.RACE_CORRECTED.read(entry)}
    return gettext("Race corrected: %(old)s, now %(new)s") % races


def _gain(entry: Entry, referee: Referee) -> str:
    gain = kinds.ADVANCED.read(entry)
    return f"+1 {STATS[Stat(gain.stat)]}" if gain.stat else say(referee.catalogue.skills[gain.skill or ""].name)


def _gained_skill(entry: Entry, referee: Referee) -> list[Explained]:
    skill = referee.catalogue.skills.get(kinds.ADVANCED.read(entry).skill or "")
    return [Explained(say(skill.name), say(skill.effect))] if skill else []


def _racial_skill(entry: Entry, referee: Referee, other: str) -> str:
    return gettext("Racial skill: %(skill)s") % {"skill": _gain(entry, referee)}


def _advanced(entry: Entry, referee: Referee, other: str) -> str:
    nth = kinds.ADVANCED.read(entry).nth
    return gettext("Advance %(nth)s: %(gain)s") % {"nth": nth, "gain": _gain(entry, referee)}


def register() -> None:
    questions.update(advance=_("Advance roll"), advance_again=_("Advance roll"), racial=_("Racial skill"))
    xp = _("XP")
    register_wordings(
        Wording(kinds.APPOINTED, _("Joined the corps")),
        Wording(kinds.RENAMED, _("Renamed"), words=_renamed),
        Wording(kinds.RACE_CORRECTED, _("Race corrected"), words_about=_race_corrected),
        Wording(kinds.ARRIVED, _("Came from another league"), _("He brings his XP, skills and injuries with him."), xp),
        Wording(kinds.IMPORTED, _("Opening balance"), _("He brings his XP, skills and injuries with him."), xp),
        Wording(kinds.MOVED, _("Left for another league"), _("He can never come back to this one.")),
        Wording(
            kinds.OFFICIATED,
            _("Refereed a match"),
            _("He is judged on his share of turns near the ball, if they were counted and he was not shaken."),
            words=lambda entry, other: duty_words(kinds.OFFICIATED.read(entry).duty),
        ),
        Wording(
            kinds.OFFICIATED_SINCE,
            _("Has already refereed a later match"),
            _("That match stands as settled."),
            tone=Tone.BAD,
        ),
        Wording(
            kinds.NOT_CREDITED,
            _("Match not credited to him"),
            _("An earlier match had already ended his career in this league."),
            tone=Tone.BAD,
        ),
        Wording(
            kinds.COMMENDED, _("Kept up with the ball"), _("Near the ball in more than three turns out of four."), xp
        ),
        Wording(
            kinds.SEND_OFF,
            _("Sent a player off"),
            _("5 XP for each player he sends off."),
            xp,
            lambda entry, other: (
                gettext("Sent off %(player)s") % {"player": other} if other else gettext("Sent a player off")
            ),
        ),
        Wording(
            kinds.CASUALTY,
            _("Caused a casualty"),
            _("2 XP for each casualty he causes."),
            xp,
            lambda entry, other: (
                gettext("Injured %(player)s") % {"player": other} if other else gettext("Caused a casualty")
            ),
        ),
        Wording(
            kinds.STRUCK_OFF,
            _("Struck off"),
            _("Near the ball in less than one turn out of four: he never referees in this league again."),
            words=_struck_off,
            tone=Tone.GRAVE,
        ),
        Wording(
            kinds.INJURED,
            _("Referee injured"),
            lambda entry: injury_rule(entry) + " " + gettext("A referee never misses a match."),
            words=lambda entry, other: injury_words(entry, misses=False),
            tone=injury_tone,
        ),
        Wording(
            kinds.LEVELLED,
            _("Earned an advance"),
            _("The commissioner rolls it and chooses."),
            words=lambda entry, other: (
                gettext("Reached %(threshold)s XP, and earned advance no. %(nth)s") % dict(kinds.LEVELLED.read(entry))
            ),
        ),
        Wording(
            kinds.RACIAL_SKILL,
            _("Racial skill"),
            _("Every other advance, from the first, also brings a random racial skill."),
            words_about=_racial_skill,
            explains=_gained_skill,
        ),
        Wording(
            kinds.ADVANCED,
            _("Advance"),
            _(
                "Any 2D6 gives a skill. He may prefer MA or AV on a 10, AG on an 11, ST on a 12, "
                "or a secret weapon on a double."
            ),
            words_about=_advanced,
            explains=_gained_skill,
        ),
        Wording(kinds.ADJUSTED, _("XP adjusted by hand"), unit=xp),
    )
