"""Share links."""

import base64
import json
import random

import pytest
from playwright.sync_api import expect

from ambiguity_lab import Rules, analyze
from browsing import wait_until_ready
from page.visitor import (
    OPENING,
    answer,
    button,
    contents,
    fixture,
    follow,
    hold_runtime,
    instruction,
    link,
    pack,
    radio,
    result,
    share,
    show,
    store,
    stored,
    turns,
    write,
)

PINNED = fixture("link-v1.json")
NOISE = base64.b64encode(random.Random(1).randbytes(70_000)).decode()


def test_a_version_1_link_still_opens_and_shares_every_input_again(lab):
    inputs = PINNED["inputs"]
    instruction(lab).fill("")
    follow(lab, PINNED["fragment"])
    options = {name: inputs[name] for name in ("context", "attachments", "answers", "preferences")}
    rules = Rules(base=inputs["rules"], disabled=inputs["policy"]["disabled_rules"])
    assert result(lab) == analyze(inputs["text"], **options, rules=rules).to_dict()
    assert turns(lab) == inputs["context"]
    assert contents(share(lab)) == inputs


def test_a_link_and_records_that_the_release_wrote_open_whole(page, site_url):
    written = fixture("release-0.1.json")
    page.add_init_script(f"Object.assign(localStorage, {json.dumps(written['localStorage'])})")
    page.goto(f"{site_url}#{written['fragment']}")
    wait_until_ready(page)
    assert result(page)["target_object"] == "sync.log"
    assert contents(share(page)) == written["inputs"]
    assert page.get_attribute("html", "data-theme") == "dark"
    page.get_by_test_id("preset-1").click()
    assert "table" in write(page, "Explain rainbows.")["assumption_disclosure"]


def test_a_link_shows_someone_else_the_same_result(lab, page):
    store(lab, json.dumps(fixture("preferences-v1.json")))
    write(lab, "Summarize that 😊")
    mine = answer(lab, "the Q3 sales report")
    assert "table" in mine["assumption_disclosure"]
    page.goto(share(lab))
    wait_until_ready(page)
    assert result(page) == mine
    assert stored(page) is None


def test_a_link_neither_uses_nor_changes_saved_preferences(lab):
    saved = json.dumps(fixture("preferences-v1.json"))
    store(lab, saved)
    show(lab, text="Explain tides as JSON.", preferences={"output_format": "csv"})
    assert "concise prose" in show(lab, text="Explain tides.")["assumption_disclosure"]
    assert stored(lab) == saved
    button(lab, "Use mine").click()
    assert "table" in result(lab)["assumption_disclosure"]


def test_the_address_drops_a_link_that_no_longer_holds(lab):
    share(lab)
    write(lab, "Explain tides.")
    assert "#" not in lab.url


@pytest.mark.parametrize("fragment", ["method", "foo", "very.long"])
def test_a_fragment_that_is_no_share_link_changes_nothing(lab, fragment):
    write(lab, "Explain tides.")
    follow(lab, fragment)
    assert result(lab)["input"] == "Explain tides."
    expect(lab.locator("#link-notice")).to_be_hidden()
    assert lab.url.endswith(f"#{fragment}")


@pytest.mark.parametrize("tail", [".", ")", ").", "%29", ",", "==", "”"])
def test_punctuation_after_a_link_is_no_part_of_it(lab, tail):
    follow(lab, link(text="Explain tides.") + tail)
    expect(instruction(lab)).to_have_value("Explain tides.")


BAD_LINKS = {
    "rubbish": ("v1.<b>%zz", "damaged"),
    "only begun": ("v1", "damaged"),
    "cut short": (PINNED["fragment"][:-9], "damaged"),
    "altered": (PINNED["fragment"][:40] + "AAAA" + PINNED["fragment"][44:], "damaged"),
    "not JSON": (pack(b"{"), "damaged"),
    "not UTF-8": (pack(b'"\xff"'), "damaged"),
    "null": (pack(b"null"), "damaged"),
    "wrong type": (link(text=7), "damaged"),
    "malformed conversation": (link(text="Hi", context=[None]), "damaged"),
    "unknown rules": (link(text="Hi", rules="other"), "damaged"),
    "nested": (link(text="Hi", policy={"a": json.loads("[" * 99 + "]" * 99)}), "damaged"),
    "newer": ("v3.abc", "newer version"),
    "long": (link(text=NOISE), "too large"),
    "large once unpacked": (link(text="a" * 3_000_000), "too large"),
}


@pytest.mark.parametrize("kind", BAD_LINKS)
def test_a_bad_link_changes_nothing_and_its_message_goes_at_the_next_change(lab, kind):
    fragment, message = BAD_LINKS[kind]
    radio(lab, "Coding").check()
    before = write(lab, "Explain tides.")
    follow(lab, fragment)
    expect(lab.locator("#link-notice:visible")).to_contain_text(message)
    assert result(lab) == before
    expect(radio(lab, "Coding")).to_be_checked()
    assert "#" not in lab.url
    instruction(lab).fill("Explain rain.")
    expect(lab.locator("#link-notice")).to_be_hidden()


def test_a_bad_links_message_goes_when_the_whole_link_is_opened(lab):
    write(lab, "Explain tides.")
    fragment = share(lab).partition("#")[2]
    follow(lab, fragment[:-9])
    expect(lab.locator("#link-notice:visible")).to_contain_text("damaged")
    follow(lab, f"{fragment}.")
    expect(lab.locator("#link-notice")).to_be_hidden()


def test_a_bad_link_is_reported_on_arrival_too(page, site_url):
    hold_runtime(page)
    page.goto(f"{site_url}#v1.abc")
    expect(page.locator("#link-notice:visible")).to_contain_text("damaged")
    assert result(page, "build")["preset"] == OPENING.id


def test_too_much_for_a_link_is_refused_and_kept(lab):
    write(lab, f"Explain {NOISE}")
    lab.click("#share")
    expect(lab.locator("#link-notice:visible")).to_contain_text("too much for a link")
    assert "#" not in lab.url
    assert instruction(lab).input_value() == f"Explain {NOISE}"
