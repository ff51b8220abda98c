"""Ransoms and exchanges, which need the word of both warbands."""

from django.utils.translation import gettext as _

from leagues.access import Actor, require
from leagues.errors import Refused
from leagues.journal.recording import record
from leagues.reports.between_matches import require_settled
from leagues.services.writing import writing
from ledger.models import Cause
from warbands.entries import kinds
from warbands.entries.books import books_of
from warbands.entries.misfortunes import free
from warbands.journal import TERMS_DECLINED, TERMS_OFFERED
from warbands.models import Offer, Warband, Warrior
from warbands.rules.band import Fighter
from warbands.services.dealing import dealing, post_deal

MOST_RANSOM = 9999


def offer_for(captive: Fighter) -> Offer | None:
    """Find the terms that stand. An exchange lapses once its other hero is no longer there to be given back."""
    offers = Offer.objects.filter(captive=captive.id, captivity=captive.captivity)
    offer = offers.select_related("captive", "in_exchange__warband").first()
    return None if offer and offer.in_exchange and offer.in_exchange.held_by != offer.captive.warband_id else offer


def terms_of(offer: Offer) -> str:
    return f"{offer.price}.{offer.in_exchange_id or 0}"


def _held(captive: Warrior) -> Warband:
    captive.refresh_from_db()
    if not captive.held_by:
        raise Refused(_("%(name)s is no longer a captive.") % {"name": captive.fighter})
    return Warband.objects.get(pk=captive.held_by)


def propose(actor: Actor, captive: Warrior, price: int = 0, in_exchange: Warrior | None = None) -> None:
    """Set the captor's terms, in place of any earlier ones."""
    with writing(actor.league):
        captor = _held(captive)
        require(actor.manages(captor))
        if in_exchange and (in_exchange.warband_id, _held(in_exchange).pk) != (captor.pk, captive.warband_id):
            raise Refused(_("An exchange needs each warband to hold a hero of the other’s."), "in_exchange")
        terms = {"captivity": captive.fighter.captivity, "price": price, "in_exchange": in_exchange}
        Offer.objects.update_or_create(captive=captive, defaults=terms)
        told = {"in_exchange": in_exchange} if in_exchange else {"ransom": price}
        record(actor, TERMS_OFFERED, captive, new=told)


def decline(actor: Actor, captive: Warrior) -> None:
    with writing(actor.league):
        require(actor.manages(captive.warband) or actor.manages(_held(captive)))
        if Offer.objects.filter(captive=captive).delete()[0]:
            record(actor, TERMS_DECLINED, captive)


def accept(actor: Actor, captive: Warrior, seen: str) -> None:
    """Accept the terms for the captive's warband, if they are still those that it has `seen`."""
    with dealing(actor, captive.warband) as own:
        captor = _held(captive)
        require_settled(captor)
        theirs = books_of(captor)
        hero = own.band.fighter(captive.pk)
        offer = offer_for(hero)
        if offer is None or terms_of(offer) != seen or theirs.band.coffers.ended:
            raise Refused(_("The terms have changed since you read them. Here they are as they stand."))
        if offer.price > max(own.band.coffers.gold, 0):
            figures = {"team": captive.warband, "price": offer.price, "gold": own.band.coffers.gold}
            raise Refused(_("%(team)s cannot pay %(price)s gc: it has %(gold)s gc.") % figures)
        free(own, hero, theirs.band, "exchange" if offer.in_exchange_id else "ransom")
        if offer.in_exchange_id:
            free(theirs, theirs.band.fighter(offer.in_exchange_id), own.band, "exchange")
        else:
            own.write(kinds.RANSOM, -offer.price, about=hero)
            theirs.write(kinds.RANSOM, offer.price, about=hero)
        offer.delete()
        post_deal(actor, Cause.DECISION, own, theirs)
