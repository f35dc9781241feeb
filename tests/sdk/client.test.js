// The client, against the service at GATE_URL and against a proxy that fails.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { GateClient, InputError, ServiceError } from "ambiguity-lab/client";

const { GATE_URL: url, GATE_KEY: key } = process.env;
const gate = new GateClient(url, { key });

/** A client behind a proxy that passes each check on, and spoils the first replies by `faults`. */
async function behindProxy(context, faults, options) {
  const server = createServer(async (request, response) => {
    const reply = await fetch(url + request.url.replace("/gate", ""), {
      method: "POST",
      body: await text(request),
      headers: { Authorization: `Bearer ${key}` },
    });
    const body = await reply.text();
    (faults.shift() ?? (() => response.end(body)))(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  context.after(() => server.close().closeAllConnections());
  return new GateClient(`http://127.0.0.1:${server.address().port}/gate/`, options);
}

const hangUp = (response) => response.destroy();
const badGateway = (response) => response.writeHead(502).end("<html>");

test("it has the gate's methods", async () => {
  const who = { session: "s", user: "u 7&" };
  await gate.check("Explain tides as a table.", who);
  const asked = await gate.check("Summarize that \ud83d", who);
  assert.deepEqual([asked.action, asked.analysis.input], ["ask", "Summarize that \ud83d"]);
  assert.equal((await gate.check("the Q3 report", who)).may_proceed, true);
  assert.deepEqual(await gate.preferences(who), { output_format: "table" });
  await gate.forget(who);
  assert.deepEqual(await gate.preferences({ ...who, tenant: undefined }), {});
  assert.ok((await gate.observations({ days: 1 })).some(({ id }) => id === asked.id));
  assert.equal((await gate.report()).checks, (await gate.observations()).length);
  const call = { name: "delete_file", arguments: { path: "b.log" } };
  const context = [{ role: "user", content: "Delete a.log" }];
  assert.equal((await gate.checkCall(call, { context })).arguments[0].source, "none");
  assert.equal((await gate.analyze("go ahead")).may_proceed, false);
});

test("a reply that is lost costs no round", async (context) => {
  const client = await behindProxy(context, [hangUp, badGateway]);
  assert.equal((await client.check("Delete those", { session: "lost" })).action, "ask");
});

test("no answer is a ServiceError", async (context) => {
  for (const [fault, code] of [
    [(response) => response.write("{"), "timeout"],
    [hangUp, "unreachable"],
    [badGateway, "unavailable"],
    [(response) => response.end("{}"), "bad_reply"],
    [(response) => response.writeHead(302, { Location: "/" }).end(), "bad_reply"],
  ]) {
    const timeoutMs = code === "timeout" ? 200 : 30_000;
    const client = await behindProxy(context, [fault], { retries: 0, timeoutMs });
    await assert.rejects(client.check("Hi"), { name: "ServiceError", code });
  }
  const refused = await new GateClient(url).check("Hi").catch((error) => error);
  assert.ok(refused instanceof ServiceError);
  assert.deepEqual([refused.code, refused.status], ["unauthorized", 401]);
});

test("bad input is an InputError", async () => {
  for (const call of [
    () => gate.check(" "),
    () => gate.check("Hi", "s"),
    () => gate.check("Hi", { sesion: "s" }),
    () => gate.check("Hi", { answers: new Map() }),
    async () => new GateClient("localhost:8000"),
    async () => new GateClient(undefined),
    async () => new GateClient(url, { timeout: 5 }),
    async () => new GateClient(url, { key: "two\nlines" }),
  ]) {
    await assert.rejects(call, InputError, String(call));
  }
});
