"""Right values that the user gave in other words, each beside a wrong one."""

import pytest

from calling import call, check


@pytest.mark.parametrize(
    ("said", "name", "key", "right", "wrong"),
    [
        ("Is it cold in Philly?", "get_weather", "city", "Philadelphia, PA", "Phoenix, AZ"),
        ("Book a room in ATL.", "book_room", "city", "Atlanta, GA", "Austin, TX"),
        ("Something scary, please.", "find_films", "genre", "Horror", "Comedy"),
        ("Films by Varda?", "find_films", "director", "Agnes Varda", "Agnes Jaoui"),
        ("Films by Tony Scott?", "find_films", "director", "Tony Scott", "Ridley Scott"),
        ("How is Nvidia doing?", "get_quote", "ticker", "NVDA", "MSFT"),
        ("Convert it to yen.", "convert", "currency", "JPY", "EUR"),
        ("Restart it in prod.", "restart", "stage", "production", "staging"),
        ("A three-bedroom flat.", "find_flats", "beds", 3, 4),
        ("Draw it at 800x600.", "draw", "height", 600, 700),
        ("Set it to minus five.", "set_freezer", "degrees", -5, -6),
        ("Logs of the past week.", "get_logs", "days", 7, 14),
        ("A loan over 20 years.", "get_quote", "months", 240, 200),
        ("Book for me, my aunt and our dog.", "book_ferry", "passengers", 3, 5),
        ("Book it for 3-9 May 2026.", "book_room", "arrival", "2026-05-03", "2026-05-04"),
        ("Book it for 3-9 May 2026.", "book_room", "departure", "2026-05-09", "2026-05-08"),
        (
            "Go to 5 Elm Way, Davis.",
            "set_route",
            "to",
            "5 Elm Way, Davis, CA",
            "6 Elm Way, Davis, CA",
        ),
    ],
)
def test_a_value_in_other_words(said, name, key, right, wrong):
    calls = (call(name, **{key: value}) for value in (right, wrong))
    assert [check(proposed, f"U: {said}").may_proceed for proposed in calls] == [True, False]


def test_only_a_look_up_may_translate():
    names = ("get_weather", "book_room")
    decisions = (check(call(name, city="Athens"), "U: Στην Αθήνα, παρακαλώ") for name in names)
    assert [decision.may_proceed for decision in decisions] == [True, False]


@pytest.mark.parametrize(
    ("key", "shown", "reply", "right"),
    [
        ("street", "18 Elm Way", "Sorry, Elm Way is right but the door says 81.", "81 Elm Way"),
        ("born", "1990-04-02", "It's the twentieth. With that fixed, yes.", "1990-04-20"),
        ("surname", "Lind", "Sorry, it is Lindqvist. Put that.", "Lindqvist"),
    ],
)
def test_a_value_put_right_after_it_was_read_back(key, shown, reply, right):
    turns = ["U: Update my profile.", f"A: I will put {shown}. Is that correct?", f"U: {reply}"]
    calls = (call("update_profile", **{key: value}) for value in (right, shown))
    assert [check(proposed, *turns).may_proceed for proposed in calls] == [True, False]


def test_a_day_that_was_read_back_and_let_stand():
    turns = [
        "S: Today is 2025-06-02.",
        "U: Reserve a table tomorrow.",
        "A: Please confirm: a table for 2 on June 2nd.",
        "U: No, for 5.",
        "A: Please confirm: a table for 5.",
        "U: Yes.",
    ]
    assert check(call("reserve_table", date="2025-06-02", seats=5), *turns).may_proceed
