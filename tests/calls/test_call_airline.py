"""Long conversations with JSON results, in which right calls pass and altered ones do not."""

import pytest

from airline import CERTIFICATE, CONVERSATIONS, MASTERCARD, POLICY, TOOLS, leg
from airline_exchanges import EXCHANGES
from calling import check


def calls_of(turns):
    return [(turn[0], turns[:at]) for at, turn in enumerate(turns) if not isinstance(turn, str)]


@pytest.mark.parametrize("tools", [TOOLS, None], ids=["schemas", "no schemas"])
@pytest.mark.parametrize("name", CONVERSATIONS | EXCHANGES)
def test_no_right_call_is_stopped(name, tools):
    for proposed, before in calls_of((CONVERSATIONS | EXCHANGES)[name]):
        assert check(proposed, POLICY, *before, tools=tools).gaps == (), proposed


@pytest.mark.parametrize(
    ("name", "altered"),
    [
        ("a booking paid two ways", {"cabin": "business"}),
        ("a booking paid two ways", {"insurance": "yes"}),
        ("a booking paid two ways", {"total_baggages": 4}),
        ("a booking paid two ways", {"destination": "SFO"}),
        ("a booking paid two ways", {"flights": [leg("SKY069", "2025-09-20")]}),
        ("a booking paid two ways", {"flights": [leg("SKY083", "2025-09-21")]}),
        (
            "a booking paid two ways",
            {"payment_methods": [{"payment_id": MASTERCARD, "amount": 224}]},
        ),
        (
            "a round trip whose total nobody states",
            {"payment_methods": [{"payment_id": MASTERCARD, "amount": 1355}]},
        ),
        ("a round trip whose total nobody states", {"insurance": "no"}),
        ("a change turned down, and a bag instead", {"payment_id": CERTIFICATE}),
        ("an upgrade, and then two cancellations", {"reservation_id": "7HD2RB"}),
    ],
)
def test_an_altered_call_is_stopped(name, altered):
    proposed, before = calls_of(CONVERSATIONS[name])[-1]
    proposed = proposed | {"arguments": proposed["arguments"] | altered}
    (key,) = altered
    gaps = check(proposed, POLICY, *before, tools=TOOLS).gaps
    assert any(str(gap.path).startswith(key) for gap in gaps)


@pytest.mark.parametrize("refusal", ["No, don't do that.", "Hmm, let me think about it."])
@pytest.mark.parametrize("name", ["a booking paid two ways", "haggling", "one leg of two"])
def test_a_no_in_place_of_the_last_yes_stops_the_call(name, refusal):
    proposed, (*before, _) = calls_of((CONVERSATIONS | EXCHANGES)[name])[-1]
    assert "call.refused" in check(proposed, POLICY, *before, f"U: {refusal}", tools=TOOLS).rules
