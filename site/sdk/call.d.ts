// The check of a tool call. The names are those of Python's `CallDecision.to_dict()`.

import type { Question, RequestOptions } from "./analysis.js";
import type { Decision, Mode, Reason } from "./decision.js";

export type Source =
  "user" | "proposal" | "tool" | "system" | "default" | "derived" | "composed" | "none";

export type CallGapKind =
  | "missing"
  | "unsourced"
  | "replaced"
  | "refused"
  | "unapproved"
  | "wrong_target"
  | "dropped_limit"
  | "malformed"
  | "unknown_tool";

/** What a policy says of a tool. */
export interface ToolSettings {
  stakes?: CallDecision["stakes"];
  /** The user must say yes to each call. */
  confirm?: boolean;
  /** The sources allowed for an argument, by its name or its path without indexes. */
  sources?: Record<string, readonly Exclude<Source, "none">[]>;
}

export interface CallOptions {
  /** The whole conversation so far, the user's last message included. */
  context?: RequestOptions["context"];
  /** The tools' definitions, in any provider's form. */
  tools?: readonly object[] | object;
  /** As in "2025-03-07". It anchors "next Friday" where the context gives no date. */
  today?: string;
  /** A reply that the context lacks, under the id of its question. */
  answers?: Record<string, string>;
}

export interface CheckCallOptions extends CallOptions {
  session?: string;
  tenant?: string;
  request_id?: string;
}

/** Some words of the conversation. */
export interface Evidence {
  /** The index of their message in the context. */
  turn: number | null;
  /** In code points of that message's text. */
  span: [number, number] | null;
  text: string | null;
}

/** One value of the call, with the words that support it. */
export interface TracedArgument extends Evidence {
  /** As in "flights[0].date". */
  path: string;
  value: string | number | boolean;
  source: Source;
}

/** One reason to stop the call, with the words that speak against it. */
export interface CallGap extends Evidence {
  rule: `call.${CallGapKind}`;
  kind: CallGapKind;
  /** Which case of its kind it is, such as "declined" or "unanswered". */
  problem: string;
  path: string | null;
  message: string;
}

export interface CallDecision
  extends Pick<
    Decision,
    "id" | "observed" | "expected_regret" | "ask_cost" | "arithmetic" | "conditions"
  > {
  action: "proceed" | "ask" | "hold";
  may_proceed: boolean;
  would_have: CallDecision["action"] | null;
  reason: Reason;
  explanation: string;
  mode: Mode;
  tool: string;
  stakes: "harmless" | "reversible" | "irreversible";
  arguments: TracedArgument[];
  gaps: CallGap[];
  /** For the user: one question at most. */
  questions: Question[];
  /** For the model, as the tool's result. Null where the call may go ahead. */
  feedback: string | null;
}
