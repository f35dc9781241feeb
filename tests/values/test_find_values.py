"""The one reader of values."""

from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ambiguity_lab.reading.values import Day, convert, find_values

FRIDAY = date(2025, 3, 7)


def shown(value):
    def one(reading):
        if isinstance(reading, Day):
            return "-".join("?" if part is None else str(part) for part in reading[:3])
        if isinstance(reading, Decimal):
            return f"{reading.normalize():f}"
        return f"{reading // 60}:{reading % 60:02}" if isinstance(reading, int) else reading

    return f"{value.kind} {'|'.join(map(one, value.readings))} {value.unit}".strip()


CASES = {
    "four seats, 12 forks and 1,234.5 more": "number 4; number 12; number 1234.5",
    "two hundred and fifty-one": "number 251",
    "a hundred, a dozen, half a dozen": "number 100; number 12; number 6",
    "three thousand five hundred": "number 3500",
    "five six": "number 5; number 6",
    "two and three": "number 2; number 3",
    "two and a half, three point five": "number 2.5; number 3.5",
    "1.5k or 2 million, not -7": "number 1500; number 2000000; number -7",
    "1,2,3": "number 1; number 2; number 3",
    "2-3 people (14)": "number 2; number 3; number 14",
    "the blue one, that one, a one-way trip, a grand total": "",
    "book one ticket": "number 1",
    "the second one, the 21st floor": "ordinal 2; ordinal 21",
    "$20, ₹500 and 30 euros": "money 20 USD; money 500 INR; money 30 EUR",
    "USD 1,200.50 or £ 3 or R$5": "money 1200.5 USD; money 3 GBP; money 5 BRL",
    "1.234,56 € or €1.500": "money 1234.56 EUR; money 1500|1.5 EUR",
    "twenty dollars and fifty cents": "money 20.5 USD",
    "$50/night, **$1.2m**": "money 50 USD; money 1200000 USD",
    "$10 CAD, ($4)": "money 10 CAD; money 4 USD",
    "$20-$30": "money 20 USD; money 30 USD",
    "５０００円と三千円と1万5000円": "money 5000 JPY; money 3000 JPY; money 15000 JPY",
    "一緒に三人で": "number 3",
    "5kg, 15 %, a 3-day pass": "quantity 5 kilogram; quantity 15 percent; quantity 3 day",
    "half an hour, an hour and a half": "quantity 0.5 hour; quantity 1.5 hour",
    "1 night, wait a second": "quantity 1 day; ordinal 2",
    "2025-03-09T16:30:00Z": "date 2025-3-9; time 16:30",
    "2025-03-09T06:30:00+02:00": "date 2025-3-9; time 6:30",
    "3/4/2025 and 25.12.2025": "date 2025-3-4|2025-4-3; date 2025-12-25",
    "March 3rd, the 4th of May 2026": "date ?-3-3; date 2026-5-4",
    "Dec. 1, 2024 or April twenty-first": "date 2024-12-1; date ?-4-21",
    "on the 13th at 9": "date ?-?-13; number 9",
    "the 3rd of next month": "date 2025-4-3",
    "June 3 to 6, May 1-4": "date ?-6-3; date ?-6-6; date ?-5-1; date ?-5-4",
    "June 3 and 4 guests": "date ?-6-3; number 4",
    "a couple of days, id:4471, a.log": "quantity 2 day; number 4471; identifier a.log",
    "Monday, March 10": "date ?-3-10",
    "in June, you may go": "date ?-6-?",
    "tomorrow or the day after tomorrow": "date 2025-3-8; date 2025-3-9",
    "next Tuesday, Saturday next week": "date 2025-3-11; date 2025-3-15",
    "next Sunday": "date 2025-3-16|2025-3-9",
    "this weekend": "date 2025-3-8|2025-3-9",
    "2025年3月9日の午後3時半、明日": "date 2025-3-9; time 15:30; date 2025-3-8",
    "half past ten at night": "time 22:30",
    "quarter to 1 in the afternoon": "time 12:45",
    "evening 6:30, morning 11, noon": "time 18:30; time 11:00; time 12:00",
    "6:30, 06:30, 12 am, 7.15pm": "time 6:30|18:30; time 6:30; time 0:00; time 19:15",
    "six thirty p.m. or 5 o'clock": "time 18:30; time 5:00|17:00",
    "2 to 4 pm": "number 2; time 16:00",
    "9:00-17:00": "time 9:00|21:00; time 17:00",
    "I am 5 and may 40 go": "number 5; number 40",
    "Write to Ana.Ruiz@Example.com.": "email ana.ruiz@example.com",
    "(see https://example.com/a?b=1).": "url https://example.com/a?b=1",
    "+44 20 7946 0958 or (415) 555-0132": "phone 442079460958; phone 4155550132",
    "the card ending in 7334, or ****0021": "ending 7334; ending 0021",
    "#4471, 88-2041": "identifier 4471; identifier 88-2041",
    "007, v1.2.3": "identifier 007; identifier v1.2.3",
    "credit_card_7334 and 4WQ150": "identifier credit_card_7334; identifier 4wq150",
    "build/tmp.log, ~/notes, .env": "identifier build/tmp.log; identifier ~/notes; identifier .env",
    "2025-13-45": "identifier 2025-13-45",
    "and/or, e.g. well-known": "",
}


@pytest.mark.parametrize(("text", "expected"), CASES.items())
def test_values_are_read_as_people_say_them(text, expected):
    assert "; ".join(map(shown, find_values(text, FRIDAY))) == expected


def test_without_today_a_relative_date_keeps_what_was_said():
    friday, tomorrow = find_values("next Friday or tomorrow")
    assert (friday.normal, tomorrow.normal) == (Day(weekday=4), Day())
    assert friday.agrees(*find_values("2025-03-07"))
    assert not friday.agrees(*find_values("2025-03-08"))


def test_units_convert_within_a_dimension():
    assert convert(Decimal(2), "hour", "minute") == 120
    assert convert(Decimal(212), "fahrenheit", "celsius") == 100
    assert convert(Decimal(2), "hour", "mile") is None


PIECES = "0 1 30 2025 one a half may next friday th pm to past".split()
PIECES += "$ - / . , : ( + # @ t 万 円 月 İ 😀".split()


@settings(max_examples=500, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*PIECES, " ", " ", " "]), max_size=12).map("".join))
def test_spans_are_in_order_and_hold_their_text(text):
    reached = 0
    for value in find_values(text, FRIDAY):
        assert reached <= value.start < value.end
        assert text[value.start : value.end] == value.text
        reached = value.end
