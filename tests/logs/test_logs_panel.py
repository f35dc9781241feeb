import gzip
import json
import re

import pytest
from playwright.sync_api import expect

from ambiguity_lab import Policy
from ambiguity_lab.reading.catalogue import RULES
from browsing import wait_until_ready
from logs.log_files import FIXTURES, SAMPLE, chatgpt, json_lines, refund, zipped
from messages.agent_lines import CLAUDE

SLOW = {"timeout": 60_000}
SHOP = (FIXTURES / "shop.jsonl").read_bytes()
FILES = {
    "session.jsonl": json_lines(*CLAUDE).encode(),
    "sample.jsonl": SAMPLE.read_bytes(),
    "jis.csv": "ログ\r\n指示;ラベル\r\nこれを要約して;ask\r\n=表を作る;act\r\n".encode("cp932"),
    "western.txt": "Don’t résumé it\rExplain tides".encode("cp1252"),
    "wide.txt": 'ID\tPrompt\n1\t"Fix it\n😊 now"\n'.encode("utf-16"),
    "export.zip": zipped({"conversations.json": json.dumps([chatgpt(("user", ["Fix \ud800"]))])}),
    "log.jsonl.gz": gzip.compress(b'{"prompt": "Fix it"}\n' + b"[" * 100_000 + b'\n"Hi"'),
}


@pytest.fixture
def panel(shared_lab):
    """The shared page with the default policy."""
    shared_lab.click("#gate-reset")
    return shared_lab


def give(page, name, content):
    """Choose a file, and wait until the panel has taken it up."""
    page.evaluate("() => document.querySelector('#logs-layouts').replaceChildren()")
    page.set_input_files("#logs-file", upload(name, content))
    expect(page.locator("#logs-layouts")).to_contain_text(name, **SLOW)


def upload(name, content):
    return {"name": name, "mimeType": "text/plain", "buffer": content}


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
        done = cli("batch", name, "--calls", "-o", output)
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
    give(panel, "marked.txt", b"Summarize that.\nExplain tides.\nExplain waves.")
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
    give(panel, "log.txt", "Сколько лет Москве\nSummarize that.".encode())
    settle(panel)
    expect(panel.locator("#logs-headline")).to_have_text(
        "Of 2 rows, the gate would have questioned 1 (50.0%)."
        " The rules cannot read the language of 1 (50.0%)."
    )
    marked = panel.locator("#logs-table tbody tr").filter(has_text="Not checked")
    expect(marked.locator(".logs-open")).to_have_text(["Сколько лет Москве"])


def test_a_rule_says_what_it_finds(panel):
    give(panel, "log.txt", b"Summarize that.")
    settle(panel)
    expect(panel.locator("#logs-rules p")).to_have_text([RULES["referent.unresolved"].message])


def pressed(page):
    return page.locator("#logs-table [aria-pressed=true]")


def test_an_unsure_export_is_mapped_on_the_page(panel):
    export = "Ref,Author,Text\nT-1,Ana,Hi\nT-1,Ben,Shall I cancel order 7?\nT-2,Ana,go ahead\n"
    give(panel, "desk.csv", export.encode())
    problem = panel.locator("#logs-problem")
    expect(problem).to_contain_text('who is the user in "Author"')
    expect(problem).not_to_contain_text("--")
    panel.get_by_label("“Ana” is").select_option("user")
    expect(problem).not_to_contain_text("Ana")
    panel.get_by_label("“Ben” is").select_option("assistant")
    expect(problem).to_contain_text("which column names the conversation")
    panel.select_option("#logs-thread", "Ref")
    expect(panel.locator("#logs-table .logs-id")).to_have_text(["T-1", "T-2"])
    expect(panel.locator("#logs-headline")).to_contain_text("questioned 1 (50.0%)")
    expect(panel.locator("#logs-layouts")).to_contain_text("Ana = user, Ben = assistant")
    expect(panel.locator("#logs-role option").first).to_have_text("Author (found)")


def test_a_double_click_labels_one_row(panel):
    give(panel, "twice.txt", b"Explain tides.\nExplain waves.\nExplain wind.")
    panel.select_option("#logs-label", "unlabelled")
    panel.locator("[data-key='act 0']").hover()
    for clicks, left in ((1, 2), (2, 2)):  # The second lands once the next row has moved up.
        panel.mouse.down(click_count=clicks)
        panel.mouse.up(click_count=clicks)
        expect(listed(panel)).to_have_count(left)
    assert save(panel, "Save labels").read_text().count("\n") == 1


