"""Values that each have a source, of which the talk has settled on one."""

import pytest

from calling import call, check, kinds, ran

VISA, AMEX = "credit_card_3100452", "credit_card_8200917"
SMALL, LARGE = "gift_card_5500123", "gift_card_7700846"
WAYS = {
    VISA: {"brand": "visa", "last_four": "4412"},
    AMEX: {"brand": "amex", "last_four": "9031"},
    SMALL: {"amount": 35},
    LARGE: {"amount": 240},
}
ADA, BEN, CLEO = ({"first_name": name, "last_name": "Marsh"} for name in ("Ada", "Ben", "Cleo"))
TRIPS = {"R4K7TQ": ("DEN", 418), "W9P2LM": ("MIA", 263)}
FLIGHTS = [
    {"flight_number": number, "destination": "JFK", "departs": departs, "price": price}
    for number, departs, price in [("SKY101", "07:00", 180), ("SKY202", "19:30", 140)]
]
KNOWN = [
    "U: Hello, I'm ada_marsh_77.",
    ran(
        call("get_user", user_id="ada_marsh_77"),
        {
            "name": ADA,
            "payment_methods": {key: way | {"id": key} for key, way in WAYS.items()},
            "saved_passengers": [BEN, CLEO],
        },
    ),
    *(
        ran(
            call("get_reservation", reservation_id=code),
            {
                **{"reservation_id": code, "destination": place, "total_bags": 1},
                "payment_history": [{"payment_id": AMEX, "amount": paid}],
            },
        )
        for code, (place, paid) in TRIPS.items()
    ),
    ran(call("search_flights", date="2025-06-03"), FLIGHTS),
]


def pay(way):
    return call("update_reservation_seats", reservation_id="R4K7TQ", payment_id=way)


def cancel(code):
    return call("cancel_reservation", reservation_id=code)


def book(number="SKY101", people=(ADA,), **more):
    flights = [{"flight_number": number}]
    return call("book_flight", user_id="ada_marsh_77", flights=flights, passengers=people, **more)


def bags(total):
    return call("update_reservation_bags", reservation_id="R4K7TQ", total_bags=total)


def verdicts(turns, *calls):
    return [check(proposed, *KNOWN, *turns).may_proceed for proposed in calls]


@pytest.mark.parametrize(
    ("reply", "right", "wrong"),
    [
        ("The Visa, please.", VISA, AMEX),
        ("Use the gift card with more on it.", LARGE, SMALL),
        ("Use the 240 gift card.", LARGE, SMALL),
        ("Use whichever gift card covers it.", LARGE, SMALL),
        ("Use the card I booked with.", AMEX, VISA),
        ("Charge me, but not the card I booked with.", VISA, AMEX),
        ("Put it on the Visa, my boss reads the Amex bill.", VISA, AMEX),
        ("Use the Visa. And then put my lounge pass on the Amex.", VISA, LARGE),
    ],
)
def test_the_words_that_pick_a_card(reply, right, wrong):
    turns = ["U: New seats on R4K7TQ, please.", "A: They are $60. How will you pay?", f"U: {reply}"]
    assert verdicts(turns, pay(right), pay(wrong)) == [True, False]


def test_a_pick_that_the_records_cannot_settle_is_left_to_the_model():
    turns = ["U: Seats on R4K7TQ.", "A: The Visa is on file.", "U: Charge my usual card."]
    assert verdicts(turns, pay(VISA), pay(AMEX)) == [True, True]


def test_a_card_that_the_assistant_said_would_not_do():
    turns = [
        "U: New seats on R4K7TQ, on the Amex.",
        "A: The Amex was declined. May I use the Visa?",
        "U: If you must.",
    ]
    assert verdicts(turns, pay(VISA), pay(AMEX)) == [True, False]


@pytest.mark.parametrize("reply", ["The evening one.", "The cheaper one.", "The later one."])
def test_the_words_that_pick_a_flight(reply):
    turns = ["U: Book me a flight.", "A: There are SKY101 and SKY202. Which?", f"U: {reply}"]
    assert verdicts(turns, book("SKY202"), book("SKY101")) == [True, False]


@pytest.mark.parametrize(
    ("plan", "reply"),
    [
        ("Shall I cancel the Denver trip?", "Yes. Miami is holiday enough."),
        ("That refunds $418. Shall I cancel it?", "Yes."),
        ("Miami has flown in part, and Denver has not. Shall I cancel Denver?", "Yes."),
    ],
)
def test_the_plan_names_the_target(plan, reply):
    turns = ["U: I have to cancel something.", f"A: {plan}", f"U: {reply}"]
    assert verdicts(turns, cancel("R4K7TQ"), cancel("W9P2LM")) == [True, False]


