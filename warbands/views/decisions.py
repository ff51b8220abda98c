"""The post-battle sequence, and the page on which any matter is decided."""

from collections import defaultdict
from functools import partial

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from leagues.access import Actor, Need
from leagues.display.trail import words
from leagues.errors import Refused
from leagues.forms.actions import Actions
from leagues.reports.between_matches import awaited_match
from leagues.reports.match import effects_of
from leagues.reports.sheets import Ways
from leagues.views.drafts import go_to
from leagues.views.gates import league_view, load_fixture
from ledger.registry import Tone
from warbands.decisions.fortunes import EXPLORE_AGAIN
from warbands.decisions.pending import matters
from warbands.decisions.situation import Matter, WarbandSituation
from warbands.display.cards import WarriorCard, cards
from warbands.display.prompts import prompt
from warbands.display.todo import agenda_of
from warbands.entries import kinds
from warbands.entries.kinds import WARRIOR
from warbands.forms import ReplyForm, note_fields
from warbands.report.unexplored import EXPLORE, may_still_explore
from warbands.services import deciding, trading
from warbands.services.dealing import since_last_battle
from warbands.views.lookups import load_warband, warband_context
from warbands.views.market import roster_context
from warbands.views.rosters import holdings

# Which step of the sequence each matter and each kind of entry belongs to.
STEPS = {
    "injuries": ("succession", "pit", "escape", kinds.PIT, kinds.FREED, kinds.SPOILS, kinds.LED),
    "advances": ("spell", "advance", kinds.ADVANCED, kinds.TALENT, kinds.LEARNT),
    "exploration": ("explore", EXPLORE_AGAIN, kinds.EXPLORED, kinds.VENTURED),
    "sale": ("wyrdstone", kinds.WYRDSTONE),
    "upkeep": ("upkeep", kinds.UPKEEP),
    "veterans": ("veterans", kinds.VETERANS),
    "rare": ("search", "bargain", kinds.SEARCHED, kinds.BARGAINED),
    "recruits": (kinds.RECRUITED,),
}
NEXT_TASKS = 3  # Offered after a decision. The others are a tap away.
STEP_OF = {key: step for step, keys in STEPS.items() for key in keys}


def way_back(now: WarbandSituation, step: str = "") -> str:
    slug = now.row.league.slug
    if now.band.coffers.ended:
        return now.row.get_absolute_url()
    if now.after is None:
        return reverse("recruit", args=[slug, now.row.pk])
    return reverse("after_battle", args=[slug, now.row.pk], fragment=step or None)


@league_view(Need.PLAY)
@never_cache
def after_battle(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    now = load_warband(actor, pk, own=True)
    actions = Actions(request, Ways.of(actor.league))
    if now.after is None or now.band.coffers.ended:
        return redirect(way_back(now))
    steps: dict[str, dict[str, list[object]]] = {step: defaultdict(list) for step in STEPS}
    for matter in (matter for matter in matters(now) if matter.key in STEP_OF):
        steps[STEP_OF[matter.key]]["matters"].append(matter)
    for line in words(actor.league, since_last_battle(now.row).standing().filter(kind__in=STEP_OF)):
        steps[STEP_OF[line.entry.kind]]["lines"].append(line)
    fixture = load_fixture(actor, now.after.fixture)
    own = {fighter.id for fighter in now.band.ever}
    about_them = (entry for entry in effects_of(fixture) if entry.subject_type == WARRIOR and entry.subject_id in own)
    steps["injuries"]["lines"][:0] = [line for line in words(actor.league, about_them) if line.tone is not Tone.PLAIN]
    context = roster_context(actions, actor, now) | holdings(now)
    context |= {
        "fixture": fixture,
        "explores_first": not now.after.has_explored and may_still_explore(now.row),
        "steps": {step: dict(parts) for step, parts in steps.items()},
        "captives": [*now.prisoners, *now.row.warriors.exclude(held_by=0)],
    }
    return actions.answer() or render(request, "warbands/after_battle.html", context)


@league_view(Need.PLAY)
@never_cache
def note(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    now = load_warband(actor, pk, own=True)
    actions = Actions(request, Ways.of(actor.league))
    action = actions.add("note", "", partial(trading.note, actor, now.row), once=True, **note_fields(actor, now.band))
    context = roster_context(actions, actor, now) | {"action": action, "back": way_back(now)}
    return actions.answer() or render(request, "warbands/note.html", context)


def _answer(request: HttpRequest, actor: Actor, matter: Matter) -> HttpResponse:
    form = ReplyForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    row = matter.now.row
    batch = deciding.decide(actor, row, matter.key, matter.subject, form.reply, form.cleaned_data["occasion"])
    if batch is None:
        return redirect(request.path)
    return go_to(request, reverse("outcome", args=[actor.league.slug, row.pk, batch], query={"of": matter.key}))


@league_view(Need.PLAY)
@never_cache
def decide(request: HttpRequest, actor: Actor, pk: int, key: str, subject: int) -> HttpResponse:
    now = load_warband(actor, pk, own=True)
    refusal = ""
    try:
        matter = deciding.find(now.row, key, subject)
    except Refused:  # Decided already: by a second tap, or from another phone.
        return go_to(request, way_back(now))
    if request.method == "POST":
        try:
            return _answer(request, actor, matter)
        except Refused as error:
            refusal = str(error)
    extra = matter.extra()
    context = {
        "matter": matter,
        "cards": cards(now.band, (fighter for fighter in now.band.ever if fighter.id == subject)),
        "ring": extra and {**extra, "foe": WarriorCard(extra["foe"])},
        "prompt": prompt(deciding.run(matter), now.band),
        "ways": Ways(actor.league.server_dice, actor.league.typed_dice, typed_results=False),
        "may_decide": actor.commissions or not matter.for_commissioner,
        "awaited": awaited_match(now.row),
        "explores_first": key == EXPLORE and may_still_explore(now.row),
        "refusal": refusal,
        "back": way_back(now, STEP_OF.get(key, "")),
    }
    return render(request, "warbands/decide.html", warband_context(actor, now) | context)


@league_view(Need.PLAY)
@never_cache
def outcome(request: HttpRequest, actor: Actor, pk: int, batch: str) -> HttpResponse:
    now = load_warband(actor, pk, own=True)
    actions = Actions(request, Ways.of(actor.league))
    back = way_back(now, STEP_OF.get(request.GET.get("of", ""), ""))
    context = roster_context(actions, actor, now)
    lines = words(actor.league, actor.league.entries.standing().filter(batch=batch))
    if not lines:
        return redirect(back)
    if awaited := context["awaited"]:  # It has explored just in time, and that report is all that is left to do.
        back = awaited.get_absolute_url()
    tasks = [task for task in agenda_of(now).seen_by(actor) if task.url != way_back(now)]
    context |= {"lines": lines, "back": back, "tasks": tasks[:NEXT_TASKS]}
    return actions.answer() or render(request, "warbands/outcome.html", context)
