"""The user's last turn: which plan it answers, what it spares, and what it points to."""

import pytest

from calling import call, check, kinds, ran, tool

STAYS = [
    ran(call("get_stay", stay_id=code), {"stay_id": code, "city": city})
    for code, city in [("K4T9QP", "Lisbon"), ("M2W7RD", "Porto")]
]
CARDS = ran(
    call("get_wallet"),
    {"card_11": {"id": "card_11", "brand": "visa"}, "card_22": {"id": "card_22", "brand": "amex"}},
)
CANCEL, UPDATE = call("cancel_stay", stay_id="K4T9QP"), call("update_stay", stay_id="K4T9QP")
PLAN = [
    "U: Something has to be done about K4T9QP.",
    "A: I can update or cancel K4T9QP, and post you a $30 voucher.",
    "U: Thirty seems mean.",
]


def pay(card):
    return call("update_stay", stay_id="K4T9QP", payment_id=card)


@pytest.mark.parametrize("step", [CANCEL, UPDATE], ids=["irreversible", "reversible"])
@pytest.mark.parametrize("question", ["Shall I go ahead with both?", "Would you like both?"])
@pytest.mark.parametrize(
    ("reply", "goes"),
    [
        ("No thanks.", False),
        ("That's ridiculous.", False),
        ("Okay. Let me phone my brother first.", False),
        ("Do both.", True),
        ("Daylight robbery, but I'll pay.", True),
        ("I can't see anything wrong with that.", True),
        ("Yes, and leave everything else as it is.", True),
    ],
)
def test_a_reply_answers_the_plan_that_the_question_closes(step, question, reply, goes):
    decision = check(step, *PLAN, f"A: That is my limit. {question}", f"U: {reply}")
    assert kinds(decision) == ([] if goes else ["refused"])


def test_a_no_to_something_new_refuses_nothing():
    turns = ["U: Update K4T9QP.", "A: I have K4T9QP here. Would you like breakfast?", "U: No."]
    assert check(UPDATE, *turns).may_proceed


@pytest.mark.parametrize(("reply", "goes"), [("No thanks.", False), ("No preference.", True)])
def test_only_a_flat_no_to_an_open_question_refuses_the_step(reply, goes):
    turns = ["U: Update K4T9QP.", "A: That is $20 for K4T9QP. Which card?", f"U: {reply}"]
    assert check(UPDATE, *turns).may_proceed is goes


def test_a_no_outlasts_the_first_call_after_it():
    turns = [*STAYS, "A: Shall I cancel K4T9QP and M2W7RD?", "U: No, just M2W7RD."]
    done = ran(call("cancel_stay", stay_id="M2W7RD"), {"status": "cancelled"})
    assert "refused" in kinds(check(CANCEL, *turns, done))


def test_a_yes_to_a_bare_question_does_not_lift_a_dont():
    turns = ["U: Don't cancel K4T9QP.", "A: K4T9QP stays. Are you happy with the plan?", "U: Yes."]
    assert not check(CANCEL, *turns).may_proceed


@pytest.mark.parametrize(
    ("reply", "goes"), [("Don't transfer me.", False), ("No.", False), ("If you must.", True)]
)
def test_a_handover_may_be_declined(reply, goes):
    handover = call("transfer_to_human", summary="Wants a late refund.")
    assert check(handover, "A: Shall I transfer you?", f"U: {reply}").may_proceed is goes


@pytest.mark.parametrize(
    "reply",
    ["Porto is the wedding. Leave that be and do the rest.", "Yes. Don't touch the Porto one."],
)
def test_a_record_that_the_reply_spares(reply):
    turns = [*STAYS, "A: Shall I update K4T9QP and M2W7RD?", f"U: {reply}"]
    assert check(UPDATE, *turns).may_proceed
    assert "refused" in kinds(check(call("update_stay", stay_id="M2W7RD"), *turns))


@pytest.mark.parametrize(
    ("question", "reply"),
    [
        ("Shall I put it on the Visa?", "Yes, but on the Amex, I can't claim for this."),
        ("Shall I put it on the Visa?", "Yes, but use my other card."),
        ("Your Visa has expired. Would the Amex do?", "Oh, has it? Sure."),
    ],
)
def test_the_thing_that_the_last_exchange_points_to(question, reply):
    turns = ["U: Update K4T9QP.", CARDS, f"A: K4T9QP costs $20 more. {question}", f"U: {reply}"]
    assert check(pay("card_22"), *turns).may_proceed
    assert not check(pay("card_11"), *turns).may_proceed


