import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ambiguity_lab import InputError
from ambiguity_lab.messages import Turn
from logs.log_files import layout, problems, read, texts

ROWS = [("Translate it, please; now", "ask"), ('Proofread:\n\n"We is open."', "act"), ("Hi", "act")]


def table(rows, delimiter=",", **dialect):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, **dialect).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize("name", ["log.csv", "log.tsv", "export.txt"])
@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize(
    "rows",
    [
        [("instruction", "expected"), *ROWS],
        [(" INSTRUCTION ", "Expected"), *[(text, label.upper()) for text, label in ROWS]],
        [("Customer message", "Label"), *[(text, f"Should {label}") for text, label in ROWS]],
        [("Chats, March 2026",), (), ("Exported", "2026-04-01"), ("prompt", "label"), *ROWS],
        [("Prompts", ""), ("", ""), ("prompt", "label"), ("", ""), *ROWS, (), (" ",)],
        [("prompt", "label"), ROWS[0], ("prompt", "label"), *ROWS[1:]],
        [("prompt", "label"), ("---", "---"), *ROWS],
        [("", "label", "userPrompt", ""), *[(7, label, text, "") for text, label in ROWS]],
        [("指示", "ラベル"), *ROWS],
    ],
)
def test_tables_as_people_save_them(name, delimiter, rows):
    assert [(row.text, row.expected) for row in read(table(rows, delimiter), name)] == ROWS


@pytest.mark.parametrize(
    "content",
    [
        table(ROWS),
        "sep=;\n" + table(ROWS, ";"),
        "```csv\n" + table([("prompt", "label"), *ROWS]) + "```\n",
        table([("What they typed", "label"), *ROWS], quoting=csv.QUOTE_ALL).replace('","', '", "'),
    ],
)
def test_tables_with_no_header_or_an_odd_one(content):
    assert [(row.text, row.expected) for row in read(content, "log.csv")] == ROWS


@pytest.mark.parametrize("name", ["log.txt", "log.csv"])
@pytest.mark.parametrize(
    "lines",
    [
        ["Hi, summarize this", "Thanks, go ahead", "Sorry, user error"],
        ["Explain tides.", "Why?", "question", "Refund 1,250 euros; then stop."],
        ['"Hamlet" in one line, please', "[name] wants a refund", "{x} is what?"],
        ['{"a": 1} is valid JSON or not', '["b", "a"] needs sorting'],
        ["[1] Explain tides", "# Explain waves"],
    ],
)
def test_lines_of_prose_are_never_cut_into_columns(name, lines):
    assert texts("\n".join(lines), name) == lines


@pytest.mark.parametrize(
    "content",
    [
        "Explain tides,billing\nFix it now,tech\n",
        "bob,Explain tides\nal,Fix it now\n",
        "Ticket,What they typed\nA-1,Explain tides\nA-2,Fix it now\n",
        "Ticket, What they typed\n101, Explain tides\n102, Fix it now\n",
        "prompt,should_ask\nExplain tides,no\nFix it now,yes\n",
        "An export of March.\ninstruction\nExplain tides\nFix it now\n",
    ],
)
def test_a_header_is_dropped_and_a_first_row_is_not(content):
    assert texts(content, "log.csv") == ["Explain tides", "Fix it now"]


def test_a_lone_column_keeps_its_unquoted_commas():
    assert texts('prompt\nHi, go on\n"Yes, do"\n', "log.csv") == ["Hi, go on", "Yes, do"]


def test_unquoted_commas_in_most_rows_are_not_taken_for_a_further_column():
    content = "id,prompt\n1,Hi, go on\n2,Thanks, do it\n3,Stop\n"
    assert texts(content, "log.csv") == [2, 3, "Stop"]


def test_a_row_keeps_the_line_that_it_starts_on():
    rows = read(table([("Title",), ("prompt", "label"), *ROWS]), "log.csv")
    assert [row.line for row in rows] == [3, 4, 7]