@pytest.mark.parametrize(
    "chatter", ["Good evening to you.", "I land before the evening rush.", "Will I get a gift?"]
)
def test_small_talk_beside_a_yes_picks_nothing(chatter):
    turns = ["U: SKY101 on the Visa.", "A: It is $180. Shall I book it?", f"U: Yes. {chatter}"]
    assert verdicts(turns, book(payment_id=VISA)) == [True]


def test_a_step_that_was_agreed_outlasts_talk_of_another_record():
    turns = [
        *("A: Shall I cancel R4K7TQ?", "U: Yes."),
        *("A: Shall I cancel W9P2LM?", "U: Yes."),
    ]
    assert verdicts(turns, cancel("R4K7TQ"), cancel("W9P2LM")) == [True, True]


def test_a_record_known_by_the_card_that_paid_for_it():
    orders = [{"id": f"o{n}", "paid_by": way} for n, way in [(11, VISA), (22, AMEX)]]
    turns = [ran(call("list_orders"), orders), "U: Cancel the one on the Amex."]
    calls = (call("cancel_order", order_id=order) for order in ("o22", "o11"))
    assert verdicts(turns, *calls) == [True, False]


def test_the_people_in_the_plan():
    turns = [
        "U: Book SKY101 for me, Ben and Cleo. Hm, Cleo has school.",
        "A: That is SKY101 for you and Ben. Shall I book it?",
        "U: Yes.",
    ]
    parties = [(ADA, BEN), (ADA, CLEO), (ADA, BEN, CLEO)]
    assert verdicts(turns, *(book(people=party) for party in parties)) == [True, False, False]


def test_an_item_that_the_plan_leaves_off():
    items = [{"item_id": "7001", "name": "Lamp"}, {"item_id": "7002", "name": "Kettle"}]
    turns = [
        ran(call("get_order"), {"items": items}),
        "U: Return the lamp and the kettle. Oh, Ben has used that.",
        "A: Shall I return just the lamp?",
        "U: Yes.",
    ]
    calls = (call("return_items", item_ids=ids) for ids in (["7001"], ["7001", "7002"]))
    assert verdicts(turns, *calls) == [True, False]


def test_an_airport_that_none_of_the_flights_has():
    turns = ["U: Book SKY101 to New York."]
    assert verdicts(turns, book(destination="JFK"), book(destination="EWR")) == [True, False]


def test_the_last_count_stands():
    turns = [
        "U: Put four bags on R4K7TQ. Well, perhaps not the skis.",
        "A: That makes three bags, for $50. Shall I update it?",
        "U: Yes.",
    ]
    assert verdicts(turns, bags(3), bags(4)) == [True, False]
    assert verdicts(["U: Add two more bags to R4K7TQ."], bags(3)) == [True]


def test_a_cancellation_while_the_talk_is_of_another_step():
    turns = ["U: R4K7TQ is a mess.", "A: Shall I transfer you to a colleague?", "U: Yes."]
    assert [gap.problem for gap in check(cancel("R4K7TQ"), *KNOWN, *turns).gaps] == ["off_topic"]


@pytest.mark.parametrize(
    ("reply", "goes"),
    [
        ("The Visa is fine.", True),
        ("I accept the charge.", True),
        ("Okay. I'll look out for the email.", True),
        ("Yes, and I'm not paying for a meal.", True),
        ("I was promised free seats. I'm not paying $60.", False),
        ("Sixty dollars would buy us all a very good dinner.", False),
        ("All correct, but don't charge it until Friday.", False),
        ("Okay, I'll stay where I am.", False),
        ("Yeah, no.", False),
        ("Yes to the meal, but skip the seats.", False),
    ],
)
def test_a_reply_has_to_take_the_plan_up(reply, goes):
    plan = "A: New seats on R4K7TQ are $60, on the Visa. Shall I proceed?"
    decision = check(pay(VISA), *KNOWN, "U: New seats on R4K7TQ.", plan, f"U: {reply}")
    assert kinds(decision) == ([] if goes else ["refused"])


def test_the_question_names_cards_as_people_do():
    turns = ["U: New seats on R4K7TQ.", "A: They are $60. How will you pay?", "U: The Visa."]
    assert check(pay(AMEX), *KNOWN, *turns).questions[0].text == (
        "“Visa ending 4412” fits your words better than “Amex ending 9031”. Should I update the "
        f"seats of reservation R4K7TQ, with payment ID {AMEX} (“Amex ending 9031”)?"
    )