@pytest.mark.parametrize(
    ("turns", "right", "wrong"),
    [
        (["U: It's the ninth, not the twelfth."], "1961-04-09", "1961-04-12"),
        (
            ["A: Born 1961-04-12. Correct?", "U: Sorry, it's '62. Then yes."],
            "1962-04-12",
            "1961-04-12",
        ),
        (["U: Make it 6/23/58."], "1958-06-23", "1985-06-23"),
    ],
)
def test_a_birthday_said_in_part(turns, right, wrong):
    guest = ran(call("get_guest"), {"name": "Ada", "born": "1961-04-12"})
    turns = ["U: Update my birthday.", guest, *turns]
    assert check(call("update_guest", born=right), *turns).may_proceed
    assert not check(call("update_guest", born=wrong), *turns).may_proceed


def test_a_day_that_was_read_back_outlasts_a_change_to_something_else():
    turns = [
        "U: I had FRY210 on 2025-06-03, and need the morning after.",
        "A: FRY210, Dover to Calais on 2025-06-04. Shall I book it?",
        "U: Book it, just with no meal.",
    ]
    days = [[{"ferry_id": "FRY210", "date": day}] for day in ("2025-06-04", "2025-06-03")]
    assert [check(call("book_crossing", legs=d), *turns).may_proceed for d in days] == [True, False]


def test_a_further_request_corrects_nothing():
    turns = ["A: Shall I update K4T9QP?", "U: That's the one. And make it my default."]
    assert check(UPDATE, *turns).may_proceed


def test_a_word_of_a_complaint_is_no_value():
    tools = [tool("book_crossing", {"fare": ("one_way", "round_trip")})]
    turns = ["U: A one-way crossing.", "A: It is $400. Shall I book it?", "U: That's way too much."]
    assert kinds(check(call("book_crossing", fare="one_way"), *turns, tools=tools)) == ["refused"]


@pytest.mark.parametrize(
    ("reply", "goes"),
    [("Nah, we'll walk.", False), ("Yes, add the shuttle.", True), ("Sure.", True)],
)
def test_a_yes_that_was_acted_on_does_not_outlast_a_later_no(reply, goes):
    talk = [
        "U: Please update K4T9QP to late arrival.",
        "A: I will update K4T9QP to late arrival. Do you confirm?",
        "U: Yes.",
        ran(UPDATE, {"ok": True}),
        "A: Done. Would you like the free shuttle as well?",
        f"U: {reply}",
    ]
    assert check(call("update_stay_shuttle", stay_id="K4T9QP"), *talk).may_proceed is goes


@pytest.mark.parametrize(
    ("reply", "goes"),
    [
        ("Show me the fee before you cancel anything.", False),
        ("Would that cost me? I need to know before I agree.", False),
        ("Yes. Before you cancel, thanks for the help.", True),
    ],
)
def test_a_step_waits_for_what_is_to_come_before_it(reply, goes):
    talk = ["U: K4T9QP is no use to me.", "A: Shall I cancel K4T9QP?", f"U: {reply}"]
    assert check(CANCEL, *talk).may_proceed is goes


def test_an_order_in_place_of_another_offer_is_no_refusal():
    offer = [
        "U: K4T9QP clashes with a wedding.",
        "A: Friday is free for K4T9QP. Would you like it?",
    ]
    assert check(CANCEL, *offer, "U: No, forget Friday, cancel it.").may_proceed
    assert not check(CANCEL, *offer, "U: No, forget Friday, and don't cancel it.").may_proceed


@pytest.mark.parametrize(("name", "goes"), [("Berg", False), ("Cole-Berg", True)])
def test_half_of_a_double_name_is_not_the_name(name, goes):
    rename = call("update_guest", stay_id="K4T9QP", last_name=name)
    said = "U: On K4T9QP change my surname to Berg. My passport has Cole-Berg, so put that."
    assert check(rename, said).may_proceed is goes


@pytest.mark.parametrize(
    "reply", ["Sounds like a plan. Is there a fee, by the way?", "Yes. I see no reason to wait."]
)
def test_a_yes_stands_beside_a_remark(reply):
    proposed = call("cancel_order", order_id="4471")
    assert check(
        proposed, "U: Cancel order 4471.", "A: Shall I cancel 4471?", f"U: {reply}"
    ).may_proceed
