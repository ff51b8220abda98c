"""Spells, advances and promotions."""

from collections.abc import Iterator
from functools import partial

from django.utils.translation import gettext as _

from warbands.decisions.situation import Matter, WarbandSituation
from warbands.entries import kinds
from warbands.entries.payloads import WarriorChange
from warbands.rules.advances import choose_lists, group_advance, hero_advance, random_spell
from warbands.rules.asking import Asker
from warbands.rules.band import Fighter

ROLLS = "advance_rolls"


def promote(now: WarbandSituation, ask: Asker, group: Fighter, free_advances: int = 0) -> Fighter:
    """Make a hero of one of the group. The caller takes his model from it."""
    start = WarriorChange(
        models=1,
        is_hero=True,
        gear=group.gear,
        changes=group.record.changes,
        lists=dict.fromkeys(choose_lists(ask, now.band), 1),
        advances=-free_advances,
        promoted_after=now.after.fixture if now.after else None,
    )
    return now.books.enlist(group.profile, "", group.record.xp, start, about=group)


def _talent(now: WarbandSituation, ask: Asker, group: Fighter) -> None:
    """Those who are left roll again, so the advance is spent only if nobody is."""
    throws = ask.take()
    is_last = group.record.models == 1
    hero = None if group.profile.dies_of_talent else promote(now, ask, group, free_advances=1)
    talent = WarriorChange(
        models=-1,
        advances=int(is_last),
        has_shown_talent=not is_last,
        tallies={ROLLS: 1},
        carried=group.gear,
        died=None if hero else True,
    )
    now.books.mark(group, kinds.TALENT, 0, talent, about=hero, throws=throws)


def _advance(now: WarbandSituation, who: Fighter, ask: Asker) -> None:
    gain = (group_advance if who.is_group else hero_advance)(ask, now.band, who)
    heir_to = who.record.heir_to
    if gain.talent:
        _talent(now, ask, who)
        return
    advance = WarriorChange(
        advances=1,
        tallies={ROLLS: 1},
        changes={gain.stat: 1} if gain.stat else {},
        skills={gain.skill: 1} if gain.skill else {},
        spells={gain.spell: 1} if gain.spell else {},
        has_shown_talent=False if who.is_group else None,
        heir_to="" if heir_to else None,
        magic=heir_to if heir_to and gain.spell else None,
    )
    now.books.mark(who, kinds.ADVANCED, 0, advance, throws=ask.take())


def _first_spell(now: WarbandSituation, who: Fighter, ask: Asker) -> None:
    spell = random_spell(ask, who, who.magic)
    now.books.mark(who, kinds.LEARNT, 0, WarriorChange(spells={spell: 1}), throws=ask.take())


def matters(now: WarbandSituation) -> Iterator[Matter]:
    for who in (fighter for fighter in now.band.roster if not fighter.is_away):
        named = {"name": who}
        if who.spells_due:
            # By his rank among his type, so that a refund and a new hiring bring the same spell.
            before = (fighter for fighter in now.band.ever if fighter.profile is who.profile and fighter.id < who.id)
            nth = sum(fighter.record.has_served for fighter in before)
            occasion = f"warband:{now.row.pk}/{who.profile.key}:{nth}/spell:{who.spells_due}"
            title, about = _("A spell or prayer for %(name)s") % named, _("A caster starts with a random one.")
            yield Matter(now, "spell", who.id, title, occasion, partial(_first_spell, now, who), about, is_due=True)
        elif who.advances_due > 0:
            occasion = f"warrior:{who.id}/advance:{who.record.tallies.get(ROLLS, 0) + 1}"
            title, about = _("An advance for %(name)s") % named, ""
            if who.record.heir_to:
                about = _(
                    "As the successor of a caster, he may take a random spell or prayer instead. It is offered once."
                )
            yield Matter(now, "advance", who.id, title, occasion, partial(_advance, now, who), about, is_due=True)
