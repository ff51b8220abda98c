"""Successions, dismissals, and the end of a warband."""

from collections.abc import Iterator
from functools import partial

from django.utils.translation import gettext as _

from warbands.decisions.growth import promote
from warbands.decisions.situation import Matter, WarbandSituation
from warbands.entries import kinds
from warbands.entries.misfortunes import crown, succeed
from warbands.entries.payloads import Parting, Trade, WarbandChange
from warbands.rules import prices
from warbands.rules.asking import Asker
from warbands.rules.band import Fighter
from warbands.rules.records import Fate
from warbands.rules.succession import needs_commissioner


def _disband(now: WarbandSituation, ask: Asker) -> None:
    ask.choose("disband", ["word:disband"], even_alone=True)
    now.books.write(kinds.ENDED, 0, WarbandChange(ended="disbanded"))


def _appoint(now: WarbandSituation, ask: Asker) -> None:
    groups = [group for group in now.band.groups if group.gains_xp and not group.profile.never_leads]
    chosen = ask.choose("appoint", [*(f"warrior:{group.id}" for group in groups), "word:disband"], even_alone=True)
    if chosen == "disband":
        now.books.write(kinds.ENDED, 0, WarbandChange(ended="disbanded", succeeds=now.band.coffers.leader))
        return
    group = now.band.fighter(int(chosen))
    hero = promote(now, ask, group)
    now.books.mark(group, kinds.LEFT, 0, Parting(how=Fate.PROMOTED, models=-1), about=hero)
    crown(now.books, hero, ask)


def _dismiss(now: WarbandSituation, who: Fighter, ask: Asker) -> None:
    books, models = now.books, who.record.models
    count = int(ask.choose("dismiss", [f"leave:{leaving}" for leaving in range(1, models + 1)], even_alone=True))
    fate = Fate.REFUNDED if now.is_founding else Fate.DISMISSED
    gear = {} if who.profile.is_hired else {key: count * held for key, held in who.gear.items()}
    if now.is_founding:
        listed = prices.founding_prices(now.band, who)
        gear = {key: held for key, held in gear.items() if key not in listed}
        books.write(kinds.REFUNDED, count * prices.refund(now.band, who), Trade(count=count), about=who)
    if gear:
        books.write(kinds.STASHED, 0, WarbandChange(stash=gear), about=who)
    books.mark(who, kinds.LEFT, 0, Parting(how=fate, models=-count, fate=fate if count == models else None))
    succeed(books, ask)


def _dismissal_words(now: WarbandSituation, who: Fighter) -> str:
    if now.is_founding:
        return _("Before the first battle, all that was paid comes back.")
    words = [_("Nothing is refunded. Equipment that belongs to the warband goes to the stash.")]
    if now.band.leads(who) and now.band.faction.heir:
        words.append(_("He leads the warband. Its Necromancer takes over; with none to do so, it collapses."))
    elif now.band.leads(who):
        words.append(
            _("He leads the warband. The hero with the highest Ld takes over, and no new leader can be hired.")
        )
    return " ".join(words)


def matters(now: WarbandSituation) -> Iterator[Matter]:
    band, pk = now.band, now.row.pk
    if band.leader is None:
        is_open = needs_commissioner(band)
        occasion = f"warband:{pk}/succession:{band.coffers.leader}"
        about = _("No hero can take over. A commissioner promotes a henchman, or disbands the warband.")
        yield Matter(
            now,
            "succession",
            0,
            _("Find a successor"),
            occasion,
            partial(_appoint, now) if is_open else partial(succeed, now.books),
            about if is_open else _("The hero with the highest Ld takes over; then the most experience; then a D6."),
            is_due=True,
            for_commissioner=is_open,
        )
    for who in band.roster:
        if not (who.is_away or (now.is_founding and band.leads(who))):
            title, occasion = _("Dismiss: %(name)s") % {"name": who}, f"warrior:{who.id}/dismissal:{who.record.models}"
            run = partial(_dismiss, now, who)
            yield Matter(now, "dismiss", who.id, title, occasion, run, _dismissal_words(now, who))
    about = _("Its warriors, gold and equipment are lost for good. Its history stays.")
    yield Matter(now, "disband", 0, _("Disband the warband"), f"warband:{pk}/end", partial(_disband, now), about)
