"""Import Blood Bowl teams. Players are added only to a team that has never had any."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from exchange.importers import editions
from exchange.importers.counts import Counted
from exchange.importers.lexicon import LEFT_OUT
from exchange.importers.players import Opening, opening_of
from exchange.importers.run import NEW, RACE, PreviewTable, Run
from exchange.parsers.parsed_file import Location, TeamRead
from exchange.parsers.words import squashed
from exchange.review import Alike, Option
from leagues.conflicts.outlook import owner
from leagues.errors import Refused
from leagues.services.review import review
from leagues.services.writing import spelling
from leagues.utils.formatting import gold, list_words, say
from leagues.utils.spelling import plain
from ledger.models import Cause, Entry
from ledger.posting import effect
from teams.display.offers import group_words
from teams.entries import kinds
from teams.models import HouseRules, Player, Team
from teams.report.squads import free_number
from teams.rules.building import crowding
from teams.rules.catalogue import Catalogue
from teams.rules.rosters import Position, Roster, Skill
from teams.services.affiliations import picking
from teams.services.rosters import HIGHEST_NUMBER, hiring
from teams.terms import STAFF, STATS, problem_words


def races(run: Run) -> list[Option]:
    allowed = run.actor.league.house_rules.races
    return sorted(((key, say(race.name)) for key, race in allowed.items()), key=lambda option: plain(str(option[1])))


def same_race(run: Run) -> Alike:
    return Alike(RACE, _("The same race for all that remain"), races(run))


def race_named(run: Run, text: str) -> str:
    key, is_certain = editions.races(run.actor.league.house_rules.catalogue).find(text)
    return key if is_certain else ""


def _race(run: Run, read: TeamRead, team: Team | None, catalogue: Catalogue, source: Catalogue) -> str:
    if team and (not read.race or squashed(read.race) in map(squashed, (team.roster.name.en, team.roster.name.fr))):
        return team.race
    if read.race:
        prompt = _("Which race is “%(name)s”?")
        return editions.races(catalogue).settle(run.review, ("race", catalogue.edition.key), prompt, read.race)
    likely = editions.likely_race(read, source)
    ours = editions.counterpart(source.rosters[likely], catalogue) if likely else None
    guess = ours.key if ours else ""
    prompt = _("Which race is the team “%(team)s”?") % {"team": read.name}
    return run.review.ask(("race of", spelling(read.name)), prompt, races(run), guess, alike=same_race(run))


def _openings(team: Team) -> list[Entry] | None:
    """List the team's entries, or return None once anything but an import has changed its figures."""
    about = Entry.objects.filter(subject_type="team", subject_id=team.pk).exclude(kind=kinds.AFFILIATED)
    entries = list(about) if team.pk else []
    return entries if all(entry.cause == Cause.IMPORT for entry in entries) else None


def _balance(run: Run, read: TeamRead, team: Team, rules: HouseRules) -> Entry | None:
    """Each figure is taken from the first file that gives it. With no players yet, a team has the league's budget."""
    if (earlier := _openings(team)) is None:
        return None
    said = {key for entry in earlier for key in kinds.TEAM_IMPORTED.read(entry).said}
    given = {key: value for key, value in read.figures.items() if key not in said}
    wanted = {} if earlier else {"treasury": rules.budget, "fans": rules.edition.fans}
    if read.players and "treasury" not in {*said, *given}:
        wanted["treasury"] = 0
        run.review.warn(read.name, _("The file gives no treasury, so it starts at 0."))
    wanted |= given
    following = rules.edition.following
    if (fans := wanted.get("fans")) is not None:
        wanted["fans"] = min(max(fans, following.fewest), following.most)
        if wanted["fans"] != fans:
            words = _("Its fans become %(count)s, as this edition has them.")
            run.review.warn(read.name, words % {"count": wanted["fans"]})
    if wanted.get("treasury", 0) < 0:
        run.review.warn(read.name, _("Its treasury is at %(gold)s.") % {"gold": gold(wanted["treasury"])})
    steps = {key: value - int(getattr(team, key)) for key, value in wanted.items()}
    if earlier and not any(steps.values()):
        return None
    treasury = steps.pop("treasury", 0)
    return effect(team, kinds.TEAM_IMPORTED, treasury, kinds.TeamOpening(said=sorted(given), **steps))


def _affiliation(run: Run, read: TeamRead, team: Team, rules: HouseRules) -> Entry | None:
    """A team that has picked its league or god keeps it."""
    if not read.affiliation or not rules.tracks_players or team.chosen_group:
        return None
    if not team.roster.choices:
        words = _("Its roster has no league or god to pick, so “%(name)s” is left out.")
        run.review.warn(read.name, words % {"name": read.affiliation})
        return None
    prompt = _("Which league or god is “%(name)s”?")
    lexicon = editions.affiliations(team.catalogue, team.roster)
    about = ("affiliation", team.race)
    key = lexicon.settle(run.review, about, prompt, read.affiliation, optional=True, within=team.roster.name)
    return None if key in ("", LEFT_OUT) else picking(team, key)


