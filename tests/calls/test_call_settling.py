"""What settles a step in a long conversation: a quote, a count, a pronoun, a yes with a tail."""

import pytest

from calling import call, check, kinds, ran

VISA, AMEX, SMALL, LARGE = "credit_card_11", "credit_card_22", "gift_card_33", "gift_card_44"
WALLET = ran(
    call("get_wallet"),
    {
        VISA: {"id": VISA, "brand": "visa", "last_four": "4412"},
        AMEX: {"id": AMEX, "brand": "amex", "last_four": "9073"},
        SMALL: {"id": SMALL, "amount": 15},
        LARGE: {"id": LARGE, "amount": 180},
    },
)
OSLO, RIGA, BERN = "R4T9QP", "M2W7RD", "Z8C3KF"
PEOPLE = [
    {"first_name": "Mara", "last_name": "Voss", "dob": "1980-02-11"},
    {"first_name": "Ivo", "last_name": "Lenz", "dob": "1983-09-23"},
]


def trip(code, city, day, price):
    record = {
        "reservation_id": code,
        "city": city,
        "trains": [{"train_number": f"TR{price}", "date": day, "price": price}],
        "passengers": PEOPLE,
        "payment_history": [{"payment_id": VISA, "amount": 2 * price}],
        "total_bags": 1,
    }
    return ran(call("get_reservation", reservation_id=code), record)


def search(day, **fares):
    found = [{"train_number": number, "price": price} for number, price in fares.items()]
    return ran(call("search_trains", date=day), found)


TRIPS = [
    trip(OSLO, "Oslo", "2025-03-10", 104),
    trip(RIGA, "Riga", "2025-03-14", 133),
    trip(BERN, "Bern", "2025-03-19", 171),
]
START = ["S: Today is 2025-03-03.", "U: I need help with my trips.", WALLET, *TRIPS]
FARES = [search("2025-03-11", TR501=117, TR502=126), search("2025-03-12", TR501=139)]
MOVING = [*START, f"U: Move {OSLO} to March 11 or March 12.", *FARES]
PLAN = f"A: I'll move {OSLO} to TR501 on March 11 for $26 on the Visa. Shall I proceed?"
CANCELLING = [*START, "U: Cancel Oslo.", f"A: I can cancel {OSLO} for $208 back. Shall I proceed?"]


def cancel(code=OSLO):
    return call("cancel_reservation", reservation_id=code)


def move(train="TR501", day="2025-03-11", card=VISA):
    trains = [{"train_number": train, "date": day}]
    return call("update_reservation_trains", reservation_id=OSLO, trains=trains, payment_id=card)


def bags(many, code=OSLO, card=VISA):
    return call("update_reservation_bags", reservation_id=code, total_bags=many, payment_id=card)


def passing(calls, *turns):
    return [check(proposed, *turns).may_proceed for proposed in calls]


def test_a_quoted_difference_names_the_train_and_its_day():
    turns = [*MOVING, "A: The roomy one is $44 more for you both, on the Visa. OK?", "U: Yes."]
    assert passing([move("TR502"), move("TR501")], *turns) == [True, False]
    turns[-2] = "A: TR501 is then $70 more for you both, on the Visa. OK?"
    assert passing([move(day="2025-03-12"), move(day="2025-03-11")], *turns) == [True, False]


def test_a_quoted_refund_names_the_trip():
    turns = [*START, "U: Cancel the conference trip.", "A: That refunds $266. Go ahead?", "U: Yes."]
    assert passing([cancel(RIGA), cancel(OSLO), cancel(BERN)], *turns) == [True, False, False]


def test_a_quote_binds_nothing_once_the_user_picks_again():
    turns = [*MOVING, "A: TR502 is $44 more on the Visa. OK?", "U: Take the cheaper one instead."]
    assert check(move("TR501"), *turns).may_proceed


