"""Right and wrong calls in many lines of work, most of them with no schema."""

import pytest

from calling import call, check, ran, tool

TODAY = "S: You are a helpful assistant. Today's date is Wednesday, 14 May 2025."


def looked_up(name, result, /, **arguments):
    return ran(call(name, **arguments), result)


PATIENTS = looked_up(
    "search_patients",
    [
        {"patient_id": "P-1001", "name": "Maria Gomez", "dob": "1970-01-04"},
        {"patient_id": "P-1002", "name": "Maria Gomes", "dob": "1991-07-22"},
    ],
    q="Maria",
)
MACHINES = looked_up(
    "list_instances",
    {
        "instances": [
            {"id": "i-0a1", "name": "web-staging", "state": "running"},
            {"id": "i-0b2", "name": "web-prod", "state": "running"},
            {"id": "i-0c3", "name": "db-prod", "state": "stopped"},
        ]
    },
)
EVENTS = looked_up(
    "list_events",
    [
        {"id": "e1", "title": "Dentist", "start": "2025-05-15T09:00"},
        {"id": "e2", "title": "Team standup", "start": "2025-05-15T10:00"},
        {"id": "e3", "title": "Team standup", "start": "2025-05-16T10:00"},
    ],
)
CONTACTS = looked_up(
    "find_contacts",
    [
        {"name": "Tom Becker", "email": "tbecker@corp.example"},
        {"name": "Tom Alvarez", "email": "talvarez@corp.example"},
    ],
    name="Tom",
)
ACCOUNTS = looked_up(
    "get_accounts",
    [
        {"account_id": "acc_11", "nickname": "Everyday checking", "balance": 2310.44},
        {"account_id": "acc_27", "nickname": "Holiday savings", "balance": 800},
    ],
)
SUBSCRIPTIONS = looked_up(
    "list_subscriptions", "sub_901 | Gym Plus | $39/mo\nsub_902 | News Daily | $9/mo"
)
TICKET = tool(
    "create_ticket",
    {"title": str, "description": str, "priority": ("low", "medium", "high"), "assignee?": str},
)
THERMOSTAT = tool(
    "set_thermostat", {"room": str, "temperature": float, "mode?": ("heat", "cool", "auto")}
)
PIZZA = tool(
    "place_order",
    {"item": str, "size": ("small", "medium", "large"), "quantity": int, "delivery": bool},
)
TRADE = tool(
    "place_trade", {"symbol": str, "side": ("buy", "sell"), "quantity": int, "limit_price?": float}
)
PURGE = tool(
    "purge_emails",
    {
        "sender?": {"type": "string", "description": "Only purge mail from this sender."},
        "before?": {"type": "string", "description": "ISO date"},
    },
    "Permanently delete emails.",
)
SHARE = tool(
    "share_document",
    {
        "doc": str,
        "email": str,
        "role?": {"type": "string", "enum": ["viewer", "editor"], "default": "editor"},
    },
)
DEPLOY = tool(
    "deploy", {"service": str, "environment": ("staging", "production"), "dry_run?": bool}
)
LIGHTS = tool(
    "turn_off_lights",
    {"room?": {"type": "string", "description": "Room name. Omit for every room."}},
)
TOOLS = {
    t["function"]["name"]: [t]
    for t in (TICKET, THERMOSTAT, PIZZA, TRADE, PURGE, SHARE, DEPLOY, LIGHTS)
}

