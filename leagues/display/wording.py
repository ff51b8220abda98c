"""The entries about a season's table, in the reader's language."""

from django.utils.translation import gettext, gettext_lazy

from leagues.models import Entrant, Stage
from leagues.rules.standings import Outcome
from leagues.seasons import results
from leagues.seasons.terms import OUTCOMES, bonus_words, column_labels, decider_words, honour_words
from leagues.utils.addresses import address
from ledger.models import Entry
from ledger.registry import SubjectType, Wording, register_subject, register_wordings


def _result_words(entry: Entry, other: str) -> str:
    result = results.RESULT.read(entry)
    words = {
        Outcome.WIN: gettext("Won %(scored)s–%(conceded)s"),
        Outcome.DRAW: gettext("Drew %(scored)s–%(conceded)s"),
        Outcome.LOSS: gettext("Lost %(scored)s–%(conceded)s"),
    }[result.outcome]
    if result.scoreless:
        words = str(OUTCOMES[result.outcome])
    if result.forfeit:
        words = gettext("Lost by forfeit") if result.is_absence else gettext("Won by forfeit")
    elif mark := decider_words(result):
        words += f" ({mark})"
    counted = ((label, result.tallies.get(key)) for key, label in column_labels().items())
    return " · ".join([words % dict(result), *(f"{label} {count}" for label, count in counted if count)])


def _result_rule(entry: Entry) -> str:
    result = results.RESULT.read(entry)
    if not result.counts:
        if result.stage == Stage.FRIENDLY:
            return gettext("A friendly does not count in the table.")
        return gettext("A knock-out match does not count in the table.")
    return " · ".join(map(bonus_words, result.bonuses))


def register() -> None:
    register_subject(
        SubjectType(
            key="entrant",
            model=Entrant,
            rows=lambda league_id: Entrant.objects.filter(season__league=league_id).select_related("competitor"),
            tally=results.tally,
            link=lambda entrant, slug: address("entrant", slug, entrant.pk),
        )
    )
    unit, one = gettext_lazy("pts"), gettext_lazy("pt")
    register_wordings(
        Wording(
            results.RESULT, gettext_lazy("Result"), _result_rule, unit, _result_words, unit_of_one=one, hides_zero=True
        ),
        Wording(
            results.BYE,
            gettext_lazy("Bye"),
            unit=unit,
            words=lambda entry, other: gettext("Bye in round %(round)s") % dict(results.BYE.read(entry)),
            unit_of_one=one,
        ),
        Wording(results.ADJUSTED, gettext_lazy("Points given or taken away"), unit=unit, unit_of_one=one),
        Wording(
            results.HONOUR,
            gettext_lazy("Honour"),
            words=lambda entry, other: honour_words(**dict(results.HONOUR.read(entry))),
        ),
    )
