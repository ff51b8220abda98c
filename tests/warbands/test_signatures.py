"""Who confirmed a battle of several sides, in one sentence."""

from datetime import timedelta

import pytest
from django.utils import timezone

from leagues import tasks
from leagues.models import League, Revision
from tests.support.world import browser_of, text
from tests.warbands.campaign import Campaign


def page(battle, language="en"):
    return text(browser_of(None).get(battle.url(), headers={"Accept-Language": language}))


@pytest.mark.parametrize(
    ("signers", "english", "french"),
    [
        ("B", "Confirmed by coach-B.", "Confirmé par coach-B."),
        ("CB", "Confirmed by coach-C and coach-B.", "Confirmé par coach-C et coach-B."),
        ("BCD", "Confirmed by coach-B, coach-C and coach-D.", "Confirmé par coach-B, coach-C et coach-D."),
    ],
)
def test_everyone_is_listed_in_the_order_of_signing(loaded, signers, english, french):
    battle = Campaign(*["reikland"] * 4).battle("A" + "".join(sorted(signers))).file()
    for letter in signers:
        battle.approved_by(letter)
    assert (page(battle).count("Confirmed by"), english in page(battle), french in page(battle, "fr")) == (
        1,
        True,
        True,
    )


@pytest.mark.database
def test_one_who_signed_is_named_although_silence_did_the_rest(camp):
    League.objects.update(confirm_after_days=3)
    battle = camp.battle("ABC").file().approved_by("B")
    Revision.objects.update(filed_at=timezone.now() - timedelta(days=4))
    tasks.sweep()
    assert "Confirmed by coach-B, then by silence." in page(battle)
