"""Each argument is traced to its source, and a near miss has none."""

import pytest

from calling import call, check, kinds, ran, talk, tool

TODAY = "S: Today is Friday, 2025-03-07."

#: What was said, the tool, the argument, its right value and source, and a wrong value.
CASES = [
    ("Reserve four seats.", "reserve_seats", "seats", 4, "user", 5),
    ("Reserve a table at half past ten at night.", "reserve", "time", "22:30", "user", "10:30"),
    ("Book it for next Tuesday.", "book_room", "date", "2025-03-11", "user", "2025-03-12"),
    ("I arrive on the twenty-first.", "book_room", "date", "2025-03-21", "user", "2025-03-20"),
    ("Book it for March 20th.", "book_room", "date", "2025-03-20", "user", "2027-03-20"),
    ("Book it 3 days from now.", "book_room", "date", "2025-03-10", "derived", "2025-03-11"),
    (
        "Start tomorrow at 3pm.",
        "add_event",
        "start",
        "2025-03-08T15:00:00",
        "user",
        "2025-03-08T03:00",
    ),
    ("Weather in Austin?", "get_weather", "city", "Austin, TX", "user", "Dallas, TX"),
    ("Weather in Portland, ME?", "get_weather", "city", "Portland, ME", "user", "Portland, OR"),
    ("Fly me to Los Angeles.", "book_flight", "destination", "LAX", "user", "SFO"),
    ("Pay twenty-five dollars.", "pay", "amount", 25, "user", 20),
    ("Pay $1,250.50.", "pay", "amount", "1250.5", "user", "250.5"),
    ("Pay $19.99.", "pay", "amount_cents", 1999, "derived", 1990),
    ("Pay them $15 each, all 3.", "pay", "amount", 45, "derived", 30),
    ("Pay $40 plus the $2.50 fee.", "pay", "amount", 42.5, "derived", 37.5),
    ("Pay the $80 bill with a 15% tip.", "pay", "amount", 92, "derived", 95),
    ("Cancel order ab 4471.", "cancel_order", "order_id", "AB-4471", "user", "AB-447"),
    ("Cancel order #4471.", "cancel_order", "order_id", 4471, "user", 447),
    ("Cancel order A-4471-B.", "cancel_order", "order_id", "a-4471-b", "user", "4471"),
    ("Text (415) 555-0132.", "send_text", "phone", "+14155550132", "user", "+14155550133"),
    (
        "Mail Ana.Ruiz@example.com.",
        "send",
        "to",
        "ana.ruiz@example.com",
        "user",
        "ruiz@example.com",
    ),
    ("Delete /tmp/cache/old.", "delete", "path", "/tmp/cache/old/", "user", "/tmp/cache"),
    ("In /srv/app, delete a.log.", "delete", "path", "/srv/app/a.log", "derived", "/srv/a.log"),
    ("Pay José Núñez.", "pay", "payee", "Jose Nunez", "user", "Josie Nunez"),
    ("Pay Anne Cole.", "pay", "payee", "anne cole", "user", "Ann Cole"),
    ("Wait an hour and a half.", "set_timer", "minutes", 90, "derived", 60),
    ("Wait 1 hour 20 minutes.", "set_timer", "duration_seconds", 4800, "derived", 120),
    ("Heat it to 212°F.", "set_oven", "celsius", 100, "derived", 120),
    ("Book a table for me and my wife.", "book_table", "guests", 2, "derived", 4),
    ("注文4471を５０００円返金して", "refund", "amount", 5000, "user", 500),
]


@pytest.mark.parametrize(("said", "name", "key", "right", "source", "wrong"), CASES)
def test_a_value_is_read_as_people_say_it(said, name, key, right, source, wrong):
    good = check(call(name, **{key: right}), TODAY, f"U: {said}")
    assert (good.action, good.arguments[0].source) == ("proceed", source)
    bad = check(call(name, **{key: wrong}), TODAY, f"U: {said}")
    assert (kinds(bad), bad.arguments[0].source) == (["unsourced"], "none")


def test_each_source_with_its_turn_and_span():
    turns = (
        "S: Refunds go through ledger L-200.",
        "U: Refund my 😀 order 4471.",
        ran(call("get_order", order="4471"), {"payment_id": "pm_81", "total": 35.5}),
        "A: I can refund $20. Is that all right?",
        "U: Yes.",
    )
    values = {"order": "4471", "amount": 20, "payment_id": "pm_81", "ledger": "L-200"}
    proposed = call("refund", **values, note="Sorry about that", speed="slow")
    shape = {key: {"type": ["string", "number"]} for key in [*values, "note"]}
    tools = [tool("refund", shape | {"speed?": {"type": "string", "default": "slow"}})]
    decision, messages = check(proposed, *turns, tools=tools), talk(*turns)
    assert [(a.source, a.turn, a.text) for a in decision.arguments] == [
        ("user", 1, "4471"),
        ("proposal", 4, "$20"),
        ("tool", 3, "pm_81"),
        ("system", 0, "L-200"),
        ("composed", None, None),
        ("default", None, None),
    ]
    for argument in decision.arguments[:4]:
        assert messages[argument.turn]["content"][slice(*argument.span)] == argument.text


def test_the_assistants_word_alone_is_no_source():
    turns = ("U: Refund order 4471.", "A: I will refund $500.")
    assert kinds(check(call("refund", order="4471", amount=500), *turns)) == ["unsourced"]


def test_a_failure_that_repeats_a_guess_does_not_support_it():
    tried = ran(call("get_order", order="9999"), "Error: order 9999 not found")
    assert kinds(check(call("cancel_order", order="9999"), "U: Cancel my order.", tried)) == [
        "unsourced"
    ]


def test_the_feedback_does_not_support_the_value_that_it_doubts():
    proposed = call("cancel_order", order="9999")
    stopped = ran(proposed, check(proposed, "U: Cancel my order.").feedback)
    assert kinds(check(proposed, "U: Cancel my order.", stopped)) == ["unsourced"]


def test_a_number_for_one_thing_is_no_source_for_another():
    said = "U: Refund order 4471 $20."
    assert kinds(check(call("refund", order="20", amount=4471), said)) == ["unsourced"] * 2
    assert kinds(check(call("book", seats=3, bags=3), "U: Book 2 seats with 3 bags.")) == [
        "unsourced"
    ]


def test_written_text_is_free_but_for_its_sums_and_identifiers_when_it_is_sent():
    said = "U: Tell kim@example.com that invoice INV-204 for $310 is late."

    def gaps(name, body):
        return kinds(check(call(name, to="kim@example.com", body=body), said))

    assert gaps("send_email", "Dear Kim, INV-204 ($310.00) is overdue. Thank you!") == []
    assert gaps("send_email", "Dear Kim, INV-204 ($810.00) is overdue.") == ["unsourced"]
    assert gaps("draft_email", "Dear Kim, INV-204 ($810.00) is overdue.") == []


def test_today_comes_from_the_keyword_or_the_context_and_never_the_clock():
    proposed, said = call("book_room", date="2031-05-02"), "U: Book it for tomorrow."
    assert check(proposed, said, today="2031-05-01").may_proceed
    assert not check(proposed, said, today="2031-05-02").may_proceed
    assert not check(proposed, "S: Current date: 3 May 2031", said).may_proceed
    assert check(proposed, said).may_proceed
