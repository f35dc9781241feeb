/** "Check your own logs": take a file, and keep its report in step with the lab's policy. */

import { assign, download, fill, find, h, sentence } from "../dom.js";
import { bindPolicyForm, exportPolicy, policySettings } from "../gate/controls.js";
import { disabledRules } from "../lab/lab.js";
import { count, drawBadRows, drawReport } from "./report.js";
import { Session } from "./session.js";
import { offer, Table } from "./table.js";

/**
 * @import { Lab } from "../lab/lab.js"
 * @import { Report } from "./report.js"
 * @import { Layout, Saved, Source, Work } from "./session.js"
 */

const FILES = {
  labels: { name: "labels.jsonl", type: "application/jsonl" },
  jsonl: { name: "results.jsonl", type: "application/jsonl" },
  csv: { name: "results.csv", type: "text/csv" },
};

/**
 * @param {HTMLElement} root
 * @param {Lab} lab
 */
export function mount(root, lab) {
  const panel = new Panel(root, lab);
  const picker = find("#logs-file", HTMLInputElement);
  picker.addEventListener("change", () => {
    panel.take(picker.files);
    picker.value = ""; // So that the same file can be chosen again.
  });
  find("#logs-sample").addEventListener("click", () => panel.open({ name: "sample.jsonl" }));
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    root.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      root.toggleAttribute("data-dropping", type === "dragover");
      if (type === "drop") panel.take(event.dataTransfer.files);
    });
  }
}

class Panel {
  #root;
  #lab;
  #choices = find("#logs-choices", HTMLFormElement);
  /** @type {Source | null} */
  #source = null;
  #unsavedMarks = false;

  #session = new Session({
    work: drawWork,
    layouts: drawLayouts,
    report: (report) => this.#keepingFocus(() => this.#report(report)),
    table: (page) => this.#keepingFocus(() => this.#table.draw(page)),
    failure: fail,
    file: (kind, parts) => {
      download(FILES[kind].name, parts, FILES[kind].type);
      if (kind === "labels") this.#unsavedMarks = false;
    },
  });

  #table = new Table({
    list: (query) => this.#session.list(query),
    open: (index) => this.#session.row(index).then((row) => this.#lab.open(row), say),
    mark: (index, label) => {
      this.#unsavedMarks = true;
      this.#session.mark(index, label).catch(say);
    },
  });

  /**
   * @param {HTMLElement} root
   * @param {Lab} lab
   */
  constructor(root, lab) {
    this.#root = root;
    this.#lab = lab;
    this.#choices.addEventListener("change", () => this.#read(true));
    find("#logs-cancel").addEventListener("click", () => this.#session.cancel());
    find("#logs-export").addEventListener("click", () => exportPolicy(lab).catch(say));
    for (const button of find("#logs-saves").querySelectorAll("button")) {
      const kind = /** @type {Saved} */ (button.value);
      button.addEventListener("click", () => this.#session.save(kind));
    }
    addEventListener("beforeunload", (event) => {
      if (this.#unsavedMarks) event.preventDefault();
    });
    bindPolicyForm(find("#logs-policy", HTMLFormElement), lab);
    lab.subscribe(() => this.#session.tune({ defaults: policySettings(lab) }));
  }

  /** @param {FileList | null} files */
  take(files) {
    const [file, another] = files ?? [];
    const limit = Number(find("#logs-source").dataset.limit);
    if (another) say("Drop one file at a time, or zip them together");
    else if (file && file.size > limit) {
      const most = `${count(limit / 1e6)} MB`;
      say(`${file.name} is over the page’s limit of ${most}. Use “ambiguity-lab batch” for it.`);
    } else if (file) this.open({ name: file.name, file });
  }

  /** @param {Source} source */
  open(source) {
    if (this.#unsavedMarks && !confirm("Your labels are not saved. Open another log?")) return;
    this.#unsavedMarks = false;
    this.#source = source;
    this.#choices.reset();
    find("#logs-about-sample").hidden = Boolean(source.file);
    this.#read(false);
  }

  /** @param {boolean} keepMarks */
  #read(keepMarks) {
    if (!this.#source) return;
    const chosen = [...new FormData(this.#choices)].filter(([, value]) => value);
    const choices = chosen.map(([name, value]) => [name, name === "last_turn" || value]);
    find("#logs-report").hidden = true;
    fill(find("#logs-problem"));
    drawLayouts([]);
    drawBadRows({ bad_rows: 0, problems: [] });
    this.#session.open(this.#source, Object.fromEntries(choices), keepMarks);
    this.#table.show();
  }

  /** @param {Report} report */
  #report(report) {
    drawBadRows(report);
    if (!report.rows) {
      fail(report.complete ? "No instructions were found in this file" : "Reading was cancelled");
      return;
    }
    fill(find("#logs-problem"));
    find("#logs-report").hidden = false;
    find("#logs-saves [value=labels]", HTMLButtonElement).disabled = !report.labels;
    offer(
      "rule",
      report.rules.map(({ id }) => [id, id]),
    );
    drawReport(report, disabledRules(this.#lab.inputs), {
      switchRule: (id, on) => this.#switchRule(id, on),
      showRows: (filters) => {
        this.#table.show(filters);
        find("#logs-listing").scrollIntoView();
      },
    });
  }

  /**
   * @param {string} id
   * @param {boolean} on
   */
  #switchRule(id, on) {
    const others = disabledRules(this.#lab.inputs).filter((other) => other !== id);
    const disabled_rules = on ? others : [...others, id].sort();
    this.#lab.update({ policy: { ...this.#lab.inputs.policy, disabled_rules } });
  }

  /** @param {() => void} redraw A control that it replaces is known again by its `data-key`. */
  #keepingFocus(redraw) {
    const key = document.activeElement?.getAttribute("data-key");
    redraw();
    const twin = key && this.#root.querySelector(`[data-key="${CSS.escape(key)}"]`);
    if (twin instanceof HTMLElement) twin.focus({ preventScroll: true });
  }
}

/** @param {unknown} error */
function say(error) {
  fill(find("#logs-problem"), sentence(error)).scrollIntoView({ block: "nearest" });
}

/** @param {unknown} error Why there is no report. */
function fail(error) {
  find("#logs-report").hidden = true;
  find("#logs-override", HTMLDetailsElement).open = true;
  say(error);
}

/** @param {Work | null} work */
function drawWork(work) {
  find("#logs-work").hidden = !work;
  fill(find("#logs-doing"), work?.doing);
  assign(find("#logs-progress"), { value: work?.progress });
  find("#logs-cancel").hidden = !work?.cancellable;
}

/** @param {Layout[]} layouts */
function drawLayouts(layouts) {
  if (layouts.length) find("#logs-reading").hidden = false;
  const items = layouts.map(({ file, description }) =>
    h(
      "li",
      {},
      h("strong", {}, h("bdi", {}, file)),
      description && h("span", { class: "muted" }, ` · ${description}`),
    ),
  );
  fill(find("#logs-layouts"), items);
  const columns = new Set(layouts.flatMap((layout) => layout.columns));
  offer(
    "column",
    [...columns].map((name) => [name, name]),
  );
}
