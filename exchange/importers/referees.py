"""Import referees, each with an opening balance."""

from collections.abc import Sequence
from functools import cache
from itertools import count

from django.utils.translation import gettext as _

from exchange.importers.counts import Counted
from exchange.importers.lexicon import LEFT_OUT, Lexicon
from exchange.importers.run import PreviewTable, Run
from exchange.parsers.parsed_file import RefereeRead
from exchange.review import Alike, Option
from leagues.services.writing import spelling
from leagues.utils.formatting import say
from ledger.posting import effect
from referees.entries import kinds
from referees.models import Referee, catalogue_of
from referees.rules.advances import advances_earned, brings_racial_skill
from referees.rules.catalogue import Catalogue, Race
from referees.services.corps import admit


@cache
def races(catalogue: Catalogue) -> Lexicon:
    return Lexicon.of({key: race.name for key, race in catalogue.races.items()})


@cache
def skills(catalogue: Catalogue) -> Lexicon:
    return Lexicon.of({key: skill.name for key, skill in catalogue.skills.items()})


def _advances(race: Race, keys: Sequence[str], gains: int) -> int:
    """Count the fewest advances that would have given him all this, with the racial skills that come free."""
    racial = sum(key in race.racial for key in keys)
    return next(
        n for n in count() if n + min(racial, sum(map(brings_racial_skill, range(1, n + 1)))) >= len(keys) + gains
    )


def _import(run: Run, read: RefereeRead) -> Referee | None:
    league, review = run.actor.league, run.review
    catalogue = catalogue_of(league)
    if read.race:
        race = races(catalogue).settle(review, ("referee race",), _("Which race is “%(name)s”?"), read.race)
    else:
        options: list[Option] = [(key, say(race.name)) for key, race in catalogue.races.items()]
        alike = Alike("referee", _("The same race for all the referees that remain"), options)
        prompt = _("Which race is %(team)s?") % {"team": read.name}
        race = review.ask(("race of", "referee", spelling(read.name)), prompt, options, alike=alike)
    prompt = _("Which skill is “%(name)s”?")
    settled = (
        skills(catalogue).settle(review, ("referee skill",), prompt, skill, optional=True) for skill in read.skills
    )
    keys = [key for key in dict.fromkeys(settled) if key not in ("", LEFT_OUT)]
    if not race:
        return None
    referee = admit(league, read.name, race)
    xp = read.xp or 0
    changes = [[stat, step] for stat, step in read.changes if stat in league.house_rules.edition.stats]
    gains = sum(step > 0 for _stat, step in read.changes)
    advances = _advances(catalogue.races[race], keys, gains) if read.advances is None else read.advances
    if advances > advances_earned(xp, league.corps_rules.thresholds):
        review.warn(read.name, _("He has more advances than his XP earn. He keeps them."))
    facts = {"advances": advances, "level": advances, "skill_keys": keys, "changes": changes, **read.figures}
    ending = {"dead": read.standing == "dead", "struck_off": read.standing == "struck_off"}
    opening = effect(referee, kinds.IMPORTED, xp, kinds.OpeningCareer.model_validate(facts | ending))
    run.post([effect(referee, kinds.APPOINTED, 0, kinds.Appointment(race=race)), opening])
    referee.refresh_from_db()
    return referee


def import_referees(run: Run, referees: Sequence[RefereeRead]) -> None:
    known = set(map(spelling, run.actor.league.referees.values_list("name", flat=True)))
    rows: list[list[object]] = []
    for read in referees:
        if spelling(read.name) in known:
            run.old[Counted.REFEREE] += 1
            rows.append([read.name, "", "", _("Already in the league, and left as it is.")])
            continue
        with run.about(read.place):
            if referee := _import(run, read):
                run.new[Counted.REFEREE] += 1
                said = [say(skill.name) for skill in referee.skills]
                if not referee.is_active:
                    said.append(str(referee.standing))
                rows.append([referee.name, say(referee.race.name), referee.xp, ", ".join(said)])
    run.blocks.append(PreviewTable(_("Referees"), "", [_("Referee"), _("Race"), _("XP"), _("Skills")], rows))
