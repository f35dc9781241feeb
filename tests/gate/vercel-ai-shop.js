// Talks to the Vercel example, with a model that follows a script, and prints what happened.

import { jsonSchema, tool } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { reply } from "../../examples/vercel-ai.js";
import { GateClient } from "../../site/sdk/client.js";

const call = (toolName, input) => ({ type: "tool-call", toolName, input: JSON.stringify(input) });
const script = [
  call("refund", { order: "4471", amount: 500 }),
  call("get_order", { order: "4471" }),
  call("refund", { order: "4471", amount: 37.5 }),
  { type: "text", text: "Done." },
];
const model = new MockLanguageModelV3({
  doGenerate: async () => ({
    content: [{ toolCallId: `c${script.length}`, ...script.shift() }],
    finishReason: { unified: script.length ? "tool-calls" : "stop" },
    usage: { inputTokens: {}, outputTokens: {} },
    warnings: [],
  }),
});

const refunds = [];
const properties = { order: { type: "string" }, amount: { type: "number" } };
const inputSchema = jsonSchema({ type: "object", properties });
const tools = {
  refund: tool({ inputSchema, execute: async (input) => refunds.push(input) }),
  get_order: tool({ inputSchema, execute: async ({ order }) => ({ order, total: 37.5 }) }),
};

const shop = { gate: new GateClient(process.argv[2]), model, tools };
const replies = [
  await reply("Delete those", { ...shop, messages: [] }),
  await reply("Refund order 4471 in full", { ...shop, messages: [] }),
];
console.log(JSON.stringify({ replies, refunds }));
