// The gate around `generateText` from Vercel's `ai`. `gate` is a Gate or a GateClient.

import { asSchema, generateText, stepCountIs } from "ai";

/** Adds the user's `text` and what follows it to `messages`, and returns the reply. */
export async function reply(text, { gate, model, tools, messages }) {
  messages.push({ role: "user", content: text });
  const decision = await gate.check(text, { context: messages });
  if (!decision.may_proceed) {
    const question = decision.questions[0]?.text ?? "Could you say that another way?";
    messages.push({ role: "assistant", content: question });
    return question;
  }
  const checked = Object.entries(tools).map(([name, tool]) => [name, guard(gate, name, tool)]);
  const options = { tools: Object.fromEntries(checked), stopWhen: stepCountIs(10) };
  const result = await generateText({ model, messages, ...options });
  messages.push(...result.response.messages);
  return result.text;
}

/** A stopped call's result is the gate's feedback, which has the model look up or ask. */
function guard(gate, name, tool) {
  async function execute(input, options) {
    const parameters = await asSchema(tool.inputSchema).jsonSchema;
    const decision = await gate.checkCall(
      { name, arguments: input },
      { context: options.messages, tools: [{ name, description: tool.description, parameters }] },
    );
    return decision.may_proceed ? tool.execute(input, options) : decision.feedback;
  }
  return { ...tool, execute };
}