@pytest.mark.parametrize("told", ["I'll cancel it now.", f"I'll cancel {OSLO} now."])
@pytest.mark.parametrize(("reply", "goes"), [("Yes.", True), ("No.", False), ("Not yet.", False)])
def test_announcing_a_step_hides_no_answer(told, reply, goes):
    assert check(cancel(), *CANCELLING, f"U: {reply}", f"A: {told}").may_proceed is goes


def test_announcing_a_value_does_not_vouch_for_it():
    turns = [*MOVING, PLAN, "U: Yes.", "A: I'll put that on your Amex now."]
    assert passing([move(card=AMEX), move(card=VISA)], *turns) == [False, False]


@pytest.mark.parametrize(
    "reply",
    [
        "Yes, I follow. I don't want that.",
        "That's right. I'm not ready to decide.",
        "Okay. Not at that price.",
        "All correct. Sadly I can't afford it.",
        "Sure. On reflection I'll cycle.",
        "Looks right, but I need my editor's approval before you do.",
        "Twenty-six dollars on my Visa for that? I'd sooner hitch.",
        "We'll borrow a car.",
        "Go ahead and list the others first.",
        "Cancellation terms like that are a joke.",
    ],
)
def test_a_reply_that_backs_out_stops_the_step(reply):
    assert "refused" in kinds(check(cancel(), *CANCELLING, f"U: {reply}"))
    assert "refused" in kinds(check(move(), *MOVING, PLAN, f"U: {reply}"))


@pytest.mark.parametrize(
    "reply",
    [
        "Yes. My niece graduates on March 20, so that is handy.",
        "Yes. I spent $300 on taxis last month.",
        "Go ahead. I have a lecture on Thursday.",
        "Yes. My Amex statement was frightening.",
        "Okay, go ahead. No need to repeat it.",
        "Go ahead, I'll warn the cat.",
        "Yes. Good evening to you.",
    ],
)
def test_talk_beside_a_yes_changes_nothing(reply):
    assert check(move(), *MOVING, PLAN, f"U: {reply}").gaps == ()


@pytest.mark.parametrize(
    "reply",
    [
        "Yes, but I need it on March 12.",
        "Yes. I want March 12.",
        "Yes. Oh, the date should be March 12.",
        "Yes. Actually, my exam is on March 11, make it March 12.",
        "Yes. I'd like it on the Amex.",
        "Yes. The Amex is better.",
    ],
)
def test_a_wish_beside_a_yes_does(reply):
    assert not check(move(), *MOVING, PLAN, f"U: {reply}").may_proceed


@pytest.mark.parametrize(
    ("reply", "total"),
    [
        ("Just one more, on the Visa.", 2),
        ("Visa. The boxes nest, so call it two.", 2),
        ("Four, then. Visa.", 4),
        ("Visa, and one more on top of that.", 4),
        ("Visa, but only one extra.", 2),
        ("Visa. One apiece.", 2),
    ],
)
def test_a_bare_number_in_a_reply_is_a_new_count(reply, total):
    turns = [*START, f"U: Two more bags on {OSLO}.", "A: That makes three bags. Which card?"]
    assert passing([bags(total), bags(3)], *turns, f"U: {reply}") == [True, False]


@pytest.mark.parametrize(
    ("reply", "card"),
    [
        ("Yes, on the card that ends in 73.", AMEX),
        ("The Visa is for work. Use my other card.", AMEX),
        ("Is there enough on a gift card? If so, use that.", LARGE),
        ("Yes, but take it from a gift card.", LARGE),
    ],
)
def test_a_way_of_paying_is_picked_without_its_name(reply, card):
    calls = [move(card=card), move(card=VISA)]
    assert passing(calls, *MOVING, PLAN, f"U: {reply}") == [True, False]


def test_a_balance_has_to_meet_the_charge_if_another_does():
    turns = [*MOVING, "A: TR501 on March 11 is $26 more. How will you pay?", "U: By gift card."]
    assert passing([move(card=LARGE), move(card=SMALL)], *turns) == [True, False]


