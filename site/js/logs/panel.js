/** "Check your own logs": take a file, and keep its report in step with the lab's policy. */

import { assign, download, fill, find, h, sentence } from "../dom.js";
import { bindPolicyForm, exportPolicy, importPolicy, policyFile } from "../gate/controls.js";
import { disabledRules } from "../lab/outcome.js";
import { Kept } from "./kept.js";
import { Reading, withoutFlags } from "./reading.js";
import { count, counted, drawBadRows, drawReport } from "./report.js";
import { Session } from "./session.js";
import { offer, Table } from "./table.js";

/**
 * @import { Lab } from "../lab/lab.js"
 * @import { Report } from "./report.js"
 * @import { Saved, Source, Work } from "./session.js"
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
  for (const id of ["#logs-file", "#logs-labels"]) {
    const picker = find(id, HTMLInputElement);
    picker.addEventListener("change", () => {
      panel.take([...(picker.files ?? [])], id === "#logs-labels").catch(say);
      picker.value = ""; // So that the same file can be chosen again.
    });
  }
  find("#logs-sample").addEventListener("click", () => panel.open({ name: "sample.jsonl" }));
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    root.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      root.toggleAttribute("data-dropping", type === "dragover");
      if (type === "drop") panel.take([...event.dataTransfer.files]).catch(say);
    });
  }
}

class Panel {
  #root;
  #lab;
  #session;
  /** @type {Source | null} */
  #source = null;
  #reading = new Reading(() => this.#read());
  #kept = new Kept(() => this.#read());

  #table = new Table({
    list: (query) => this.#session.list(query),
    open: (index) => this.#session.row(index).then((row) => this.#lab.open(row), say),
    mark: (index, label) => this.#session.mark(index, label).catch(say),
  });

  /**
   * @param {HTMLElement} root
   * @param {Lab} lab
   */
  constructor(root, lab) {
    this.#root = root;
    this.#lab = lab;
    this.#session = new Session(lab.newEngine(), {
      work: drawWork,
      layouts: (layouts) => this.#keepingFocus(() => this.#reading.draw(layouts)),
      report: (report) => this.#keepingFocus(() => this.#report(report)),
      table: (page) => this.#keepingFocus(() => this.#table.draw(page)),
      failure: fail,
      file: (kind, parts) => download(FILES[kind].name, parts, FILES[kind].type),
      recall: (name) => this.#kept.get(name),
      keep: (name, labels) => {
        this.#kept.set(name, labels);
        if (this.#kept.atRisk)
          say("This browser cannot keep your labels. Save them before you leave");
      },
    });
    this.#kept.draw();
    find("#logs-cancel").addEventListener("click", () => this.#session.cancel());
    find("#logs-export").addEventListener("click", () => exportPolicy(lab).catch(say));
    for (const button of find("#logs-saves").querySelectorAll("button")) {
      const kind = /** @type {Saved} */ (button.value);
      button.addEventListener("click", () => this.#session.save(kind));
    }
    addEventListener("beforeunload", (event) => {
      if (this.#kept.atRisk) event.preventDefault();
    });
    bindPolicyForm(find("#logs-policy", HTMLFormElement), lab);
    lab.subscribe(() => this.#session.tune(policyFile(lab)));
  }

  /**
   * A log, a policy, or labels for the log that is open.
   * @param {File[]} files
   * @param {boolean} [asLabels]
   */
  async take([file, another], asLabels) {
    if (!file) return;
    const limit = Number(find("#logs-source").dataset.limit);
    if (another) return say("Drop one file at a time, or zip them together");
    if (file.size > limit) {
      const most = `${count(limit / 1e6)} MB`;
      return say(`${file.name} is over the page’s limit of ${most}. The command line can read it`);
    }
    fill(find("#logs-problem"));
    const kind = asLabels ? "labels" : await this.#session.kindOf(file);
    if (kind === "policy") {
      const undo = await importPolicy(this.#lab, file);
      const onclick = () => {
        undo();
        tell("The earlier policy is back in use.");
      };
      const button = h("button", { class: "link", type: "button", onclick }, "Undo");
      return tell(`${file.name} is a policy, and is now the one in use. `, button);
    }
    const placed = kind === "labels" ? await this.#session.restore(file) : 0;
    if (placed) tell(`${counted(placed, "label")} from ${file.name} went back on this log.`);
    else if (asLabels) say(`No label in ${file.name} is for a row of this log`);
    else this.open({ name: file.name, file });
  }

  /** @param {Source} source */
  open(source) {
    this.#source = source;
    this.#reading.reset();
    find("#logs-about-sample").hidden = Boolean(source.file);
    this.#read();
  }

  #read() {
    this.#kept.draw(this.#source?.name);
    if (!this.#source) return;
    find("#logs-report").hidden = true;
    for (const part of ["problem", "notice", "layouts"]) fill(find(`#logs-${part}`));
    drawBadRows({ bad_rows: 0, problems: [] });
    this.#session.open(this.#source, this.#reading.choices);
    this.#table.show();
  }

  /** @param {Report} report */
  #report(report) {
    drawBadRows({ ...report, problems: report.problems.map(withoutFlags) });
    if (!report.rows && !Object.values(report.calls).some(Boolean)) {
      fail(report.complete ? "No instructions were found in this file" : "Reading was cancelled");
      return;
    }
    if (!this.#kept.atRisk) fill(find("#logs-problem"));
    find("#logs-report").hidden = false;
    const hidden = report.hidden_labels;
    find("#logs-saves [value=labels]", HTMLButtonElement).disabled = !(report.labels || hidden);
    const note = `Also kept and saved: ${counted(hidden, "label")} on rows that are not shown.`;
    fill(find("#logs-hidden"), hidden > 0 && note);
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
  fill(find("#logs-notice"));
  fill(find("#logs-problem"), withoutFlags(sentence(error))).scrollIntoView({ block: "nearest" });
}

/** @param {...(string | HTMLElement)} news */
function tell(...news) {
  fill(find("#logs-notice"), h("span", {}, ...news)).scrollIntoView({ block: "nearest" });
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