def _sign(run: Run, team: Team, openings: Sequence[Opening]) -> list[Entry]:
    numbers = [opening.read.number for opening in openings if opening.read.number]
    players: list[Player] = []
    for opening in openings:
        number = opening.read.number
        if not number or number > HIGHEST_NUMBER or any(player.number == number for player in players):
            numbers.append(number := free_number(numbers))
            if opening.read.number:
                words = _("His number is taken, so he wears %(number)s.")
                run.review.warn(opening.read.place, words % {"number": number})
        players.append(Player(team=team, number=number, name=opening.read.name, position_key=opening.position.key))
    Player.objects.bulk_create(players)
    effects = [hiring(player, captain=opening.read.captain) for player, opening in zip(players, openings, strict=True)]
    balances = [
        effect(player, kinds.IMPORTED, opening.spp, kinds.PlayerOpening(edition=team.edition_key, **facts))
        for player, opening in zip(players, openings, strict=True)
        if any((facts := opening.facts).values()) or opening.spp
    ]
    if balances:
        run.mark_past(team)
    return effects + balances


def _row(player: Player) -> list[object]:
    notes = list(player.gained_skills)
    if player.niggling:
        notes.append(_("Niggling injuries") + f" × {player.niggling}")
    if player.injured:
        notes.append(_("Misses next match"))
    name = f"{player.shirt} · {player.position_name}"
    return [name, *player.characteristics, player.spp, gold(player.value), ", ".join(notes)]


def _preview(team: Team) -> PreviewTable:
    team.refresh_from_db()
    staff = (f"{label} {int(getattr(team, key))}" for key, label in STAFF.items() if getattr(team, key))
    coach = [] if team.coach.name == team.name else [team.coach.name]
    picked = [group_words(team.catalogue, team.chosen_group)] if team.chosen_group else []
    note = " · ".join([say(team.roster.name), *picked, *coach, gold(team.treasury), *staff])
    stats = [STATS[stat] for stat in team.edition.stats]
    headings = [_("Player"), *stats, _("SPP"), _("Value"), _("Skills and injuries")]
    return PreviewTable(team.name, note, headings, [_row(player) for player in team.players.on_books()])


def _warn_of_roster(run: Run, team: Team, openings: Sequence[Opening], rules: HouseRules) -> None:
    for problem in crowding(team.roster, [opening.position for opening in openings], rules.most_players):
        words = _("It keeps its players, although this is past a limit.")
        run.review.warn(team, f"{words} {problem_words(team.roster, problem)}")
    held: list[Roster | Position | Skill] = [team.roster]
    for opening in openings:
        held += [opening.position, *(opening.catalogue.skills[key] for key in opening.gained)]
    if retired := dict.fromkeys(say(thing.name) for thing in held if thing.retired):
        run.review.warn(
            team, _("It keeps what the league no longer offers: %(names)s.") % {"names": list_words(retired)}
        )
    if openings and (source := openings[0].source).key != rules.edition_key:
        words = _("It comes from %(edition)s. Its players keep their own characteristics, skills and value.")
        if source.advancing.levels and not rules.edition.advancing.levels:
            words += " " + _("The price of their advancements is taken from their SPP.")
        run.review.warn(team, words % {"edition": say(source.name)})


def _import(run: Run, read: TeamRead, team: Team | None) -> None:
    rules = run.actor.league.house_rules
    counted = Counted.ROSTER if team else Counted.TEAM
    if team and team.players.exists():
        read = TeamRead(read.place, read.name, coach=read.coach, figures=read.figures, affiliation=read.affiliation)
    catalogue = rules.catalogue
    source = editions.source_of(read, catalogue)
    if not (race := _race(run, read, team, catalogue, source)):
        return
    if race not in rules.races and not (team and team.race == race):
        raise Refused(_("This race is not allowed in this league."))
    roster = catalogue.rosters[race]
    found = [
        opening_of(player, catalogue, roster, source, run.review, is_foreign=read.is_foreign) for player in read.players
    ]
    if team is None:
        run.admit(team := Team(name=read.name, race=race, edition_key=rules.edition_key), read.coach)
    elif team.race != race:
        team.race = race
        team.save(update_fields=["race"])
    run.name_coach(team, read.coach)
    openings = [opening for opening in found if opening]
    effects = [
        *filter(None, [_balance(run, read, team, rules), _affiliation(run, read, team, rules)]),
        *_sign(run, team, openings),
    ]
    if not effects:
        run.old[Counted.TEAM] += 1
        run.blocks.append(PreviewTable(team.name, _("Already in the league, and left as it is.")))
        return
    run.post(effects)
    if openings:
        review(run.actor.league, [owner(team)])
    run.new[counted] += 1
    _warn_of_roster(run, team, openings, rules)
    run.blocks.append(_preview(team))


def import_teams(run: Run, teams: Sequence[TeamRead]) -> None:
    own = Team.objects.filter(league=run.actor.league)
    empty = list(own.filter(players=None))
    for read in teams:
        if named := run.namesake(read.name, empty):
            with run.about(read.name):
                _import(run, read, None if named == NEW else own.get(pk=run.competitors[named[1:]].pk))


def enter(run: Run, place: Location, name: str, race: str, coach: str | None) -> None:
    """Add a team that only a result names."""
    _import(run, TeamRead(place, name, race, coach), None)
