"""Import a file: all of it, or nothing. The preview is the same work, rolled back."""

import threading
from collections.abc import Mapping, Sequence

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from duels.plugin import DUELS
from exchange import limits
from exchange.importers import fighters, teams, warbands
from exchange.importers.counts import Counted
from exchange.importers.matches import Entering, import_matches
from exchange.importers.referees import import_referees
from exchange.importers.run import Run
from exchange.models import Upload
from exchange.parsers import cells, files
from exchange.parsers.parsed_file import ParsedFile
from exchange.uploads.quotas import within_quotas
from leagues.access import Actor, require
from leagues.errors import Refused
from leagues.journal import kinds
from leagues.journal.recording import record
from leagues.services.writing import locked, writing
from referees.models import SWITCH_KEY
from teams.plugin import BLOOD_BOWL
from warbands.plugin import MORDHEIM

MOST_WAITING = 20  # In a league. Older ones make way.
REMEMBERED = 20  # How many earlier imports lend their answers.
TURN_SECONDS = 5  # How long a file waits for its turn to be read.

_reading = threading.Lock()

_ENTERING = {
    BLOOD_BOWL: Entering(teams.same_race, teams.race_named, teams.enter),
    MORDHEIM: Entering(warbands.same_race, warbands.race_named, warbands.enter),
    DUELS: Entering(fighters.same_race, fighters.race_named, fighters.enter),
}
_JOURNALLED = {
    Counted.TEAM: "new_competitors",
    Counted.REFEREE: "new_referees",
    Counted.RESULT: "new_results",
    Counted.FIXTURE: "new_fixtures",
}


def receive(actor: Actor, name: str, content: bytes) -> Upload:
    return receive_all(actor, [(name, content)])[0]


def receive_all(actor: Actor, sent: Sequence[tuple[str, bytes]], replacing: Upload | None = None) -> list[Upload]:
    """Store all these files, each a name and its content, or none.

    They start with the answers that the league has given before, so that a team's other name is asked once.
    """
    require(actor.commissions)
    if not 1 <= len(sent) <= MOST_WAITING:
        raise Refused(_("Choose from 1 to %(most)s files, or paste some cells.") % {"most": MOST_WAITING})
    if any(len(content) > limits.FILE_SIZE for _name, content in sent):
        raise Refused(str(files.too_large()), "file")
    with within_quotas(actor.account), locked(actor.league):
        uploads = actor.league.uploads.order_by("-pk")
        waiting = uploads.filter(done_at=None)
        if replacing:
            waiting.filter(pk=replacing.pk).delete()
        waiting.filter(pk__in=list(waiting.values_list("pk", flat=True)[MOST_WAITING - len(sent) :])).delete()
        earlier = list(uploads.exclude(done_at=None).values_list("answers", flat=True)[:REMEMBERED])
        answers = {key: answer for given in reversed(earlier) for key, answer in given.items()}
        shared = {"league": actor.league, "author": actor.account, "answers": answers}
        return [uploads.create(name=cells.shown(name), content=content, **shared) for name, content in sent]


def _read(run: Run, content: bytes, name: str) -> ParsedFile:
    """Parse one file at a time, so that the memory which the limits allow is taken only once."""
    if not _reading.acquire(timeout=TURN_SECONDS):
        raise Refused(_("The site is busy reading other files. Yours is kept: go on with it in a moment."))
    try:
        return files.read(content, name, run.review, run.actor.league.game)
    finally:
        _reading.release()


def _import(run: Run, parsed: ParsedFile) -> None:
    game = run.actor.league.game
    if ((parsed.teams or parsed.referees) and game.key != BLOOD_BOWL) or (parsed.warbands and game.key != MORDHEIM):
        run.review.refuse("", _("This file is for another game than %(game)s.") % {"game": game.name})
        return
    if parsed.referees and SWITCH_KEY in run.actor.league.switched_off:
        run.review.refuse("", _("This file lists referees. Switch them on in the league’s settings first."))
        return
    if parsed.teams:
        teams.import_teams(run, parsed.teams)
    if parsed.warbands:
        warbands.import_warbands(run, parsed.warbands)
    if parsed.referees:
        import_referees(run, parsed.referees)
    if parsed.matches:
        import_matches(run, parsed.matches, parsed.title, _ENTERING[game.key])


def _attempt(actor: Actor, upload: Upload, *, keep: bool, for_the_rest: Mapping[str, str] | None = None) -> Run:
    require(actor.runs(upload.league_id))
    content = bytes(upload.content)
    run = Run(actor, files.review_of(content, upload.answers), upload.name)
    run.review.for_the_rest = for_the_rest or {}
    parsed = _read(run, content, upload.name)
    if run.review.problems:
        return run
    with transaction.atomic():
        with writing(actor.league), run.review.within_reason():
            _import(run, parsed)
            counts = {name: run.new[counted] for counted, name in _JOURNALLED.items() if run.new[counted]}
            record(actor, kinds.FILE_IMPORTED, actor.league, new={"file": upload.name} | counts)
        if keep and run.review.is_clear:
            used = {key: question.answer for key, question in run.review.questions.items() if key in upload.answers}
            Upload.objects.filter(pk=upload.pk).update(content=b"", answers=used, done_at=timezone.now())
        else:
            transaction.set_rollback(True)
    return run


def preview(actor: Actor, upload: Upload) -> Run:
    return _attempt(actor, upload, keep=False)


def confirm(actor: Actor, upload: Upload) -> Run:
    """Import a file. Nothing is kept unless its review is clear."""
    return _attempt(actor, upload, keep=True)


def answer(actor: Actor, upload: Upload, answers: Mapping[str, str]) -> None:
    require(actor.runs(upload.league_id))
    upload.answers = upload.answers | dict(answers)
    with within_quotas(upload.author):
        upload.save(update_fields=["answers"])


def answer_the_rest(actor: Actor, upload: Upload, shared: Mapping[str, str]) -> None:
    """Store a shared answer as each question's own, so that one can be changed, and a later file is asked afresh."""
    answer(actor, upload, _attempt(actor, upload, keep=False, for_the_rest=shared).review.lent)
