"""Why a warband cannot do something."""

from django.utils.translation import gettext_lazy as _

from leagues.utils.formatting import say
from warbands.rules.limits import Bar, Why

_WHY = {
    Why.GOLD: _("The warband is %(figure)s gc short."),
    Why.FULL: _("The warband can have %(figure)s warriors at most."),
    Why.HEROES: _("A warband has %(figure)s heroes at most."),
    Why.TYPE: _("The warband can have %(figure)s of this type at most."),
    Why.NEW_LEADER: _("A new leader can never be hired."),
    Why.MOURNING: _("A new Vampire can be hired only after one more battle."),
    Why.LEADERLESS: _("A successor has to be found first."),
    Why.ORCS: _("There can be two Goblins at most for each Orc."),
    Why.GOBLINS: _("There cannot be more Squigs than Goblins."),
    Why.GROUP: _("A group of these has %(figure)s at most."),
    Why.NOT_HIRED: _("He does not work for this type of warband."),
    Why.UNMUTATED: _("He must start with one mutation or more."),
    Why.POOL: _("The veterans who are left have %(figure)s XP, which is less than this group’s."),
    Why.NO_POOL: _("This group has experience: look for veterans first."),
    Why.FIXED_GEAR: _("A hired sword’s equipment is his own."),
    Why.AWAY: _("He is not with his warband."),
    Why.NOT_FOR: _("%(item)s: not for this type of warband or warrior."),
    Why.OFF_LIST: _("%(item)s: not on this warrior’s equipment list."),
    Why.HEROES_ONLY: _("%(item)s: for heroes only."),
    Why.NO_ARMOUR: _("This warrior never wears armour."),
    Why.NO_MISSILES: _("This warrior never uses missile weapons."),
    Why.ONE_ARM: _("With one arm, he cannot use two-handed or paired weapons."),
    Why.WEAPONS: _("A warrior carries a dagger and %(figure)s more close-combat weapons at most."),
    Why.MISSILES: _("A warrior carries %(figure)s different missile weapons at most."),
    Why.ENOUGH: _("%(item)s: a warrior carries %(figure)s at most."),
    Why.SUIT: _("A warrior wears one suit of armour."),
    Why.RARE: _("%(item)s: it has to be looked for after a battle."),
    Why.STASH: _("%(item)s: the stash lacks %(figure)s."),
    Why.RETIRED: _("%(item)s: this league no longer offers it."),
}


def bar_words(bar: Bar) -> str:
    return str(_WHY[bar.why] % {"figure": bar.figure, "item": say(bar.item.name) if bar.item else ""})
