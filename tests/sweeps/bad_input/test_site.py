"""Bad values, sent all over the site. One test, because its leagues are slow to set up."""

import pytest

from tests.sweeps.bad_input import api, envelopes, pages
from tests.sweeps.bad_input.neighbours import neighbours
from tests.sweeps.bad_input.prober import Prober

pytestmark = [pytest.mark.database, pytest.mark.sweep]


def test_no_bad_value_is_a_server_error_or_reaches_another_league(loaded, settings, record_property):
    settings.SENDS_MAIL, settings.ALLAUTH_TRUSTED_PROXY_COUNT = True, 2
    settings.OPEN_SIGNUP = True  # Or the sign-up form would never be read.
    with neighbours() as pair:
        prober = Prober(pair)
        envelopes.sweep(prober)
        pages.spoil_working_requests(prober)
        unreached = {"pages": pages.sweep(prober), "api": api.sweep(prober)}
    record_property("requests", prober.sent)
    assert not prober.faults, f"{prober.report()}\nNever reached: {unreached}"
    assert unreached == {"pages": {}, "api": set()}
