"""Answering a matter, one die or one choice at a time."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from leagues.access import Actor, require
from leagues.errors import Refused
from leagues.reports.between_matches import require_settled
from leagues.services.reports import send_back
from ledger.models import Cause
from ledger.rolls import LeagueDice
from warbands.decisions.pending import matters
from warbands.decisions.situation import Matter, WarbandSituation
from warbands.decisions.steps import Progress, Reply, answered, attempt, typed_dice
from warbands.entries.books import books_of
from warbands.models import Warband
from warbands.report.muster import force_today
from warbands.report.unexplored import EXPLORE, waiting_reports
from warbands.services.dealing import dealing, post_deal


def find(warband: Warband, key: str, subject: int) -> Matter:
    """Find a matter in freshly opened books, since running it writes in them."""
    for matter in matters(WarbandSituation(books_of(warband))):
        if (matter.key, matter.subject) == (key, subject):
            return matter
    raise Refused(_("That is already done, or no longer possible. Here is how things stand."))


def run(matter: Matter, answers: Mapping[str, str] | None = None, *, roll: bool | None = None) -> Progress:
    """Run a matter on the stored answers, or these. With `roll` None the server never rolls; with False, once begun."""
    league = matter.now.row.league
    answers = matter.now.sittings.get(matter.occasion, {}) if answers is None else answers
    typed = typed_dice(answers) if league.typed_dice else {}
    has_begun = roll is not None and league.rolls.filter(occasion=matter.occasion).exists()
    may_roll = league.server_dice and (bool(roll) or has_begun)
    return attempt(matter.run, LeagueDice(league.pk, matter.occasion, typed, may_roll=may_roll), answers)


def decide(actor: Actor, warband: Warband, key: str, subject: int, reply: Reply, occasion: str = "") -> str | None:
    """Take a reply, and return the batch once the matter is over. `occasion` is the one that the page showed."""
    with dealing(actor, warband, exploring=key == EXPLORE) as books:
        mustered = force_today(books.band)
        matter = find(warband, key, subject)
        require(actor.commissions or not matter.for_commissioner)
        if matter.concerns:
            require_settled(matter.concerns)
        progress = run(matter)
        if progress.die and reply.value and not actor.league.typed_dice:
            raise Refused(_("In this league only the server rolls."))
        answers = answered(progress, matter.now.sittings.get(matter.occasion, {}), reply)
        if answers is None or occasion not in ("", matter.occasion):
            return None
        matter = find(warband, key, subject)
        if run(matter, answers, roll=None if reply.back else reply.roll).question or reply.back:
            warband.sittings.update_or_create(occasion=matter.occasion, defaults={"answers": answers})
            return None
        warband.sittings.filter(occasion=matter.occasion).delete()
        batch = post_deal(actor, Cause.DECISION, matter.now.books, *matter.now.others)
        if key == EXPLORE and force_today(books_of(warband).band) != mustered:
            _reopen_reports(actor, warband)
        return batch


def _reopen_reports(actor: Actor, warband: Warband) -> None:
    """A report that was filed before the exploration has a line-up or a rating that no longer holds."""
    reason = _("The exploration of %(team)s has changed its warriors. Check the report, then file it again.")
    for battle in waiting_reports(warband):
        if revision := battle.report.revision:
            send_back(actor, battle, revision, reason % {"team": warband})