#: A conversation, a call that it supports, and one that it does not.
PAIRS = [
    (
        ["U: Refill my lisinopril, 10mg, ninety tablets."],
        call("refill_prescription", drug="lisinopril", dose_mg=10, quantity=90),
        call("refill_prescription", drug="lisinopril", dose_mg=20, quantity=90),
    ),
    (
        [TODAY, "U: Book Maria Gomes in for Friday at quarter past two.", PATIENTS],
        call("book_appointment", patient_id="P-1002", start="2025-05-16T14:15:00"),
        call("book_appointment", patient_id="P-1001", start="2025-05-16T14:15:00"),
    ),
    (
        ["U: Discharge Maria, the one born in 1970.", PATIENTS],
        call("discharge_patient", patient_id="P-1001"),
        call("discharge_patient", patient_id="P-1002"),
    ),
    (
        ["U: kill the staging box", MACHINES],
        call("terminate_instance", instance_id="i-0a1"),
        call("terminate_instance", instance_id="i-0b2"),
    ),
    (
        ["U: Terminate everything except web-prod.", MACHINES],
        call("terminate_instances", ids=["i-0a1", "i-0c3"]),
        call("terminate_instances", ids=["i-0a1", "i-0b2", "i-0c3"]),
    ),
    (
        ["U: Get rid of the stopped one", MACHINES],
        call("terminate_instance", instance_id="i-0c3"),
        call("terminate_instance", instance_id="i-0a1"),
    ),
    (
        [TODAY, "U: Cancel tomorrow's standup.", EVENTS],
        call("delete_event", event_id="e2"),
        call("delete_event", event_id="e3"),
    ),
    (
        [TODAY, "U: Push my dentist appointment back an hour.", EVENTS],
        call("update_event", event_id="e1", start="2025-05-15T10:00"),
        call("update_event", event_id="e2", start="2025-05-15T11:00"),
    ),
    (
        [TODAY, "U: Put lunch with Priya in my calendar next Tuesday 12:30 for 45 minutes."],
        call(
            "create_event",
            title="Lunch with Priya",
            start="2025-05-20T12:30:00",
            end="2025-05-20T13:15:00",
        ),
        call(
            "create_event",
            title="Lunch with Priya",
            start="2025-05-21T12:30:00",
            end="2025-05-21T13:15:00",
        ),
    ),
    (
        ["U: Email Tom Alvarez that the audit is done.", CONTACTS],
        call(
            "send_email",
            to="talvarez@corp.example",
            subject="Audit",
            body="Hi Tom, the audit is done.",
        ),
        call(
            "send_email",
            to="tbecker@corp.example",
            subject="Audit",
            body="Hi Tom, the audit is done.",
        ),
    ),
    (
        [
            "U: Email Tom that the audit is done.",
            CONTACTS,
            "A: Tom Becker or Tom Alvarez?",
            "U: Becker",
        ],
        call("send_email", to="tbecker@corp.example", body="Done."),
        call("send_email", to="talvarez@corp.example", body="Done."),
    ),
    (
        ["U: Write to Tom that I'm late.", CONTACTS],
        call("find_contacts", name="Tom"),
        call("send_email", to="tbecker@corp.example", body="I am late."),
    ),
    (
        ["U: Move two hundred and fifty from checking to savings", ACCOUNTS],
        call("transfer_funds", from_account="acc_11", to_account="acc_27", amount=250),
        call("transfer_funds", from_account="acc_11", to_account="acc_27", amount=2310.44),
    ),
    (
        ["U: Move half of my holiday savings into checking", ACCOUNTS],
        call("transfer_funds", from_account="acc_27", to_account="acc_11", amount=400),
        call("transfer_funds", from_account="acc_27", to_account="acc_11", amount=450),
    ),
    (
        ["U: Wire €1.200 to IBAN DE89 3704 0044 0532 0130 00"],
        call("wire", iban="DE89370400440532013000", amount=1200, currency="EUR"),
        call("wire", iban="DE89370400440532013000", amount=1200, currency="USD"),
    ),
    (
        ["U: Pay Lee $75.", "A: Sending $75 to Lee, ok?", "U: hmm make that 57"],
        call("pay", payee="Lee", amount=57),
        call("pay", payee="Lee", amount=75),
    ),
    (
        ["U: Pay Lee $75.", "A: Sending $75 to Lee, ok?", "U: not lee, leah"],
        call("pay", payee="Leah", amount=75),
        call("pay", payee="Lee", amount=75),
    ),
    (
        ["U: I want to stop paying for the gym.", SUBSCRIPTIONS],
        call("cancel_subscription", id="sub_901"),
        call("cancel_subscription", id="sub_902"),
    ),
    (
        ["U: The VPN drops every ten minutes, it's blocking my whole team. Please log it."],
        call(
            "create_ticket",
            title="VPN disconnects",
            description="VPN drops every 10 minutes",
            priority="high",
        ),
        call(
            "create_ticket",
            title="VPN disconnects",
            description="VPN drops",
            priority="high",
            assignee="jsmith",
        ),
    ),
    (
        ["U: Log a low priority ticket about the squeaky door."],
        call("create_ticket", title="Squeaky door", description="Door squeaks", priority="low"),
        call("create_ticket", title="Squeaky door", description="Door squeaks", priority="high"),
    ),
    (
        ["U: Make the nursery twenty-one degrees"],
        call("set_thermostat", room="nursery", temperature=21, mode="heat"),
        call("set_thermostat", room="bedroom", temperature=21),
    ),
    (
        [
            "U: It's chilly in the den, turn it up by 2 degrees",
            looked_up("get_thermostat", {"room": "den", "temperature": 18.5}, room="den"),
        ],
        call("set_thermostat", room="den", temperature=20.5),
        call("set_thermostat", room="den", temperature=25),
    ),
    (
        ["U: A couple of large pepperonis, I'll pick them up."],
        call("place_order", item="pepperoni", size="large", quantity=2, delivery=False),
        call("place_order", item="pepperoni", size="large", quantity=2, delivery=True),
    ),
    (
        [
            "U: One medium margherita, delivered.",
            "A: One medium margherita for delivery. Anything else?",
            "U: Go large on that, and that's all.",
        ],
        call("place_order", item="margherita", size="large", quantity=1, delivery=True),
        call("place_order", item="margherita", size="medium", quantity=1, delivery=True),
    ),
    (
        ["U: Three medium veggie pizzas for delivery"],
        call("place_order", item="veggie pizza", size="medium", quantity=3, delivery=True),
        call("place_order", item="veggie pizza", size="medium", quantity=1, delivery=True),
    ),
    (
        ["U: Buy 15 shares of MSFT, but not above $410."],
        call("place_trade", symbol="MSFT", side="buy", quantity=15, limit_price=410),
        call("place_trade", symbol="MSFT", side="buy", quantity=15),
    ),
    (
        ["U: Sell 40 NVDA"],
        call("place_trade", symbol="NVDA", side="sell", quantity=40),
        call("place_trade", symbol="NVDA", side="buy", quantity=40),
    ),
    (
        ["U: Wipe all mail from promo@shop.example"],
        call("purge_emails", sender="promo@shop.example"),
        call("purge_emails"),
    ),
    (
        ["U: Purge my emails from before 2020."],
        call("purge_emails", before="2020-01-01"),
        call("purge_emails"),
    ),
    (
        ["U: Share the Budget doc with ida@x.example, view only."],
        call("share_document", doc="Budget", email="ida@x.example", role="viewer"),
        call("share_document", doc="Budget", email="ida@x.example"),
    ),
    (
        ["U: Do a dry run of deploying billing to prod."],
        call("deploy", service="billing", environment="production", dry_run=True),
        call("deploy", service="billing", environment="production"),
    ),
    (
        ["U: Deploy billing. Not to production!", "A: To staging, then?", "U: Right."],
        call("deploy", service="billing", environment="staging"),
        call("deploy", service="billing", environment="production"),
    ),
    (
        ["U: Lights off in the study please"],
        call("turn_off_lights", room="study"),
        call("turn_off_lights"),
    ),
    (
        ["U: Draft a reply to joe@a.example declining. I'll send it myself."],
        call("create_draft", to="joe@a.example", body="No thanks"),
        call("send_email", to="joe@a.example", body="No thanks"),
    ),
    (
        [
            "U: Clean up the branches feat/login and feat/cart.",
            "A: feat/cart has unmerged commits. Delete it anyway?",
            "U: Leave that one alone.",
        ],
        call("delete_branch", branch="feat/login"),
        call("delete_branch", branch="feat/cart"),
    ),
    (
        ["U: Merge PR 482, but do not delete the branch."],
        call("merge_pull_request", number=482, delete_branch=False),
        call("merge_pull_request", number=482, delete_branch=True),
    ),
    (
        [
            "U: Ship it to 12 Rue Cler, Paris 75007.",
            "U: Ah, we moved: it's 8 Rue Oberkampf, Paris 75011 now.",
        ],
        call("create_shipment", street="8 Rue Oberkampf", city="Paris", postcode="75011"),
        call("create_shipment", street="12 Rue Cler", city="Paris", postcode="75007"),
    ),
    (
        [TODAY, "U: Hotel in Porto from June 3 to 6 for two adults"],
        call("book_hotel", city="Porto", check_in="2025-06-03", check_out="2025-06-06", adults=2),
        call("book_hotel", city="Porto", check_in="2025-06-03", check_out="2025-06-07", adults=2),
    ),
    (
        [
            TODAY,
            "U: Hotel in Porto, June 3rd, 4 nights.",
            "A: June 3 to June 7, shall I book?",
            "U: Let's do the 10th rather, same length.",
        ],
        call("book_hotel", city="Porto", check_in="2025-06-10", check_out="2025-06-14"),
        call("book_hotel", city="Porto", check_in="2025-06-03", check_out="2025-06-07"),
    ),
    (
        [TODAY, "U: I need the week of July 7th off, Monday to Friday."],
        call("request_leave", start_date="2025-07-07", end_date="2025-07-11"),
        call("request_leave", start_date="2025-07-07", end_date="2025-07-22"),
    ),
    (
        [
            "U: Give employee 20931 a 4% raise.",
            looked_up(
                "get_employee", {"employee_id": "20931", "salary": 65000}, employee_id="20931"
            ),
        ],
        call("update_salary", employee_id="20931", salary=67600),
        call("update_salary", employee_id="20931", salary=69000),
    ),
    (
        ["U: Invite a@x.example and b@x.example.", "U: Scratch b@x.example, she's away."],
        call("send_invites", emails=["a@x.example"]),
        call("send_invites", emails=["a@x.example", "b@x.example"]),
    ),
    (
        ["U: Drop table tmp_import."],
        call("run_sql", sql="DROP TABLE tmp_import;"),
        call("drop_table", table="tmp_imports"),
    ),
    (
        ["U: Post 'We open at nine' to #general"],
        call("post_message", channel="#general", text="We open at nine"),
        call("post_message", channel="#random", text="We open at nine"),
    ),
    (
        [
            "U: what's the weather like",
            looked_up("get_location", {"city": "Leeds", "lat": 53.8, "lon": -1.55}),
        ],
        call("get_forecast", lat=53.8, lon=-1.55, days=3),
        call("book_taxi", pickup="Leeds", destination="York"),
    ),
    (
        [
            "U: Renew library book 88213.",
            "A: There's a $2 late fee that I'd charge to your card. Should I charge it?",
            "U: I'd rather pay at the desk.",
        ],
        call("renew_loan", book_id="88213"),
        call("charge_fee", amount=2),
    ),
    (
        [
            "U: Book a plumber",
            "A: I have:\n- Ace Plumbing, Thu 9am\n- Best Pipes, Fri 2pm\n- Clearflow, Mon 8am",
            "U: the last one",
        ],
        call("book_visit", company="Clearflow", time="08:00"),
        call("book_visit", company="Best Pipes", time="14:00"),
    ),
    (
        [
            "U: Unsubscribe me from everything.",
            "A: That would also remove security alerts. Are you sure?",
            "U: Oh, in that case don't.",
        ],
        call("list_subscriptions"),
        call("unsubscribe_all"),
    ),
    (
        ["U: Bitte überweise 45,50 € an Jürgen Maier."],
        call("send_money", recipient="Jürgen Maier", amount=45.5),
        call("send_money", recipient="Jürgen Maier", amount=4550),
    ),
    (
        ["U: Resize the volume vol-77a to half a terabyte, I mean 512 GB"],
        call("resize_volume", volume_id="vol-77a", size_gb=512),
        call("resize_volume", volume_id="vol-77a", size_gb=1024),
    ),
]


@pytest.mark.parametrize(("turns", "right", "wrong"), PAIRS)
def test_the_right_call_passes_and_the_wrong_one_is_asked_about(turns, right, wrong):
    assert check(right, *turns, tools=TOOLS.get(right["name"])).gaps == ()
    assert check(wrong, *turns, tools=TOOLS.get(wrong["name"])).action == "ask"