def test_saved_labels_go_back_on_their_log_and_hidden_ones_are_saved(panel):
    give(panel, "shop.jsonl", SHOP)
    settle(panel)
    panel.set_input_files("#logs-labels", FIXTURES / "labels-v1.jsonl")
    expect(panel.locator("#logs-notice")).to_contain_text("3 labels from labels-v1.jsonl went back")
    panel.click("[data-key='act 0']")
    expect(pressed(panel)).to_have_count(4)
    panel.evaluate("() => { document.querySelector('#logs-override').open = true; }")
    panel.check("#logs-choices [name=last_turn]")
    expect(panel.locator("#logs-hidden")).to_contain_text("1 label on rows that are not shown")
    file = save(panel, "Save labels").read_bytes()
    give(panel, "renamed.jsonl", SHOP)
    expect(listed(panel)).to_have_count(4)
    panel.set_input_files("#logs-file", upload("labels.jsonl", file))
    expect(pressed(panel)).to_have_text(["Should act", "Should act", "Should ask", "Should act"])


def test_a_dropped_policy_is_put_to_use_and_the_log_stays(panel):
    give(panel, "log.txt", b"Delete those")
    expect(panel.locator("#logs-headline")).to_contain_text("questioned 1")
    policy = Policy(mode="auto").to_toml().encode()
    panel.set_input_files("#logs-file", upload("policy.toml", policy))
    expect(panel.locator("#logs-notice")).to_contain_text("policy.toml is a policy")
    expect(panel.locator("#logs-headline")).to_contain_text("questioned 0 (0.0%) and held 1")
    panel.locator("#logs-notice").get_by_role("button", name="Undo").click()
    expect(panel.locator("#logs-headline")).to_contain_text("questioned 1")


def test_the_panel_follows_the_profile(panel, cli):
    log = "remove the duplicates\nshow me the diff\nupdate the config\nwhere is my order"
    give(panel, "log.txt", log.encode())
    settle(panel)
    saved = {}
    for profile in ("coding", "chat"):
        panel.locator(f"[name=profile][value={profile}]").first.check(force=True)
        saved[profile] = save(panel, "Save JSON Lines").read_text().replace("log.txt", "stdin")
        assert saved[profile] == cli("batch", "-", "--json", "--profile", profile, stdin=log).stdout
    assert saved["coding"] != saved["chat"]


def test_tool_calls_are_counted_listed_and_opened(panel):
    give(panel, "calls.jsonl", json_lines(refund(20), refund(500)).encode())
    expect(panel.locator("#logs-headline")).to_contain_text(
        "Of 2 tool calls, it would have stopped 1"
    )
    panel.select_option("#logs-type", "call")
    panel.select_option("#logs-action", "ask")
    expect(listed(panel)).to_have_text([re.compile(r"^refund .*500")])
    listed(panel).click()
    expect(panel.locator("#call-proposed")).to_have_value(re.compile("500"))
    panel.go_back()


def test_back_returns_from_an_opened_row_to_the_table(panel):
    give(panel, "log.txt", b"Explain tides.")
    listed(panel).click()
    expect(panel.get_by_test_id("instruction")).to_have_value("Explain tides.")
    panel.go_back()
    expect(listed(panel)).to_be_in_viewport()


def test_labels_outlive_a_reload_until_they_are_cleared(panel):
    give(panel, "kept.txt", b"Explain tides.\nDelete those")
    panel.click("[data-key='ask 1']")
    expect(pressed(panel)).to_have_count(1)
    panel.reload()
    wait_until_ready(panel)
    kept = panel.locator("#logs-kept li").filter(has_text="kept.txt")
    expect(kept).to_contain_text("1 label kept for kept.txt")
    with panel.expect_download() as saving:
        kept.get_by_role("button").click()
    assert json.loads(saving.value.path().read_text())["instruction"] == "Delete those"
    give(panel, "kept.txt", b"Explain tides.\nDelete those")
    expect(pressed(panel)).to_have_text(["Should ask"])
    panel.click("#clear-saved")
    expect(pressed(panel)).to_have_count(0)
    expect(panel.locator("#logs-kept li")).to_have_count(0)