def test_bad_rows_are_named_and_the_rest_go_on():
    content = 'prompt,label\nOne,act\nTwo,three,act\nFour,maybe\n"Five,ask\nSix,ask\n"Seven",act\n'
    assert texts(content, "log.csv") == ["One", 3, 4, 5, "Six", "Seven"]
    cells, label, quote = problems(content, "log.csv")
    assert "3 cells where the table has 2" in cells
    assert "'maybe' is neither act nor ask" in label
    assert "never closed" in quote


def test_a_title_over_a_table_with_no_header_is_reported():
    assert texts("March\n" + table(ROWS), "log.csv") == [1, *(text for text, _ in ROWS)]


def test_a_tsv_cell_may_open_with_a_quoted_word():
    assert texts('id\tprompt\n1\t"Hamlet" in brief\n2\tHi\n') == ['"Hamlet" in brief', "Hi"]


def test_an_ambiguous_column_is_asked_for_and_then_used():
    content = "Ticket,Subject line,They wrote\n1,Late parcel,Where is it now?\n"
    with pytest.raises(InputError, match=r'--column.*"Subject line", "They wrote"'):
        read(content, "log.csv")
    for column in ("They wrote", "THEY_WROTE", "3"):
        assert texts(content, "log.csv", column=column) == ["Where is it now?"]
    with pytest.raises(InputError, match=r"no column 'body'.*\"Ticket\""):
        read(content, "log.csv", column="body")


def test_names_that_mislead_are_passed_over():
    content = "request,sender,text,label\n101,a@example.com,Explain tides,billing\n"
    assert [(row.text, row.expected) for row in read(content)] == [("Explain tides", None)]


def test_the_format_can_be_overridden():
    assert texts("prompt,label\nHi,act\n", "log.csv", format="text") == ["prompt,label", "Hi,act"]


def test_the_layout_says_what_was_detected():
    content = "Café\nPrompt;Label\nHi;act\n".encode("cp1252")
    assert layout(content) == (
        'CSV with semicolons, Windows-1252, header on line 2, instructions in "Prompt", '
        'labels in "Label"'
    )


def test_a_message_a_row_builds_each_conversation_apart():
    content = (
        "Session ID,Speaker,Text\na,Customer,One\nb,Customer,Two\na,Bot,Three\na,Customer,Four"
    )
    rows = read(content, "log.csv")
    assert [(r.id, r.turn, r.text) for r in rows] == [
        ("a", 1, "One"),
        ("b", 1, "Two"),
        ("a", 3, "Four"),
    ]
    assert rows[1].context == ()
    assert rows[2].context == (Turn("user", "One"), Turn("assistant", "Three"))


def test_an_exchange_a_row_keeps_the_replies():
    rows = read("chat_id,prompt,response\na,One,Two\na,Three,Four\n", "log.csv")
    assert rows[1].context == (Turn("user", "One"), Turn("assistant", "Two"))


@pytest.mark.parametrize(
    "cell",
    [
        '[{"role": "assistant", "content": "Go?"}]',
        "[{'role': 'assistant', 'content': 'Go?'}]",
        "Go?",
    ],
)
def test_a_cell_may_hold_the_context(cell):
    content = table([("prompt", "context", "attachments"), ("Yes", cell, "a.pdf; b.png")])
    [row] = read(content, "log.csv")
    assert (row.context, row.attachments) == ((Turn("assistant", "Go?"),), ("a.pdf", "b.png"))


def test_a_cell_may_hold_a_whole_conversation():
    cell = '[{"role": "user", "content": "One"}, {"role": "user", "content": "Two"}]'
    assert texts(table([("id", "messages"), (1, cell)]), "log.csv") == ["One", "Two"]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(st.text(' ,;\t|"\nab.é', max_size=12).map(lambda text: f"x{text}y"), min_size=1),
    st.sampled_from(",;\t"),
)
def test_whatever_the_csv_module_writes_is_read_back(cells, delimiter):
    content = table([("id", "instruction"), *enumerate(cells)], delimiter)
    assert texts(content, "log.csv", encoding="utf-8") == cells
