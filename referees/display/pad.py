"""Builds the context of the companion's templates: the state of the match, its buttons, and the steps of a call."""

from typing import Any

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from leagues.display.explanations import Explained, mentions
from leagues.utils.formatting import say
from ledger.dice import Dice, NotRolled, stem_of
from ledger.registry import question_words
from referees.companion.match import Companion, Resolving
from referees.companion.questions import Fact, PadButton, answers
from referees.companion.words import BARS, HALVES, KINDS, WHO, Teller, conditions
from referees.display import story
from referees.rules.calls import near_the_ball
from referees.rules.duty import earnings
from referees.rules.pitch import Sending
from referees.rules.plays import Play, PlayKind
from referees.rules.scene import PlayBar
from teams.display.culprits import cause_choices
from teams.report.drives import running_prayers
from teams.rules.hires import Lasts

MENU = (
    *(
        PlayKind.FOUL,
        PlayKind.TOUCHDOWN,
        PlayKind.CASUALTY,
        PlayKind.DRIVE,
        PlayKind.HALF,
        PlayKind.GET_THE_REF,
        PlayKind.WEAPON,
    ),
    *(PlayKind.BLOCKED, PlayKind.FOULED, PlayKind.FELL, PlayKind.OWN_FOUL, PlayKind.FREE_BRIBES),
)
LASTS = {Lasts.DRIVE: _("Until the drive ends"), Lasts.HALF: _("Until the half ends"), Lasts.MATCH: _("For the match")}


def _menu(companion: Companion, teller: Teller) -> list[PadButton]:
    """List the buttons. One that is barred for now keeps its place, so that no button moves under a finger."""
    scene = companion.scene
    plays = [Play(kind) for kind in MENU]
    plays += [Play(PlayKind.OWN_WEAPON, weapon=skill.key) for skill in companion.referee.skills if skill.penalty]
    if "super-pro" in scene.pitch.skills:
        plays.append(Play(PlayKind.REROLL))
    if scene.is_knock_out:
        plays.append(Play(PlayKind.OVERTIME))
    return [
        PadButton(f"{play.kind}:{play.weapon}", teller.title(play), is_barred=bool(scene.bar(play))) for play in plays
    ]


def _bribes(companion: Companion, side: int) -> str:
    left = companion.scene.bribes_left(side)
    words = ngettext("%(count)s bribe left", "%(count)s bribes left", left) % {"count": left}
    return words if left else gettext("No bribe left")


def _bench(companion: Companion, side: int) -> dict[str, Any]:
    prayers = companion.scene.prayers(side)
    if any(prayer.spp for prayer in prayers):  # A touchdown on the report's pad ends these too.
        running = running_prayers(companion.match, companion.match.squads[side])
        prayers = [prayer for prayer in prayers if not prayer.spp or prayer in running]
    favours = [Explained(say(prayer.name), say(prayer.effect), str(LASTS[prayer.lasts])) for prayer in prayers]
    if companion.section.benches[side].has_biased_referee:
        line = gettext("He sends off, on 5+, an opposing fouler who got away with it. His team has +1 to argue.")
        favours.insert(0, Explained(gettext("A Biased Referee"), line))
    team = companion.fixture.competitors[side]
    return {"team": team, "bribes": _bribes(companion, side), "favours": mentions(favours)}


def _contest(companion: Companion, teller: Teller, sending: Sending) -> dict[str, Any]:
    bar = companion.scene.bar(Play(PlayKind.ARGUE, against=sending.key))
    return {
        "who": teller.name(sending.who),
        "key": ".".join(map(str, sending.key)),
        "may_argue": bar is None,
        "bribes": companion.scene.bribes_left(sending.who.side),
        "why_not": BARS[bar] if bar and bar is not PlayBar.TOO_LATE else "",
    }


