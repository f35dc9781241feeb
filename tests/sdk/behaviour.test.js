import assert from "node:assert/strict";
import { readdir, rename } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { analyze, Engine, EngineError, engine, Gate, InputError, learn } from "ambiguity-lab";

test("the engine starts on first use", async () => {
  const statuses = [engine.status];
  const unsubscribe = engine.subscribe(({ status }) => statuses.push(status));
  const analysis = await analyze("Explain rain in a table.");
  unsubscribe();
  assert.deepEqual(statuses, ["idle", "loading", "ready"]);
  assert.deepEqual(await learn(analysis), { output_format: "table" });
});

test("bad input is an InputError, and the engine goes on", async () => {
  const circular = [];
  circular.push(circular);
  const deep = JSON.parse("[".repeat(2000) + "]".repeat(2000));
  for (const call of [
    () => analyze(" "),
    () => analyze(),
    () => analyze(42),
    () => analyze(new Uint8Array(3)),
    () => analyze("x".repeat(200_001)),
    () => analyze("Go", "reference"),
    () => analyze("Go", { contxt: [] }),
    () => analyze("Go", { context: circular }),
    () => analyze("Go", { context: deep }),
    () => analyze("Go", { answers: new Map([["referent", "the report"]]) }),
    () => new Gate({ policy: { defaults: { failure_cots: 1 } } }).check("Go"),
    () => new Gate({ policy: { defaults: { failure_cost: Number.NaN } } }).check("Go"),
    () => new Gate({ mod: "auto" }).check("Go"),
  ]) {
    await assert.rejects(call, InputError, String(call));
  }
  assert.equal((await analyze("Explain rain.")).may_proceed, true);
});

test("a profile counts in analyze, and for a gate's tenant", async () => {
  const text = "Update the config";
  const gate = new Gate({ policy: { tenants: { coder: { profile: "coding" } } } });
  const results = await Promise.all([
    analyze(text),
    analyze(text, { rules: { profile: "coding" } }),
    gate.check(text),
    gate.check(text, { tenant: "coder" }),
  ]);
  assert.deepEqual(
    results.map((result) => result.may_proceed),
    [false, true, false, true],
  );
  assert.equal((await analyze("Delete a.log")).stakes, "irreversible");
});

test("a gate reports on its record", async () => {
  const gate = new Gate({ policy: { defaults: { record: true } } });
  const retried = { session: "s", request_id: "m1" };
  const first = await gate.check("Delete those", retried);
  assert.deepEqual(await gate.check("Delete those", retried), first);
  assert.deepEqual((await gate.report()).actions, { ask: 1 });
});

test("a gate takes the text of a policy file, and learns and forgets", async () => {
  const gate = new Gate({ policy: "[defaults]\nlearn = true" });
  const who = { user: "u1", session: "s1" };
  await gate.check("Explain rain in a table.", who);
  assert.deepEqual(await gate.preferences(who), { output_format: "table" });
  await gate.forget(who);
  assert.deepEqual(await gate.preferences(who), {});
  await gate.close();
  await assert.rejects(gate.check("Go"), { code: "closed" });
});

test("after a restart, a gate keeps its own policy", async () => {
  const own = new Engine();
  const watching = new Gate({ mode: "observe", engine: own });
  await watching.check("Delete those.");
  assert.equal((await watching.observations())[0].would_have, "ask");
  own.close();
  await new Gate({ mode: "auto", engine: own }).check("Delete those.");
  assert.equal((await watching.check("Delete those.")).mode, "observe");
});

test("a missing file is named, and a retry works once it is back", async () => {
  const folder = "node_modules/ambiguity-lab";
  const names = await readdir(folder, { recursive: true });
  const wasm = join(
    folder,
    names.find((name) => name.endsWith(".wasm")),
  );
  const own = new Engine();
  await rename(wasm, `${wasm}.away`);
  const error = await own.analyze("Go").catch((thrown) => thrown);
  await rename(`${wasm}.away`, wasm);
  assert.ok(error instanceof EngineError);
  assert.match(error.message, /pyodide.asm.wasm could not be read/);
  assert.deepEqual([own.status, own.error], ["failed", error]);
  await own.start();
  assert.deepEqual([own.status, own.error], ["ready", null]);
});
