"""Recruiting and equipping: the builder before the first battle, and the market after it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from leagues.access import Actor, Need
from leagues.display.trail import words
from leagues.fields import CountField, NameField, TokenField
from leagues.forms.actions import Action, Actions
from leagues.reports.between_matches import awaited_match
from leagues.reports.sheets import Ways
from leagues.services.taps import key_of
from leagues.utils.formatting import say
from leagues.views.gates import league_view
from ledger.models import Entry
from warbands.decisions.pending import matters
from warbands.decisions.situation import WarbandSituation
from warbands.display.cards import cards
from warbands.entries.kinds import WARBAND
from warbands.forms import key_field
from warbands.rules import limits, prices
from warbands.rules.band import GROUP_SIZE, Band, Fighter
from warbands.rules.catalogue import Item, ItemSort, Profile, offered
from warbands.rules.limits import Bar
from warbands.services import dealing, recruiting, trading
from warbands.terms.names import gold_words
from warbands.views.lookups import load_warband, load_warrior, warband_context


@dataclass(frozen=True)
class Ware:
    item: Item
    figure: int  # Its price, or how many there are.
    bar: Bar | None = None


def by_sort(wares: list[Ware]) -> list[tuple[str, list[Ware]]]:
    headings = {
        ItemSort.WEAPON: _("Close combat"),
        ItemSort.MISSILE: _("Missile weapons"),
        ItemSort.ARMOUR: _("Armour"),
        ItemSort.MISC: _("Miscellaneous"),
    }
    sorted_ = ((words, [ware for ware in wares if ware.item.kind == sort]) for sort, words in headings.items())
    return [shelf for shelf in sorted_ if shelf[1]]


def item_action(actions: Actions, band: Band, key: str, run: Callable[..., object]) -> Action:
    """Add a form with a button for each item. The same button, sent again, counts once."""

    def once(item: str, batch: str) -> None:
        run(item=item, batch=key_of(batch, (key, item))[:32])

    return actions.add(key, "", once, once=True, item=key_field(band.catalogue.items))


def _is_payment(entry: Entry) -> bool:
    return entry.subject_type == WARBAND and bool(entry.amount)


def roster_context(actions: Actions, actor: Actor, now: WarbandSituation) -> dict[str, Any]:
    """Build the context that the pages which change a roster have in common."""
    undo = actions.add("undo", "", partial(dealing.undo, actor, now.row), move=TokenField())
    last = sorted(words(actor.league, dealing.undoable(now.row)), key=lambda line: not _is_payment(line.entry))
    return warband_context(actor, now) | {"undo": undo, "last": last, "awaited": awaited_match(now.row)}


def _recruit_action(actions: Actions, actor: Actor, now: WarbandSituation, profile: Profile) -> Action:
    def run(**values: Any) -> None:
        if pk := recruiting.recruit(actor, now.row, profile.key, **values):
            has_gear = profile.equipment and not profile.is_hired
            action.then = reverse("equip", args=[actor.league.slug, pk]) if has_gear else ""

    fields: dict[str, Any] = {"name": NameField(label=_("Name (optional)"), required=False)}
    if not (profile.is_hero or profile.is_hired or profile.most == 1):
        fields["count"] = CountField(1, now.band.most if profile.swarms else GROUP_SIZE, label=_("How many"), initial=1)
    if mutations := [
        mutation for mutation in offered(now.band.catalogue.mutations) if mutation.family == profile.mutations
    ]:
        fields["mutations"] = forms.MultipleChoiceField(
            label=_("Mutations"),
            help_text=_("The dearest costs its price, and each other one double."),
            choices=[(mutation.key, f"{say(mutation.name)}, {gold_words(mutation.price)}") for mutation in mutations],
            widget=forms.CheckboxSelectMultiple,
            required=False,
        )
    action = actions.add(f"recruit-{profile.key}", "", run, once=True, **fields)
    return action.saying(_("Recruited: %(name)s.") % {"name": say(profile.name)})


@league_view(Need.PLAY)
@never_cache
def recruit(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    now = load_warband(actor, pk, own=True)
    actions = Actions(request, Ways.of(actor.league))
    band = now.band
    profiles = offered(band.faction.warriors)
    groups = {
        _("Heroes"): [profile for profile in profiles if profile.is_hero and (band.faction.heir or not profile.leads)],
        _("Henchmen"): [profile for profile in profiles if not profile.is_hero],
        _("Hired swords"): band.faction.hired_swords,
    }

    def offer(profile: Profile) -> tuple[Profile, int, Bar | None, Action]:
        bar = recruiting.why_not_recruit(band, profile)
        return profile, band.count(profile), bar, _recruit_action(actions, actor, now, profile)

    offers = [(heading, list(map(offer, group))) for heading, group in groups.items() if group]
    due = [matter for matter in matters(now) if matter.key == "spell"]
    context = roster_context(actions, actor, now) | {"offers": offers, "cards": cards(band, band.roster), "due": due}
    return actions.answer() or render(request, "warbands/recruit.html", context)


def _wares(now: WarbandSituation, who: Fighter) -> list[Ware]:
    """List what he could use. What he cannot have just now says why."""
    band = now.band
    keys = prices.founding_prices(band, who) if now.is_founding else [item.key for item in prices.common_items(band)]
    items = (band.catalogue.items[key] for key in keys)
    usable = (item for item in items if not (item.retired or limits.to_use(band, who, item)))
    return [Ware(item, *trading.terms(band, who, item, is_founding=now.is_founding)) for item in usable]


def _joinings(
    actions: Actions, actor: Actor, now: WarbandSituation, who: Fighter
) -> list[tuple[Action, bool, int, Bar | None]]:
    if not who.is_group:
        return []
    found = []
    for prisoner in (False, True) if recruiting.may_take_prisoner(now.band, who) else (False,):
        price, _stash, bar = recruiting.joining_terms(
            now.band, who, now.after, is_founding=now.is_founding, prisoner=prisoner
        )
        run = partial(recruiting.reinforce, actor, now.row, who.id, prisoner=prisoner)
        found.append((actions.add(f"reinforce-{int(prisoner)}", "group", run, once=True), prisoner, price, bar))
    return found


@league_view(Need.PLAY)
@never_cache
def equip(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    now = load_warband(actor, load_warrior(actor, pk).warband_id, own=True)
    band = now.band
    who = band.fighter(pk)
    actions = Actions(request, Ways.of(actor.league))
    if not who.is_active:
        return redirect("recruit", actor.league.slug, now.row.pk)
    items = band.catalogue.items
    his: dict[str, Any] = {"actor": actor, "warband": now.row, "warrior": pk}
    context = roster_context(actions, actor, now) | {
        "card": cards(band, [who])[0],
        "fixed": limits.to_handle(who),
        "carried": [Ware(items[key], count) for key, count in who.gear.items()],
        "stashed": [
            Ware(items[key], count, trading.why_not_give(band, who, items[key])) for key, count in band.stash.items()
        ],
        "shelves": by_sort(_wares(now, who)),
        "take": item_action(actions, band, "take", partial(trading.take, **his)),
        "give": item_action(actions, band, "give", partial(trading.give, **his)),
        "buy": item_action(actions, band, "buy", partial(trading.buy, **his)),
        "joinings": _joinings(actions, actor, now, who),
        "dismissal": next((matter for matter in matters(now) if (matter.key, matter.subject) == ("dismiss", pk)), None),
    }
    return actions.answer() or render(request, "warbands/equip.html", context)


@league_view(Need.PLAY)
@never_cache
def stash(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    now = load_warband(actor, pk, own=True)
    actions = Actions(request, Ways.of(actor.league))
    if now.band.coffers.ended:
        raise Http404
    band = now.band
    common = [] if now.is_founding else prices.common_items(band)
    context = roster_context(actions, actor, now) | {
        "stashed": [Ware(band.catalogue.items[key], count) for key, count in band.stash.items()],
        "shelves": by_sort([Ware(item, *trading.terms(band, None, item, is_founding=False)) for item in common]),
        "sell": item_action(actions, band, "sell", partial(trading.sell, actor, now.row)),
        "buy": item_action(actions, band, "buy", partial(trading.buy, actor, now.row)),
    }
    return actions.answer() or render(request, "warbands/stash.html", context)
