/** Start the engine, say how it is doing, and offer a retry if it fails. */

import { keepOffline } from "../../offline.js";
import { data } from "../data.js";
import { find } from "../dom.js";
import { offerUpdate } from "./update.js";
import { watch } from "./watch.js";

const LABELS = { loading: "Engine loading", ready: "Engine ready", failed: "Engine failed" };
/** Time for the first result to be shown. */
const SETTLING_MS = 300;

/** @param {import("../lab/lab.js").Lab} lab */
export function mountEngineStatus(lab) {
  const { engine } = lab;
  /** What can wait for the first result. The rehearsal queues behind it, and lets keystrokes in. */
  const settleIn = async () => {
    await new Promise((done) => setTimeout(done, SETTLING_MS));
    for (const text of data.rehearsal) {
      if (engine.status === "ready") await engine.analyze(text).catch(() => {});
    }
    keepOffline();
  };
  // A failure is drawn from the engine's status.
  const start = () => engine.start().then(settleIn, () => {});
  start();
  find("#retry").addEventListener("click", () => {
    start();
    find("#instruction").focus();
  });
  watch(
    lab,
    () => (engine.status === "idle" ? "loading" : engine.status),
    (status) => {
      document.documentElement.dataset.engine = status;
      find("#engine-status").textContent = LABELS[status];
      find("#engine-cause").textContent = engine.error?.message ?? "";
      find("#engine-failure").hidden = status !== "failed";
      if (status === "failed") offerUpdate();
    },
  );
}
