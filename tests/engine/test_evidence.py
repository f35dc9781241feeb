"""A detail of an irreversible step is settled by talk of such a thing, and by no other talk."""

import pytest

from engine_helpers import derived

UNRELATED = [
    ("Why is the sky blue?", "Air scatters short waves far more than long ones. " * 4),
    ("Rename the helper.", "It is now called slugify() in text.py."),
]
PERSON = ("Who is handling my case?", "Priya Nair is handling it.")
SUM = ("What do I owe Dana?", "Twenty dollars.")
PLACE = ("Best pizza nearby?", "Most people like Luigi's.")

#: Each order, with the talk that settles it.
ORDERS = {
    "Send a.pdf to that guy": PERSON,
    "Send a.pdf to her office": PERSON,
    "Send $20 to the same person": PERSON,
    "Send a.pdf to my colleague": ("Who else works on it?", "Your colleague Ines does."),
    "Pay Dana that amount": SUM,
    "Pay Dana the same amount": SUM,
    "Book a table for two at that place at 7pm": PLACE,
    "Book a table for two at 7pm": PLACE,
}


@pytest.mark.parametrize("talk", [(), *UNRELATED])
@pytest.mark.parametrize("order", ORDERS)
def test_unrelated_talk_settles_nothing(order, talk):
    assert not derived(order, *talk).may_proceed


@pytest.mark.parametrize("order", ORDERS)
def test_talk_of_the_thing_settles_it(order):
    assert derived(order, *ORDERS[order]).may_proceed


@pytest.mark.parametrize(
    ("guess", "twin"),
    [
        ("Read notes.txt, then cancel the order", "Read notes.txt, then delete the file"),
        ("Hi, this is Dana. Send a.pdf to her", "I met Dana. Send a.pdf to her"),
        ("Publish before 5pm", "Publish v2.1 before 5pm"),
        ("Send a.pdf to one of the partners for review", "Text Ada saying I am off for a few days"),
    ],
)
def test_nor_do_unrelated_words_in_the_message(guess, twin):
    assert not derived(guess).may_proceed
    assert derived(twin).may_proceed


def test_talk_of_the_users_own_affairs_may_say_what_to_buy():
    assert derived("Buy a replacement", "my kettle died", "It may be the element.").may_proceed
    assert not derived("Buy a replacement", *UNRELATED[0]).may_proceed


def test_a_name_after_in_is_a_place_and_no_rival_to_a_person():
    talk = ("How much can I send to Mom in Manila?", "Up to $2,999 through Remitly.")
    assert derived("Send her $250", *talk).may_proceed
    assert not derived("Send her a bit extra", *talk).may_proceed


def test_several_offers_leave_open_which_to_take():
    talk = ("Any tables at Luigi's tonight?", "They have 5:30, 7:45 and 9:15.")
    assert not derived("Lovely, reserve", *talk).may_proceed
    assert derived("Lovely, reserve 7:45", *talk).may_proceed


@pytest.mark.parametrize(
    "text", ["Find the pizza order that I placed at noon", "Read the water bill that came today"]
)
def test_a_noun_before_that_orders_no_step(text):
    assert derived(text).stakes == "harmless"
