// Reads {policy, modes, checks}, and prints each mode's decisions.

import { json } from "node:stream/consumers";
import { Gate } from "ambiguity-lab";

const { policy, modes, checks } = await json(process.stdin);
const byMode = modes.map((mode) => {
  const gate = new Gate({ policy, mode });
  return Promise.all(checks.map(({ text, ...options }) => gate.check(text, options)));
});
process.stdout.write(JSON.stringify(await Promise.all(byMode)));
