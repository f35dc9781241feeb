import gzip
import json
import re

import pytest
from playwright.sync_api import expect

from ambiguity_lab import Policy
from ambiguity_lab.reading.catalogue import RULES
from logs.log_files import SAMPLE, chatgpt, json_lines, zipped

SLOW = {"timeout": 60_000}
FILES = {
    "sample.jsonl": SAMPLE.read_bytes(),
    "jis.csv": "ログ\r\n指示;ラベル\r\nこれを要約して;ask\r\n=表を作る;act\r\n".encode("cp932"),
    "western.txt": "Don’t résumé it\rExplain tides".encode("cp1252"),
    "wide.txt": 'ID\tPrompt\n1\t"Fix it\n😊 now"\n'.encode("utf-16"),
    "export.zip": zipped({"conversations.json": json.dumps([chatgpt(("user", ["Fix \ud800"]))])}),
    "log.jsonl.gz": gzip.compress(b'{"prompt": "Fix it"}\n' + b"[" * 100_000 + b'\n"Hi"'),
}


@pytest.fixture
def panel(shared_lab):
    """The shared page with the default policy. It agrees to drop labels that are not saved."""

    def accept(dialog):
        dialog.accept()

    shared_lab.on("dialog", accept)
    shared_lab.click("#gate-reset")
    yield shared_lab
    shared_lab.remove_listener("dialog", accept)


def give(page, name, content):
    page.set_input_files("#logs-file", {"name": name, "mimeType": "text/plain", "buffer": content})


def settle(page):
    page.wait_for_selector("#logs-report:not([hidden]), #logs-problem:not(:empty)", **SLOW)
    expect(page.locator("#logs-work")).to_be_hidden(**SLOW)


def try_sample(page):
    page.click("#logs-sample")
    settle(page)


def save(page, button):
    with page.expect_download() as saving:
        page.locator("#logs").get_by_role("button", name=button).click()
    return saving.value.path()


def listed(page):
    return page.locator("#logs-table .logs-open")


