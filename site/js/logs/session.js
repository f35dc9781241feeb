/** A log under review. It has an engine of its own, so that the lab never waits behind it. */

import { latest } from "../latest.js";

/**
 * @typedef {{name: string, file?: File}} Source With no file, the sample log.
 * @typedef {{filters: Record<string, string>, sort: string, descending: boolean, start: number,
 *   size: number}} Query
 * @typedef {{doing: string, progress?: number, cancellable: boolean}} Work
 * @typedef {"labels" | "csv" | "jsonl"} Saved
 *
 * @typedef {object} View
 * @property {(work: Work | null) => void} work
 * @property {(layouts: import("./reading.js").Layout[]) => void} layouts
 * @property {(report: import("./report.js").Report) => void} report
 * @property {(page: import("./table.js").Page) => void} table
 * @property {(kind: Saved, parts: string[]) => void} file
 * @property {(error: unknown) => void} failure
 * @property {(name: string) => string} recall The labels that are kept for a log.
 * @property {(name: string, labels: string) => void} keep
 */

const HEAD_BYTES = 65536;

export class Session {
  #engine;
  #view;
  /** @type {{source: Source, choices: object} | null} */
  #toOpen = null;
  /** @type {Saved[]} */
  #toSave = [];
  #name = "";
  #isOpen = false;
  #isRead = false;
  #isReported = false;
  #cancelled = false;
  #policy = "{}";
  /** @type {string | null} The policy that the engine holds. */
  #tuned = null;
  /** @type {Query | undefined} */
  #query;

  /**
   * @param {import("../../sdk/index.js").Engine} engine
   * @param {View} view
   */
  constructor(engine, view) {
    this.#engine = engine;
    this.#view = view;
  }

  /**
   * @param {Source} source
   * @param {object} choices
   */
  open(source, choices) {
    this.#toOpen = { source, choices };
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
    const name = this.#name;
    this.#labelled(name, await this.#call("mark", { index, label }));
  }

  /**
   * @param {File} file
   * @returns {Promise<"policy" | "labels" | "log">}
   */
  async kindOf(file) {
    if (!this.#isOpen) this.#view.work({ doing: "Opening the file", cancellable: false });
    try {
      const head = await file.slice(0, HEAD_BYTES).arrayBuffer();
      await this.#engine.start();
      return await this.#call("kind", { name: file.name, head });
    } finally {
      if (!this.#isOpen) this.#view.work(null);
    }
  }

  /**
   * Put a label file's labels back on the open log.
   * @param {File} file
   * @returns {Promise<number>} How many found their row.
   */
  async restore(file) {
    if (!this.#isOpen || !this.#isRead) return 0;
    const [name, data] = [this.#name, await file.arrayBuffer()];
    const { placed, kept } = await this.#call("restore", { data, strict: true });
    if (placed) this.#labelled(name, kept);
    return placed;
  }

  /**
   * @param {string} name
   * @param {string} kept
   */
  #labelled(name, kept) {
    this.#view.keep(name, kept);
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

  /** @param {{source: Source, choices: object}} request */
  async #open({ source: { name, file }, choices }) {
    this.#toOpen = this.#tuned = null;
    this.#name = name;
    this.#isOpen = this.#isRead = this.#isReported = false;
    this.#view.work({ doing: "Opening the log", cancellable: true });
    const [data] = await Promise.all([file?.arrayBuffer(), this.#engine.start()]);
    await this.#call("open", { name, data, choices });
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
    const kept = !this.#isRead && !this.#toOpen && this.#view.recall(this.#name);
    if (kept) await this.#call("restore", { data: new TextEncoder().encode(kept).buffer });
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