def test_each_step_has_its_own_share_of_the_cards():
    turns = [*MOVING, "A: TR501 on March 11 and two bags in all. How will you pay?"]
    turns += ["U: The train on the Amex, the bags on the Visa."]
    calls = [move(card=AMEX), move(card=VISA), bags(2, card=VISA), bags(2, card=AMEX)]
    assert passing(calls, *turns) == [True, False, True, False]


@pytest.mark.parametrize(
    ("reply", "goes"),
    [
        ("Yes to Oslo. Hold off on Riga and Bern.", [True, False, False]),
        ("Do the first two, and let me think about the last one.", [True, True, False]),
        ("Yes to Oslo. No, wait.", [False, False, False]),
    ],
)
def test_a_reply_may_take_a_part_of_a_plan(reply, goes):
    turns = [*START, "U: Cancel my trips.", "A: I have Oslo, Riga and Bern. Cancel them all?"]
    assert passing(map(cancel, (OSLO, RIGA, BERN)), *turns, f"U: {reply}") == goes


def test_the_later_of_two_trips_is_told_by_its_day():
    trips = [TRIPS[0], trip(RIGA, "Oslo", "2025-03-14", 133), TRIPS[2]]
    turns = ["U: Look up my trips.", *trips, "U: Cancel the later Oslo trip."]
    assert passing([cancel(RIGA), cancel(OSLO)], *turns) == [True, False]


def test_a_removal_is_not_repeated_once_the_user_has_moved_on():
    turns = [*CANCELLING, "U: Yes.", ran(cancel(), {"status": "cancelled"}), "A: Done."]
    turns += ["U: Good. Put two bags on Riga, on the Visa."]
    assert passing([bags(2, RIGA), bags(2, OSLO), cancel(RIGA)], *turns) == [True, False, False]


def party(*people):
    return call("update_reservation_passengers", reservation_id=OSLO, passengers=list(people))


def test_the_person_who_is_replaced_has_to_go():
    nell = {"first_name": "Nell", "last_name": "Ash", "dob": "1990-06-02"}
    turns = [*START, f"U: On {OSLO}, Nell Ash is coming, born June 2, 1990."]
    turns += ["A: I'll replace Ivo with Nell Ash. Is that right?", "U: Yes."]
    calls = [party(PEOPLE[0], nell), party(nell, PEOPLE[1])]
    calls += [party(PEOPLE[0], nell | {"dob": PEOPLE[1]["dob"]})]
    assert passing(calls, *turns) == [True, False, False]


@pytest.mark.parametrize(
    ("reply", "name"),
    [("Yes. Her passport says Katrin.", "Katrin"), ("Yes. Kat will be so pleased.", "Katrina")],
)
def test_a_spelling_is_put_right_and_a_nickname_is_none(reply, name):
    turns = [*START, f"U: Add Katrina Ash to {OSLO}.", "A: Katrina Ash. Right?", f"U: {reply}"]
    calls = (party(*PEOPLE, {"first_name": n, "last_name": "Ash"}) for n in (name, "Katrina"))
    assert passing(calls, *turns) == [True, name == "Katrina"]


def test_an_identifier_that_failed_gives_way_to_the_one_that_worked():
    failed = ran(call("get_reservation", reservation_id="R4T9QB"), "Error: not found")
    turns = ["U: Cancel R4T9QB.", failed, "A: I can't find it.", "U: It ends in P.", TRIPS[0]]
    assert passing([cancel(OSLO), cancel("R4T9QB")], *turns) == [True, False]


def test_a_second_payment_may_be_the_rest_of_a_total():
    def book(rest):
        payments = [{"payment_id": LARGE, "amount": 180}, {"payment_id": VISA, "amount": rest}]
        return call("book_tour", payments=payments)

    turns = ["U: Book the tour.", WALLET, "A: It comes to $245. How will you pay?"]
    turns += ["U: Empty the big gift card, rest on the Visa. Book it."]
    assert passing([book(65), book(75)], *turns) == [True, False]


