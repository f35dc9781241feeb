import json
import re
from pathlib import Path

import pytest

from ambiguity_lab import InputError
from ambiguity_lab.logs.vocabulary import LIMITS
from logs.log_files import json_lines, layout, problems, read

OFFER, YES = "I can also cancel order 4471 for you. Shall I do that?", "Yes, do it."
#: Ticket 1 has a request, an offer and a yes. Ticket 2 has only a yes.
TICKETS = [(1, 0, "Where is order 4471?"), (1, 1, OFFER), (2, 0, YES), (1, 0, YES)]
READ = {("1", "Where is order 4471?", 0), ("1", YES, 2), ("2", YES, 0)}


def table(header, sides=("Customer", "Agent"), times=None, wrap="{}", step=1):
    lines = [
        f'{ticket},{sides[side]},"{wrap.format(text)}"' + (f',"{times[at]}"' if times else "")
        for at, (ticket, side, text) in enumerate(TICKETS)
    ]
    return "\n".join([header, *lines[::step]])


def found(content, name="export.csv", **choices):
    rows = read(content, name, **choices)
    assert not any(row.attachments for row in rows)
    assert [row.context[-1].text for row in rows if row.context] == [OFFER]
    return {(row.id, row.text, len(row.context)) for row in rows}


@pytest.mark.parametrize(
    ("header", "sides"),
    [
        ("Ticket ID,Role,Text", ("Customer", "Agent")),
        ("Ticket #,Author role,Comment", ("End-user", "Admin")),
        ("conversation_id,Author Type,Body", ("lead", "bot")),
        ("Case Number,Actor Type,Message Text", ("EndUser", "Operator")),
        ("chat_id,sender_type,content", ("Contact", "Support")),
        ("ticket_id,incoming,body_text", ("TRUE", "FALSE")),
        ("ParentId,Direction,TextBody", ("Inbound", "Outbound")),
        ("Ticket,Side,Message", ("visitor", "staff")),
        ("Conversation ID,Type,Body", ("customer", "reply")),
    ],
)
def test_each_ticket_has_its_own_history_and_only_customers_are_judged(header, sides):
    assert found(table(header, sides)) == READ


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize(
    "times",
    [
        ["2026-05-03T09:59:00Z", "2026-05-03T12:00:00+02:00", "2026-05-03 10:01", "2026-05-04"],
        ["1777802340", "1777802400", "1777802460", "1777802520"],
        ["5/13/2026 11:59 AM", "5/13/2026 12:01 PM", "", "5/13/2026 1:00 PM"],
        ["31.12.2025 23:00", "01.01.2026 09:00", "01.01.2026 09:00", "01.01.2026 09:00"],
        [
            "Apr 30, 2026 at 9:05 pm",
            "1 May 2026 08:00",
            "1 May 2026 08:00",
            "Fri, 1 May 2026 10:00",
        ],
    ],
)
def test_messages_are_put_in_order_of_time(times, step):
    assert found(table("Ticket ID,Role,Text,Created at", times=times, step=step)) == READ


HOURS = [f"2026-05-03 10:0{minute}" for minute in range(4)]


@pytest.mark.parametrize(
    ("columns", "cells"),
    [
        ("Posted", HOURS),
        ("Created at,Updated at", [f'2026-05-03 09:00","{hour}' for hour in HOURS]),
        ("Turn", "1213"),
    ],
)
def test_the_order_is_found_in_whichever_column_holds_it(columns, cells):
    assert found(table(f"Ticket ID,Role,Text,{columns}", times=cells, step=-1)) == READ


def test_a_date_of_each_author_orders_nothing():
    seen = ["2026-05-09 10:00", "2026-05-01 10:00", "2026-05-02 10:00", "2026-05-09 10:00"]
    assert found(table("Ticket ID,Role,Text,Last login", times=seen)) == READ


def test_a_date_and_an_hour_in_two_columns_are_one_time():
    times = ['2026-05-03","23:00', '2026-05-04","08:00', '2026-05-04","08:00', '2026-05-05","07:00']
    assert found(table("Ticket ID,Role,Text,Date,Time", times=times, step=-1)) == READ


def test_too_many_messages_to_sort_are_refused_unless_they_are_in_order(monkeypatch):
    monkeypatch.setitem(LIMITS, "messages_sorted", 3)
    assert found(table("Ticket,Role,Text,Time", times="1234")) == READ
    with pytest.raises(InputError, match="Sort it by time"):
        read(table("Ticket,Role,Text,Time", times="1234", step=-1), "export.csv")


