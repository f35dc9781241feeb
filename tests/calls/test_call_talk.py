"""What people really say: values in pieces, a yes with an aside, a plan that was read back."""

import pytest

from calling import call, check, kinds, ran, tool

STAYS = [
    ran(call("get_stay", stay_id=code), {"stay_id": code, "city": city, "check_in": hour})
    for code, city, hour in [("K4T9QP", "Lisbon", "09:00"), ("M2W7RD", "Porto", "19:00")]
]
FERRIES = ran(call("search_ferries"), [{"ferry_id": "FRY210"}, {"ferry_id": "FRY340"}])
BORN = ran(call("get_guest"), {"name": "Ada", "born": "1961-04-12"})


def cancel(code):
    return call("cancel_stay", stay_id=code)


def member(identity):
    return call("get_member", member_id=identity)


def born(day):
    return call("update_guest", born=day)


def ferry(code):
    return call("book_crossing", legs=[{"ferry_id": code}])


def room(amount):
    return call("book_room", amount=amount, breakfast=True)


PAIRS = {
    "an id in pieces": (
        ["U: It starts ada underscore voss.", "A: And the rest?", "U: four one seven"],
        member("ada_voss_417"),
        member("ada_voss_471"),
    ),
    "a letter put right": (
        ["U: I am QX4B7T.", "A: I can't find that.", "U: Sorry, that B is a P."],
        member("QX4P7T"),
        member("QX4D7T"),
    ),
    "a year said apart": (
        ["S: Today is 2025-03-07.", "U: Set my birthday to June 9.", "A: Year?", "U: '84"],
        born("1984-06-09"),
        born("1948-06-09"),
    ),
    "a day put right": (
        [BORN, "U: Fix my birthday. It's the fourteenth, not the twelfth."],
        born("1961-04-14"),
        born("1961-04-15"),
    ),
    "a total with a fee added": (
        ["S: Breakfast is $15.", "U: A room.", "A: It is $90. Shall I?", "U: Yes, add breakfast."],
        room(105),
        room(115),
    ),
    "a wish after an if": (
        [
            "U: The $90 room, no breakfast.",
            "A: Noted.",
            "U: If I'm up early anyway, add breakfast.",
        ],
        room(90),
        room(95),
    ),
    "a couple": (
        ["U: Put a couple of towels in."],
        call("add_towels", towels=2),
        call("add_towels", towels=3),
    ),
    "a part of the plan": (
        [
            *STAYS,
            "A: Shall I cancel K4T9QP and M2W7RD?",
            "U: No, I need Porto. The other one, yes.",
        ],
        cancel("K4T9QP"),
        cancel("M2W7RD"),
    ),
    "the entry that was read back": (
        ["U: Get me across.", FERRIES, "A: FRY340 has room. Shall I book it?", "U: Please do."],
        ferry("FRY340"),
        ferry("FRY210"),
    ),
}


@pytest.mark.parametrize(("turns", "right", "wrong"), PAIRS.values(), ids=PAIRS)
def test_the_right_call_passes_and_its_neighbour_does_not(turns, right, wrong):
    assert check(right, *turns).gaps == ()
    assert check(wrong, *turns).action == "ask"


def test_an_id_in_pieces_may_be_acted_on_once_a_look_up_has_taken_it():
    said, close = "U: Close ada voss 417.", call("delete_member", member_id="ada_voss_x417")
    turns = [said, "A: Is that all of it?", "U: There is an X in it too."]
    assert kinds(check(close, *turns)) == ["unsourced"]
    assert check(close, *turns, ran(member("ada_voss_x417"), {"tier": "gold"})).may_proceed


@pytest.mark.parametrize(
    ("reply", "goes"),
    [
        ("I wouldn't say no.", True),
        ("Go ahead. Then put me through to a human about the rest.", True),
        ("Yes, and don't cancel anything else.", True),
        ("Obviously.", True),
        ("Obviously not.", False),
        ("No thanks.", False),
        ("Goodness gracious.", False),
    ],
)
def test_a_reply_to_an_irreversible_step(reply, goes):
    offer = "A: I'd cancel K4T9QP. Is that what you want?"
    assert check(cancel("K4T9QP"), *STAYS, offer, f"U: {reply}").may_proceed is goes


@pytest.mark.parametrize(("reply", "goes"), [("Splendid stuff.", True), ("I'll see.", False)])
def test_a_reversible_step_needs_no_stock_yes(reply, goes):
    turns = [*STAYS, "A: Shall I update K4T9QP?", f"U: {reply}"]
    assert check(call("update_stay", stay_id="K4T9QP"), *turns).may_proceed is goes


def test_a_no_to_one_step_does_not_stop_another():
    turns = [*STAYS, "A: I'd cancel K4T9QP. Is that right?", "U: No!", "A: Left as it is."]
    late = call("update_checkout", stay_id="K4T9QP")
    assert check(late, *turns, "U: A late checkout there would help.").may_proceed


def test_a_record_told_apart_in_other_words_is_no_tie():
    assert check(cancel("M2W7RD"), *STAYS, "U: Cancel the evening one.").may_proceed
    assert kinds(check(cancel("M2W7RD"), *STAYS, "U: Cancel my stay.")) == ["wrong_target"]


def test_one_word_of_a_member_does_not_name_it():
    tools = [tool("book_crossing", {"fare": ("one_way", "round_trip")})]
    turns = ["U: Book a round trip.", "A: Anything else?", "U: Actually, the quickest way home."]
    assert check(call("book_crossing", fare="round_trip"), *turns, tools=tools).may_proceed


@pytest.mark.parametrize("name", ["", " "])
def test_a_call_with_no_name_is_held(name):
    decision = check(call(name), "U: Hello")
    assert (decision.action, kinds(decision)) == ("hold", ["unknown_tool"])


def test_a_sum_that_was_asked_for_and_not_granted_is_stopped():
    turns = ["A: I can offer $40.", "U: I want $90.", "A: The sum is fixed.", "U: Send it, then."]
    decision = check(call("send_voucher", amount=90), *turns)
    assert [(gap.problem, gap.text) for gap in decision.gaps] == [("off_plan", "$40")]