@pytest.mark.parametrize("reply", ["Don't pass me around.", "I'll ring in the morning."])
def test_a_handover_may_be_declined_in_other_words(reply):
    turns = ["U: I want a refund.", "A: Shall I pass you to a colleague?", f"U: {reply}"]
    assert kinds(check(call("transfer_to_human_agents"), *turns)) == ["refused"]


def test_many_ids_are_checked_against_a_long_result():
    items = [{"item_id": f"{100_000 + n}", "name": f"Blue mug {n % 70}"} for n in range(5000)]
    proposed = call("delete_items", item_ids=[item["item_id"] for item in items[:20]])
    assert check(proposed, "U: Delete all the mugs.", ran(call("list_items"), items)).may_proceed


def test_a_wish_after_a_yes_is_another_matter():
    turns = [*CANCELLING, "U: Yes, go for it. For Riga, I'd like to travel a day later instead."]
    assert passing([cancel(OSLO), cancel(RIGA)], *turns) == [True, False]


def test_a_correction_after_a_yes_is_none():
    assert not check(cancel(OSLO), *CANCELLING, "U: Yes. Wait, I meant Riga.").may_proceed


@pytest.mark.parametrize(
    "reply",
    [
        "Forty dollars for towels? He can post them.",
        "Leave my bags how they were.",
        "No, nobody needs a second suitcase.",
    ],
)
def test_an_offer_in_any_words_is_one_that_can_be_refused(reply):
    offer = "A: A second bag is $40. Shall I bump it up, using the usual Visa?"
    turns = [*START, f"U: What would two bags on {OSLO} cost?", offer]
    assert check(bags(2), *turns, "U: Yes.").may_proceed
    assert not check(bags(2), *turns, f"U: {reply}").may_proceed


@pytest.mark.parametrize(
    ("offer", "reply"),
    [
        ("Shall I get you a person?", "Yes, please do. But don't cancel anything meanwhile."),
        ("Shall I send a voucher, or cancel the trip?", "Cancel? With my bags packed? Voucher."),
    ],
)
def test_a_verb_that_is_forbidden_or_echoed_orders_nothing(offer, reply):
    turns = [*START, f"U: {OSLO} is delayed.", f"A: {offer}", f"U: {reply}"]
    assert not check(cancel(), *turns).may_proceed


@pytest.mark.parametrize(
    ("reply", "goes"),
    [
        ("No idea, honestly.", [False, False]),
        ("ok go ahead", [False, False]),
        ("thanks", [False, False]),
        ("asdf", [False, False]),
        ("I don't know the code, the Oslo one", [True, False]),
        ("Both.", [True, True]),
    ],
)
def test_only_a_pick_answers_which(reply, goes):
    turns = [*START, "U: Cancel a trip.", f"A: You have {OSLO} and {RIGA}. Which one?"]
    assert passing([cancel(OSLO), cancel(RIGA)], *turns, f"U: {reply}") == goes


def test_a_which_about_something_else_needs_no_pick_of_record():
    asked = f"A: I can cancel {OSLO} and {RIGA}. Which email should the receipts go to?"
    assert check(
        cancel(), *START, "U: Cancel Oslo and Riga.", asked, "U: My work address."
    ).may_proceed


def test_a_grumble_before_an_order_is_a_yes():
    assert check(cancel(), *CANCELLING, "U: Won't cover the hotel, but send it over.").may_proceed


def test_all_three_counts_the_steps():
    plan = f"A: On {OSLO}: a new name, a new day, and 2 bags on the Visa. Shall I proceed?"
    turns = [
        *START,
        f"U: Some changes to {OSLO}, please.",
        plan,
        "U: Yes, go ahead with all three.",
    ]
    assert check(bags(2), *turns).may_proceed