@pytest.mark.parametrize("name", FILES)
def test_the_page_saves_the_same_bytes_as_the_command(panel, cli, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_bytes(FILES[name])
    give(panel, name, FILES[name])
    settle(panel)
    for button, output in (("Save CSV", "out.csv"), ("Save JSON Lines", "out.jsonl")):
        done = cli("batch", name, "-o", output)
        assert save(panel, button).read_bytes() == (tmp_path / output).read_bytes()
    shown = panel.inner_text("#logs-layouts").replace(" · ", ": ")
    assert done.stdout.startswith(shown)


def test_a_row_opens_in_the_lab_with_its_conversation(panel):
    try_sample(panel)
    listed(panel).filter(has_text="Translate it into Spanish.").click()
    expect(panel.get_by_test_id("instruction")).to_have_value("Translate it into Spanish.")
    expect(panel.get_by_test_id("state")).to_have_attribute("data-state", re.compile("^READY"))


def test_filters_order_and_pages(panel):
    give(
        panel,
        "log.txt",
        "\n".join(f"Explain rule {n:02}." for n in range(20)).encode() + b"\nFix it",
    )
    settle(panel)
    panel.click("#logs-next")
    expect(panel.locator("#logs-range")).to_have_text("16 to 21 of 21")
    panel.click(".logs-sort[value=score]")
    expect(listed(panel).first).to_have_text("Fix it")
    panel.click(".logs-sort[value=row]")
    panel.fill("#logs-filters [name=search]", "RULE 1")
    expect(listed(panel)).to_have_count(10)
    panel.select_option("#logs-action", "ask")
    expect(panel.locator("#logs-range")).to_have_text("No row passes these filters.")


def test_marks_fill_the_matrix_and_are_saved_for_evaluate(panel, cli):
    give(panel, "log.txt", b"Summarize that.\nExplain tides.\nExplain waves.")
    settle(panel)
    panel.click("[data-key='act 0']")
    panel.click("[data-key='act 1']")
    expect(panel.locator("#logs-matrix")).to_contain_text("1 needless1 passed")
    expect(panel.locator("#logs-table .logs-miss")).to_have_text(["needless"])
    expect(panel.locator("[data-key='act 1']")).to_be_focused()
    expect(panel.locator("#logs-rules")).to_contain_text("0 right, 1 needless")
    scored = json.loads(cli("evaluate", str(save(panel, "Save labels")), "--json").stdout)
    assert (scored["overall"]["should_act"], scored["overall"]["standard"]["needless"]) == (2, 1)


def test_tuning_updates_the_report_and_exports_as_a_policy(panel, cli):
    try_sample(panel)
    headline, first = panel.locator("#logs-headline"), panel.locator("#logs-rules > li").first
    before, rule = headline.inner_text(), first.get_attribute("data-rule")
    first.get_by_role("checkbox").click()
    expect(headline).not_to_have_text(before)
    expect(panel.locator(f"#logs-rules [data-rule='{rule}']")).to_contain_text("off")
    panel.fill("#logs-ask_friction", "12")
    expect(headline).to_contain_text("questioned 0 (0.0%) and held")
    file = save(panel, "Export the policy")
    policy = Policy.load(file)
    assert (policy.ask_friction, list(policy.disabled_rules)) == (12, [rule])
    held = cli("batch", str(SAMPLE), "--json", "--policy", str(file)).stdout.count('"hold"')
    expect(headline).to_contain_text(f"held {held} (")
    panel.click("#gate-reset")
    expect(headline).to_have_text(before)


def test_an_ambiguous_file_can_be_settled_on_the_page(panel):
    give(panel, "log.csv", b"Ticket,Subject line,They wrote\n1,Late parcel,Where is it now?\n")
    expect(panel.locator("#logs-problem")).to_contain_text("cannot tell which column", **SLOW)
    panel.select_option("#logs-column", "They wrote")
    expect(listed(panel)).to_have_text(["Where is it now?"])
    expect(panel.locator("#logs-problem")).to_be_empty()


def test_every_encoding_on_offer_is_in_the_runtime(panel):
    give(panel, "log.txt", b"Explain tides.")
    settle(panel)
    panel.evaluate("() => { document.querySelector('#logs-override').open = true; }")
    for name in panel.locator("#logs-encoding option").all_inner_texts()[1:]:
        panel.select_option("#logs-encoding", name)
        settle(panel)
        expect(panel.locator("#logs-layouts")).to_contain_text(name)
        expect(panel.locator("#logs-problem")).to_be_empty()


def test_a_workbook_is_told_how_to_save_it(panel):
    give(panel, "book.xlsx", zipped({"xl/workbook.xml": ""}))
    expect(panel.locator("#logs-problem")).to_contain_text('save it as "CSV UTF-8"', **SLOW)
    expect(panel.locator("#logs-report")).to_be_hidden()


def test_a_dropped_files_markup_stays_text_and_its_bad_rows_are_listed(panel):
    markup = "<img src=x onerror=alert(1)>"
    panel.evaluate(
        """([name, text]) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], name));
            document.querySelector("#logs-source")
                .dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        [f"{markup}.jsonl", json_lines({"prompt": markup}, {"prompt": 7})],
    )
    expect(listed(panel)).to_have_text([markup], **SLOW)
    expect(panel.locator("#logs-bad")).to_contain_text("line 2")
    expect(panel.locator("#logs img")).to_have_count(0)


def test_cancel_keeps_what_was_judged_and_says_so(panel):
    give(panel, "big.txt", b"Explain tides.\n" * 400_000)
    expect(panel.locator("#logs-doing")).to_contain_text("rows judged", **SLOW)
    panel.click("#logs-cancel")
    expect(panel.locator("#logs-headline")).to_contain_text("Reading stopped early. Of the first")
    expect(panel.locator("#logs-work")).to_be_hidden()


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_a_report_is_accessible_and_fits(panel, axe, scheme, width):
    panel.emulate_media(color_scheme=scheme)
    panel.set_viewport_size({"width": width, "height": 800})
    give(panel, "log.jsonl", SAMPLE.read_bytes() + b"{oops")
    settle(panel)
    panel.evaluate("() => document.querySelectorAll('#logs details').forEach((d) => d.open = true)")
    assert axe(panel) == []
    assert panel.evaluate("() => document.documentElement.scrollWidth") == width


def test_rows_that_were_not_checked_are_counted_and_marked(panel):
    give(panel, "log.txt", "Удали этот файл\nSummarize that.".encode())
    settle(panel)
    expect(panel.locator("#logs-headline")).to_have_text(
        "Of 2 rows, the gate would have questioned 1 (50.0%)."
        " The rules cannot read the language of 1 (50.0%)."
    )
    marked = panel.locator("#logs-table tbody tr").filter(has_text="Not checked")
    expect(marked.locator(".logs-open")).to_have_text(["Удали этот файл"])


def test_a_rule_says_what_it_finds(panel):
    give(panel, "log.txt", b"Summarize that.")
    settle(panel)
    expect(panel.locator("#logs-rules p")).to_have_text([RULES["referent.unresolved"].message])