def context(companion: Companion) -> dict[str, Any]:
    pitch = companion.scene.pitch
    teller = companion.teller
    duty = companion.duty
    section = companion.section
    skills = frozenset(companion.referee.skill_keys)
    replacement = pitch.catalogue.races.get(pitch.replacement)
    warnings = [*section.discrepancies, *section.bribe_problems]
    latest = companion.standing[-1] if companion.standing else None
    return {
        "companion": companion,
        "referee": companion.referee,
        "pitch": pitch,
        "half": HALVES[pitch.half],
        "duty": duty,
        "xp": earnings(duty).total,
        "conditions": [*conditions(pitch, companion.fixture.competitors), *warnings],
        "is_miscounted": bool(section.errors_of("turns") or section.errors_of("turns_near")),
        "replacement": replacement,
        "replacement_skills": pitch.catalogue.skills_of(replacement.replacement) if replacement else [],
        "near": near_the_ball(skills),
        "due": pitch.due and PadButton(pitch.due, KINDS[pitch.due]),
        "takes_turns": not companion.scene.bar(Play(PlayKind.TURN)),
        "asks_watching": pitch.may_watch and "two-heads" not in skills,
        "menu": _menu(companion, teller),
        "benches": [_bench(companion, side) for side in (0, 1)],
        "contests": [_contest(companion, teller, sending) for sending in pitch.sendings.values()],
        "rerolls": [PadButton(stem, question_words(stem)) for stem in companion.rerollable],
        "latest": latest and story.tell(teller, latest),
        "injuries": [logged for logged in companion.match.log if logged.injury],
        "dropped": companion.match.dropped,
        "about": latest.tap.pk if latest else 0,
        "halves": story.halves(teller, companion.log)[::-1],
        "last": companion.log[-1].tap.pk if companion.log else 0,
    }


def _step(companion: Companion, resolving: Resolving, step: str) -> dict[str, Any]:
    play = resolving.in_full
    return {
        "prompt_template": f"referees/companion/ask_{step}.html",
        "play": play,
        "heading": companion.teller.title(play),
        "facts": companion.teller.facts(play, resolving.scene.penalty_number(play), resolving.scene.favours(play)),
    }


def ask_fact(companion: Companion, resolving: Resolving, fact: Fact) -> dict[str, Any]:
    play, pitch = resolving.play, resolving.scene.pitch
    sides = [(side, team, companion.able[side]) for side, team in enumerate(companion.fixture.competitors)]
    if fact is Fact.WHO:
        return _step(companion, resolving, fact) | {"heading": WHO[play.kind], "sides": sides}
    if fact is Fact.FANS:
        crowds = list(zip((0, 1), companion.fixture.competitors, companion.fans, strict=True))
        return _step(companion, resolving, fact) | {"sides": crowds}
    side, player = (play.who.side, play.who.player) if play.who else (0, None)
    if fact is Fact.BY:
        squad = companion.match.squads[1 - side]
        prayers = running_prayers(companion.match, squad)
        causes = cause_choices(squad, companion.able[squad.side], prayers, has_referee=not pitch.is_away)
        return _step(companion, resolving, fact) | {"sides": [sides[squad.side]], **causes}
    return _step(companion, resolving, "choice") | {
        "fact": fact,
        "answers": answers(resolving, fact),
        "counts_assists": fact is Fact.SIGHT and "hates-gang-fouls" in pitch.official.skills,
        "mates": [mate for mate in companion.able[side] if mate.pk != player],
    }


def ask_die(companion: Companion, resolving: Resolving, dice: Dice) -> dict[str, Any]:
    teller = companion.teller
    question, faces = "", []
    try:
        resolving.run(dice)
    except NotRolled as missing:
        question = missing.question
        names = _names(companion, resolving, question)
        faces = [(face, names.get(face, "")) for face in missing.die.faces] if missing.die else []
    return _step(companion, resolving, "die") | {
        "odds": story.odds_table(resolving.odds, lambda result: teller.result(resolving.play.kind, result)),
        "steps": story.steps(teller, resolving.in_full, dice.throws, question),
        "question": question,
        "asked": question and question_words(question),
        "roller": dict(zip(story.CROWDS, teller.teams, strict=True)).get(stem_of(question)),
        "faces": faces,
    }


def _names(companion: Companion, resolving: Resolving, question: str) -> dict[int, object]:
    """Say what each face stands for, on a die that picks someone."""
    if question == "replacement":
        return dict(enumerate((say(race.name) for race in companion.referee.catalogue.races.values()), 1))
    home, away = resolving.scene.able
    among = {"culprit": resolving.play.assists, "home_culprit": home, "away_culprit": away}.get(question, ())
    return {face: companion.match.players[pk].label for face, pk in enumerate(among, 1) if pk}
