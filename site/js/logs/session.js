/** A log under review. It has an engine of its own, so that the lab never waits behind it. */

import { Engine } from "../../sdk/index.js";
import { latest } from "../latest.js";

/**
 * @typedef {{name: string, file?: File}} Source With no file, the sample log.
 * @typedef {{filters: Record<string, string>, sort: string, descending: boolean, start: number,
 *   size: number}} Query
 * @typedef {{file: string, description: string, columns: string[]}} Layout
 * @typedef {{doing: string, progress?: number, cancellable: boolean}} Work
 * @typedef {"labels" | "csv" | "jsonl"} Saved
 *
 * @typedef {object} View
 * @property {(work: Work | null) => void} work
 * @property {(layouts: Layout[]) => void} layouts
 * @property {(report: import("./report.js").Report) => void} report
 * @property {(page: import("./table.js").Page) => void} table
 * @property {(kind: Saved, parts: string[]) => void} file
 * @property {(error: unknown) => void} failure
 */

export class Session {
  #engine = new Engine();
  #view;
  /** @type {{source: Source, choices: object, keepMarks: boolean} | null} */
  #toOpen = null;
  /** @type {Saved[]} */
  #toSave = [];
  #isOpen = false;
  #isRead = false;
  #isReported = false;
  #cancelled = false;
  #policy = "{}";
  /** @type {string | null} The policy that the engine holds. */
  #tuned = null;
  /** @type {Query | undefined} */
  #query;

  /** @param {View} view */
  constructor(view) {
    this.#view = view;
  }

  /**
   * @param {Source} source
   * @param {object} choices
   * @param {boolean} keepMarks
   */
  open(source, choices, keepMarks) {
    this.#toOpen = { source, choices, keepMarks };
    this.#toSave = [];
    this.#cancelled = false;
    this.#catchUp();
  }

  /** @param {object} policy In the form of a policy file. */
  tune(policy) {
    if (this.#policy === JSON.stringify(policy)) return;
    this.#policy = JSON.stringify(policy);
    this.#catchUp();
  }

  /** @param {Query} query */
  list(query) {
    this.#query = query;
    this.#catchUp();
  }

  /**
   * @param {number} index
   * @param {string | null} label
   */
  async mark(index, label) {
    await this.#call("mark", { index, label });
    this.#isReported = false;
    this.#catchUp();
  }

  /** @param {number} index The row to give as the lab's inputs. */
  row(index) {
    return this.#call("row", { index });
  }

  /** @param {Saved} kind */
  save(kind) {
    this.#toSave.push(kind);
    this.#catchUp();
  }

  cancel() {
    this.#cancelled = true;
  }

  #catchUp = latest(async () => {
    try {
      if (this.#toOpen) await this.#open(this.#toOpen);
      if (!this.#isOpen) return;
      await this.#judge();
      await this.#show();
      for (const kind of this.#toSave.splice(0)) await this.#export(kind);
    } catch (error) {
      this.#toSave = [];
      this.#isReported = false;
      if (!this.#toOpen) this.#view.failure(error);
    } finally {
      if (!this.#toOpen) this.#view.work(null);
    }
  });

  /** @param {{source: Source, choices: object, keepMarks: boolean}} request */
  async #open({ source: { name, file }, choices, keepMarks }) {
    this.#toOpen = this.#tuned = null;
    this.#isOpen = this.#isRead = this.#isReported = false;
    this.#view.work({ doing: "Opening the log", cancellable: true });
    const [data] = await Promise.all([file?.arrayBuffer(), this.#engine.start()]);
    await this.#call("open", { name, data, choices, keep_marks: keepMarks });
    this.#isOpen = true;
  }

  /** Work until every row has its verdict under the newest policy. */
  async #judge() {
    while (!this.#toOpen) {
      const policy = this.#policy;
      if (policy !== this.#tuned) {
        await this.#call("tune", { policy: JSON.parse(policy) });
        this.#tuned = policy;
        this.#isReported = false;
      }
      if (this.#cancelled && !this.#isRead) await this.#call("stop");
      const { progress, rows } = await this.#advance();
      if (progress === null) break;
      const doing = this.#isRead ? "Judging again" : `${rows.toLocaleString("en")} rows judged`;
      this.#view.work({ doing, progress, cancellable: !this.#isRead });
    }
    this.#isRead = true;
  }

  /** @returns {Promise<{progress: number | null, rows: number}>} */
  async #advance() {
    try {
      return await this.#call("advance");
    } catch (error) {
      this.#isOpen = false;
      throw error;
    } finally {
      if (!this.#isRead && !this.#engine.error) {
        const layouts = await this.#call("layouts");
        if (!this.#toOpen) this.#view.layouts(layouts);
      }
    }
  }

  async #show() {
    if (this.#toOpen) return;
    const needsReport = !this.#isReported;
    this.#isReported = true;
    const report = needsReport && (await this.#call("report"));
    const page = await this.#call("table", this.#query);
    if (this.#toOpen) return;
    if (report) this.#view.report(report);
    this.#view.table(page);
  }

  /** @param {Saved} kind */
  async #export(kind) {
    const parts = [];
    let start = 0;
    this.#cancelled = false;
    while (!this.#cancelled && !this.#toOpen) {
      const { text, next, progress } = await this.#call("export", { kind, start });
      parts.push(text);
      if (next === null) return this.#view.file(kind, parts);
      start = next;
      this.#view.work({ doing: "Writing the file", progress, cancellable: true });
    }
  }

  /**
   * @param {string} method
   * @param {object} [params]
   * @returns {Promise<any>}
   */
  #call(method, params) {
    return this.#engine.call(`logs.${method}`, params);
  }
}