@pytest.mark.parametrize(
    "wrap",
    [
        "<p>{}</p>",
        "<div dir=auto>{}&nbsp;<br></div><blockquote>Hi</blockquote>",
        "{}<br/>",
        "{}&#x20;<b></b><br>",
        "{}\n\nOn Mon, May 3, 2026 at 10:05 AM Support <help@example.com>\nwrote:\n\n> Hi",
        "{}\n-----Original Message-----\nFrom: Support",
    ],
)
def test_a_body_is_read_without_markup_or_quoted_mail(wrap):
    assert found(table("Ticket ID,Role,Text", wrap=wrap)) == READ


def test_markup_that_a_user_asks_about_is_kept():
    text = "Why is <br> ignored in <p>a</p>?"
    assert read(f"role,text\nuser,{text}", "log.csv")[0].text == text
    assert read(json_lines({"role": "user", "content": "<p>Hi</p>"}))[0].text == "<p>Hi</p>"


@pytest.mark.parametrize(
    ("column", "cell"),
    [
        ("Attachments", "0"),
        ("Attachments", "No"),
        ("Attachments", "0.00"),
        ("Attachments", "NaN"),
        ("Context", "web widget"),
    ],
)
def test_a_count_of_none_and_a_channel_are_neither_a_file_nor_a_turn(column, cell):
    assert found(table(f"Ticket ID,Role,Text,{column}", times=[cell] * 4)) == READ
    [row] = read(f"prompt,{column}\nDelete those,{cell}", "log.csv")
    assert (row.context, row.attachments) == ((), ())


def test_a_count_of_some_is_a_file():
    assert read("prompt,Attachments\nSummarize it,2", "log.csv")[0].attachments == ("file",)


@pytest.mark.parametrize(
    ("column", "sent", "note"),
    [("Public", "true", "false"), ("Private", 0, 1), ("private", "f", "t")],
)
def test_an_agents_private_note_is_not_part_of_the_conversation(column, sent, note):
    lines = table(f"Ticket ID,Role,Text,{column}", times=[sent] * 4).split("\n")
    assert found("\n".join([*lines[:3], f"1,Agent,Looks like fraud,{note}", *lines[3:]])) == READ


def test_the_requester_is_the_user_among_named_authors():
    assert found(table("Ticket ID,Author,Text,Requester", ("Ana", "Ben"), ["Ana"] * 4)) == READ


def parts(ticket, make):
    return [make(side, text) for number, side, text in TICKETS if number == ticket]


def zendesk(ticket):
    comments = parts(ticket, lambda side, text: {"author_id": 70 + side, "body": text})
    return {"id": ticket, "requester_id": 70, "comments": comments}


def intercom(ticket):
    authors = ({"type": "user"}, {"type": "admin"})
    first, *rest = parts(ticket, lambda side, t: {"author": authors[side], "body": f"<p>{t}</p>"})
    rest = rest or [{"author": authors[1], "part_type": "note", "body": "<p>Spam?</p>"}]
    return {"id": ticket, "source": first, "conversation_parts": {"conversation_parts": rest}}


def freshdesk(ticket):
    first, *rest = parts(ticket, lambda side, text: {"incoming": not side, "body_text": text})
    rest = rest or [{"incoming": False, "private": True, "body_text": "Spam?"}]
    opening = {"requester_id": 70, "description_text": first["body_text"]}
    return {"id": ticket, **opening, "conversations": rest}


def zendesk_export(ticket):
    return {"id": ticket, "requester": {"id": 70}, "comments": zendesk(ticket)["comments"]}


def help_scout(ticket):
    """It lists the newest first, and calls its staff users."""
    kinds = [("customer", "customer"), ("message", "user")]
    said = [(*kinds[side], text) for number, side, text in TICKETS if number == ticket]
    said.insert(-1, ("note", "user", "Spam?"))
    threads = [
        {"type": kind, "createdBy": {"type": who}, "body": text, "createdAt": f"2026-05-0{day}"}
        for day, (kind, who, text) in enumerate(said, 1)
    ]
    return {"id": ticket, "threads": len(threads), "_embedded": {"threads": threads[::-1]}}


DESKS = [zendesk, zendesk_export, intercom, freshdesk, help_scout]


@pytest.mark.parametrize("ticket", DESKS)
def test_one_ticket_alone_is_read_whole(ticket):
    assert found(json.dumps(ticket(1)), "ticket.json") == {row for row in READ if row[0] == "1"}


def test_a_page_of_help_scouts_conversations():
    page = {"_embedded": {"conversations": [help_scout(1), help_scout(2)]}, "page": {"size": 25}}
    assert found(json.dumps(page), "export.json") == READ


@pytest.mark.parametrize("ticket", DESKS)
def test_tickets_as_json(ticket):
    assert found(json_lines(ticket(1), ticket(2)), "export.jsonl") == READ
    assert found(json.dumps({"tickets": [ticket(1), ticket(2)]}), "export.json") == READ


