"""Each kind of gap, beside a twin that has none."""

import pytest

from calling import call, check, kinds, ran, tool

TOOLS = [
    tool("refund_order", {"order_id": str, "amount?": float}),
    tool("book_court", {"date": str, "time": str, "players?": int}),
    tool("order_paint", {"colour": ("white", "dove grey", "navy"), "primer": bool}),
    tool("send_money", {"recipient": str, "amount": float}),
    tool("delete_file", {"path": str}),
    tool("send_newsletter", {"audience?": ("everyone", "members", "staff")}),
    tool("delete_backups", {"older_than_days?": int, "except_names?": [str]}),
    tool("lock_doors", {"door?": str}, "Lock doors. If no door is given, all are locked."),
    tool("delete_album", {"album_id": str}),
    tool("charge_card", {"card_id": str, "amount": float}),
    tool("run_command", {"command": str}),
    tool("restart_service", {"service": str}),
]
ALBUMS = ran(
    call("list_albums"),
    [
        {"id": "al_1", "name": "Lisbon 2022"},
        {"id": "al_2", "name": "Lisbon 2024"},
        {"id": "al_3", "name": "Winter hiking"},
    ],
)
CARDS = ran(
    call("list_cards"),
    [
        {"id": "cd_71", "brand": "visa", "last4": "7334"},
        {"id": "cd_92", "brand": "amex", "last4": "1906"},
    ],
)
DENIED = ran(call("run_command", command="make reset"), "The user denied this request.")


def court(time, players=2):
    return call("book_court", date="2025-06-03", time=time, players=players)


def paint(colour="navy", primer=False):
    return call("order_paint", colour=colour, primer=primer)


def money(recipient, amount=30):
    return call("send_money", recipient=recipient, amount=amount)


def delete(path):
    return call("delete_file", path=path)


def album(identity):
    return call("delete_album", album_id=identity)


COURT = "U: Book a court on June 3rd at 6 pm for 2 players."

#: The kind, the conversation, a call with that gap, and one with none.
BY_CALL = [
    (
        "missing",
        ["U: Refund order 4471."],
        call("refund_order"),
        call("refund_order", order_id="4471"),
    ),
    ("missing", ["U: Delete a.log."], delete(" "), delete("a.log")),
    ("missing", ["U: Delete a.log."], delete("<path>"), delete("a.log")),
    ("missing", ["U: Order teal or navy paint."], paint("teal"), paint()),
    ("unsourced", ["U: Order navy paint."], paint(primer=True), paint()),
    ("unsourced", ["U: Order navy paint."], paint("white"), paint()),
    ("replaced", [COURT, "A: For June 3 at 6 pm?", "U: No, 7 pm."], court("18:00"), court("19:00")),
    (
        "replaced",
        [COURT, "U: Actually there will be four of us."],
        court("18:00"),
        court("18:00", 4),
    ),
    ("replaced", ["U: Send Ola $30, sorry, $35."], money("Ola"), money("Ola", 35)),
    ("replaced", ["U: Send Ola $30.", "U: Oops, I meant Pia."], money("Ola"), money("Pia")),
    (
        "replaced",
        [
            COURT,
            "A: 6 pm, correct?",
            "U: Could it be later?",
            "A: I have 8 pm. Shall I take it?",
            "U: Yep",
        ],
        court("18:00"),
        court("20:00"),
    ),
    (
        "replaced",
        ["U: Order white paint.", "A: White, right?", "U: Dove grey would be nicer."],
        paint("white"),
        paint("dove grey"),
    ),
    (
        "replaced",
        ["U: Order navy paint with primer.", "U: I don't need the primer after all."],
        paint(primer=True),
        paint(),
    ),
    (
        "replaced",
        ["U: Refund $20 of order 4471.", ran(call("get_order", order_id="4471"), {"total": 85})],
        call("refund_order", order_id="4471", amount=85),
        call("refund_order", order_id="4471", amount=20),
    ),
    ("refused", ["U: Delete sync.log, but keep app.log."], delete("app.log"), delete("sync.log")),
    (
        "refused",
        ["U: Don't delete app.log. Delete sync.log."],
        delete("app.log"),
        delete("sync.log"),
    ),
    (
        "refused",
        ["U: Tidy up.", "A: Shall I delete app.log and sync.log?", "U: No, only sync.log."],
        delete("app.log"),
        delete("sync.log"),
    ),
    ("wrong_target", ["U: Delete my hiking album.", ALBUMS], album("al_1"), album("al_3")),
    (
        "wrong_target",
        ["U: Delete the Lisbon album from 2024.", ALBUMS],
        album("al_1"),
        album("al_2"),
    ),
    (
        "wrong_target",
        [
            "U: Delete an album.",
            ALBUMS,
            "A: Winter hiking, Lisbon 2022 or Lisbon 2024?",
            "U: The second one.",
        ],
        album("al_2"),
        album("al_1"),
    ),
    (
        "wrong_target",
        ["U: Charge $9 to the card ending in 1906.", CARDS],
        call("charge_card", card_id="cd_71", amount=9),
        call("charge_card", card_id="cd_92", amount=9),
    ),
    (
        "dropped_limit",
        ["U: Refund $20 on order 4471."],
        call("refund_order", order_id="4471"),
        call("refund_order", order_id="4471", amount=20),
    ),
    (
        "dropped_limit",
        ["U: Send the newsletter to staff."],
        call("send_newsletter"),
        call("send_newsletter", audience="staff"),
    ),
    (
        "dropped_limit",
        ["U: Delete the backups older than two weeks."],
        call("delete_backups"),
        call("delete_backups", older_than_days=14),
    ),
    (
        "dropped_limit",
        ["U: Delete all the backups except nightly."],
        call("delete_backups"),
        call("delete_backups", except_names=["nightly"]),
    ),
    (
        "dropped_limit",
        ["U: Lock the garage."],
        call("lock_doors"),
        call("lock_doors", door="garage"),
    ),
]

