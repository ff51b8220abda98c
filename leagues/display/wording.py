"""The entries about a season's table, in the reader's language."""

from django.utils.translation import gettext, gettext_lazy

from leagues.models import Entrant, Stage
from leagues.rules.scoring import Bonus, Test
from leagues.rules.standings import Outcome
from leagues.seasons import results
from leagues.seasons.terms import OUTCOMES, bonus_words, column_labels, decider_words, honour_words
from leagues.utils.addresses import address
from ledger.models import Entry
from ledger.registry import SubjectType, Wording, register_subject, register_wordings


def _result_words(entry: Entry, other: str) -> str:
    data = entry.data
    words = {
        Outcome.WIN: gettext("Won %(scored)s–%(conceded)s"),
        Outcome.DRAW: gettext("Drew %(scored)s–%(conceded)s"),
        Outcome.LOSS: gettext("Lost %(scored)s–%(conceded)s"),
    }[data["outcome"]]
    if "scoreless" in data:
        words = str(OUTCOMES[data["outcome"]])
    if "forfeit" in data:
        words = gettext("Lost by forfeit") if results.is_absence(data) else gettext("Won by forfeit")
    elif mark := decider_words(data):
        words += f" ({mark})"
    counted = ((label, data["tallies"].get(key)) for key, label in column_labels().items())
    return " · ".join([words % data, *(f"{label} {count}" for label, count in counted if count)])


def _result_rule(entry: Entry) -> str:
    if not results.counts(entry.data):
        if entry.data["stage"] == Stage.FRIENDLY:
            return gettext("A friendly does not count in the table.")
        return gettext("A knock-out match does not count in the table.")
    bonuses = [Bonus(**each | {"test": Test(each["test"])}) for each in entry.data.get("bonuses", ())]
    return " · ".join(map(bonus_words, bonuses))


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
            words=lambda entry, other: gettext("Bye in round %(round)s") % entry.data,
            unit_of_one=one,
        ),
        Wording(results.ADJUSTED, gettext_lazy("Points given or taken away"), unit=unit, unit_of_one=one),
        Wording(results.HONOUR, gettext_lazy("Honour"), words=lambda entry, other: honour_words(**entry.data)),
    )