@pytest.mark.parametrize(
    ("content", "doubt", "choices"),
    [
        (
            table("Ticket ID,Author,Text", ("Ana", "Ben")),
            'who is the user in "Author".*"Ana", "Ben"',
            {"roles": {"ana": "user", "*": "assistant"}},
        ),
        (
            table("Ticket ID,Role,Text", ("Customer", "Ben")),
            'who is the user in "Role".* to "Ben"',
            {"roles": {"Ben": "assistant"}},
        ),
        (
            table("Conversation ID,Type,Body", ("customer", "message")),
            'who is the user in "Type".* to "message"',
            {"roles": {"message": "assistant"}},
        ),
        (
            table("Chat,Who,Said", ("Ana", "Ben")),
            'who is the user in "Who"',
            {"roles": {"Ana": "user", "Ben": "assistant"}},
        ),
        (
            table("Ticket ID,Kind of sender,Text", "ab"),
            "which column says who wrote.*--speaker-column",
            {"columns": {"role": "2"}, "roles": {"a": "user", "b": "assistant"}},
        ),
        (
            table("Enquiry ref,Role,Text"),
            'which column names the conversation.*"Enquiry ref"',
            {"columns": {"thread": "Enquiry ref"}},
        ),
        (
            table("Ticket,sender_type,Text", ("Contact", "User")),
            'who is the user in "sender_type".*"Contact", "User"',
            {"roles": {"User": "assistant"}},
        ),
        (
            table("Ticket,sender_type,Text", ("Contact", "User")) + "\n2,AgentBot,Bye",
            'who is the user in "sender_type".*"Contact", "User"',
            {"roles": {"User": "assistant"}},
        ),
        (
            table("Ticket,Rolle,Text", ("Kunde", "Agent")),
            'who is the user in "Rolle".* to "Kunde"',
            {"roles": {"Kunde": "user"}},
        ),
        (
            table("customer_id,Direction,Body", ("inbound", "outbound-api")),
            'which column names the conversation.*"customer_id"',
            {"columns": {"thread": "customer_id"}},
        ),
        (
            table("Ticket,Role,Text,Date", times=["1/2/26", "2/1/26", "2/1/26", "2/1/26"]),
            "day or the month first",
            {"columns": {"time": "none"}},
        ),
    ],
)
def test_an_unsure_mapping_is_refused_until_it_is_settled(content, doubt, choices):
    with pytest.raises(InputError, match=doubt):
        read(content, "export.csv")
    assert found(content, **choices) == READ


def test_one_odd_speaker_among_many_is_a_bad_row():
    content = "role,text\n" + "user,Hi\nagent,Hello\n" * 5 + "Ben,Hello"
    assert problems(content, "log.csv") == ["the speaker 'Ben' has no role (--role)"]


def test_a_list_of_prompts_by_admins_and_customers_is_no_conversation():
    rows = read("user_role,prompt\nadmin,One\ncustomer,Two", "log.csv")
    assert [(row.text, row.context) for row in rows] == [("One", ()), ("Two", ())]


def test_the_layout_shows_the_mapping():
    assert layout(table("Ticket ID,Role,Text,Sent", times="1234"), "export.csv") == (
        'CSV, UTF-8, a message a row, instructions in "Text", conversations in "Ticket ID", '
        'speakers in "Role", times in "Sent", Customer = user, Agent = assistant'
    )


def test_the_command_takes_the_mapping_as_flags(cli):
    flags = ["--conversation-column", "A", "--speaker-column", "B", "--time-column", "D"]
    flags += ["--column", "C", "--role", "x=user", "--role", "*=assistant", "--format", "csv"]
    done = cli("batch", "-", "--json", *flags, stdin=table("A,B,C,D", "xy", "1234", step=-1))
    rows = [json.loads(line) for line in done.stdout.splitlines()]
    assert {row["id"]: row["action"] for row in rows if row["instruction"] == YES}["2"] == "ask"
    assert {(row["id"], row["turn"]) for row in rows} == {("1", 1), ("1", 3), ("2", 1)}
    assert cli("evaluate", "-", "--role", "x").returncode == 2


def test_the_manuals_example_is_read_as_it_shows():
    manual = (Path(__file__).parents[2] / "docs/logs.md").read_text(encoding="utf-8")
    export, shown = (
        re.search(f"```{kind}\n(.*?)\n```", manual, re.S)[1] for kind in ("csv", "text")
    )
    assert layout(export, "export.csv") == shown


def test_a_ticket_may_be_named_only_on_its_first_row():
    assert found(table("Ticket ID,Role,Text").replace("1,Agent", ",Agent")) == READ


def test_numbers_of_cases_are_in_doubt_though_none_comes_twice():
    with pytest.raises(InputError, match="which column names the conversation"):
        read(f"Issue ID,Role,Text\n1,Agent,{OFFER}\n2,Customer,Yes", "export.csv")