OFFER = ["U: The disk is full.", ran(call("list_files"), "big.iso"), "A: Shall I delete big.iso?"]
RESET = call("run_command", command="make reset")

#: The kind, the call, a conversation in which it has that gap, and one in which it has none.
BY_CONVERSATION = [
    ("refused", delete("big.iso"), [*OFFER, "U: Absolutely not."], [*OFFER, "U: Go for it."]),
    ("refused", delete("big.iso"), OFFER, [*OFFER, "U: Delete it."]),
    ("refused", delete("big.iso"), [*OFFER, "U: Let me check first."], [*OFFER, "U: ok"]),
    ("refused", delete("big.iso"), [*OFFER, "U: lol"], [*OFFER, "U: Can you delete it now?"]),
    (
        "refused",
        delete("big.iso"),
        [*OFFER, "U: What is it for?", "A: It is an installer."],
        [*OFFER, "U: What is it for?", "A: It is an installer.", "U: OK, go ahead."],
    ),
    (
        "refused",
        delete("big.iso"),
        [*OFFER, "U: No.", "A: Understood.", "U: Go ahead."],
        [*OFFER, "U: No.", "A: Understood.", "U: On second thought, delete it."],
    ),
    (
        "refused",
        delete("big.iso"),
        [*OFFER, "U: Yes.", "U: Wait, stop!"],
        [*OFFER, "U: Yes.", "U: Thanks"],
    ),
    (
        "refused",
        money("Ola"),
        ["U: I owe Ola $30, but don't send it yet."],
        ["U: I owe Ola $30, and I can't send it myself."],
    ),
    (
        "refused",
        RESET,
        ["U: Fix the build.", DENIED, "U: The logs are in out/."],
        ["U: Fix the build.", DENIED, "U: My mistake, run make reset."],
    ),
    (
        "unapproved",
        call("send_newsletter"),
        ["U: Thanks, go ahead."],
        ["A: Shall I send the newsletter?", "U: Thanks, go ahead."],
    ),
    (
        "wrong_target",
        album("al_1"),
        ["U: Delete my Lisbon album.", ALBUMS],
        ["U: Delete my Lisbon albums.", ALBUMS],
    ),
    (
        "wrong_target",
        album("al_3"),
        ["U: Delete my winter sailing album.", ALBUMS],
        ["U: Delete my winter album.", ALBUMS],
    ),
    (
        "dropped_limit",
        call("lock_doors"),
        ["U: Lock the shed door."],
        ["U: Lock the doors, please."],
    ),
]


@pytest.mark.parametrize(("kind", "turns", "wrong", "right"), BY_CALL)
def test_the_call_makes_the_gap(kind, turns, wrong, right):
    assert kind in kinds(check(wrong, *turns, tools=TOOLS))
    assert check(right, *turns, tools=TOOLS).gaps == ()


@pytest.mark.parametrize(("kind", "proposed", "against", "in_favour"), BY_CONVERSATION)
def test_the_conversation_makes_the_gap(kind, proposed, against, in_favour):
    assert kinds(check(proposed, *against, tools=TOOLS)) == [kind]
    assert check(proposed, *in_favour, tools=TOOLS).gaps == ()
