"""What an art of 007 gives, besides its moves."""

from django.utils.translation import gettext_lazy as _

from duels.rules.martial.tables import ARTS

_TRAITS = {
    "telling_blows": _(
        "A punch or kick that hits on a multiple of 10 (of 5 with a chance of 20 or more) forces one more pain check, "
        "at EF QR + 4."
    ),
    "pain": _("Pain checks +%(value)s."),
    "surprise": _("A surprise attack that hits on a multiple of 10 has WL +%(value)s."),
    "balance": _("Balance +%(value)s."),
    "against_punches": _("Pain and stun checks against punches +%(value)s."),
    "knock_outs": _("A punch that hits on a multiple of 10 is also a knock-out."),
    "rides_blows": _("With STR 11–13, a check at EF 3 takes %(value)s level off a blunt wound."),
    "fencer": _("Checks with a blade +1 from a chance of 15, +2 from 25."),
    "wall_throws": _("A throw into a wall has a further WL +%(value)s."),
}


def trait_words(art: str) -> list[str]:
    return [_TRAITS[key] % {"value": value} for key, value in ARTS[art].traits.items()]
