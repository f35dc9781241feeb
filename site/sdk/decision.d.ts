// What a gate takes and returns. The names are those of Python's `Decision.to_dict()`.

import type {
  AmbiguityType,
  Analysis,
  Profile,
  Question,
  RequestOptions,
  Risk,
  RuleSet,
  State,
} from "./analysis.js";
import type { ToolSettings } from "./call.js";

export type Mode = "observe" | "suggest" | "auto";
export type GateAction = "proceed" | "disclose_and_proceed" | "ask" | "hold";
export type Reason =
  | "critical_gap"
  | "worth_asking"
  | "below_ambiguity_floor"
  | "below_dimension_floor"
  | "auto_mode"
  | "already_asked"
  | "fatigue"
  | "not_worth_asking"
  | "unreadable_language"
  | "invalid_call"
  | "observe_mode";

export interface PolicySettings {
  mode?: Mode;
  ambiguity_floor?: number;
  dimension_floor?: number;
  failure_cost?: number;
  ask_friction?: number;
  length_friction?: number;
  rules?: RuleSet;
  profile?: Profile;
  disabled_rules?: readonly string[];
  /** Rules that are recorded but stop nothing: ids, or patterns such as "referent.*". */
  observed_rules?: readonly string[];
  /** The exceptions to `observed_rules`. */
  enforced_rules?: readonly string[];
  hold_unreadable?: boolean;
  learn?: boolean;
  record?: boolean;
  keep_text?: boolean;
}

/** An action of the host's own: its trigger words, and the parameters that it needs, by name. */
export interface HostAction {
  triggers?: readonly string[];
  failure_cost?: number;
  parameters?: Record<string, HostParameter>;
}

/** A value that an action needs, with the keys of a policy file. */
export interface HostParameter extends Record<string, unknown> {
  /** The agent looks it up or collects it, so it is never asked for. */
  looked_up?: boolean;
}

/** The content of a policy file. */
export interface PolicyFile {
  version?: 1;
  defaults?: PolicySettings;
  actions?: Record<string, HostAction>;
  tools?: Record<string, ToolSettings>;
  tenants?: Record<string, PolicySettings & Pick<PolicyFile, "actions" | "tools">>;
}

/** Whose state a call reads or changes. */
export interface Who {
  session?: string;
  tenant?: string;
  user?: string;
}

export interface CheckOptions extends RequestOptions, Who {
  /** Sent again under the same id, a session's last check gets the same decision, and counts once. */
  request_id?: string;
}

/** What the request asks for, as far as it is known. */
export interface IntentSpec {
  version: 1;
  request: string;
  goal: string | null;
  object: string | null;
  format: string | null;
  scope: string | null;
  constraints: string[];
  parameters: Record<string, string>;
  sources: Record<string, string>;
  assumptions: string[];
  open_gaps: { parameter: string; question: string; options: string[] }[];
}

/** One of the conditions that must all be met for a question to be asked. */
export interface Condition {
  id: "ambiguity_floor" | "dimension_floor" | "regret" | "mode" | "first_round";
  met: boolean;
  text: string;
}

export interface Decision {
  /** The id of its row in the record, under a policy with `record`. */
  id: string | null;
  action: GateAction;
  /** With the action "ask", true for an optional question and false for a blocking one. */
  may_proceed: boolean;
  /** In `observe` mode, or if an observed rule found a gap, what enforcing would have done. */
  would_have: GateAction | null;
  /** The ids of the policy's `observed_rules` that found a gap. */
  observed: string[];
  reason: Reason;
  explanation: string;
  mode: Mode;
  questions: Question[];
  expected_regret: number;
  ask_cost: number;
  arithmetic: {
    risk: Risk;
    ambiguity_floor: number;
    dimension_floor: number;
    failure_cost: number;
    ask_friction: number;
    fatigue: number;
    request_length_cost: number;
  };
  conditions: Condition[];
  intent_spec: IntentSpec;
  /** The intent spec, in the form to put in a prompt. */
  intent_prompt: string;
  scorer: { name: string; fallback: string | null };
  analysis: Analysis;
}

/** One row of the record. */
export interface Observation {
  /** In seconds since 1970. */
  time: number;
  tenant: string | null;
  session: string | null;
  would_have: GateAction;
  reason: Reason;
  /** These two are null for a call. */
  resolution_state: State | null;
  ambiguity_type: AmbiguityType | null;
  rules: string[];
  overall: number;
  expected_regret: number;
  ask_cost: number;
  /** Null unless the policy sets `keep_text`. */
  text: string | null;
  id: string | null;
  mode: Mode;
  /** What the gate did. */
  action: GateAction | null;
  observed: string[];
  /** The id of the first question, and under `keep_text` its words. */
  question: string | null;
  question_text: string | null;
  /** The tool's name, for a call. */
  tool: string | null;
  policy_version: string | null;
  engine_version: string | null;
}

/** Which rows of the record to read. */
export interface RecordFilter {
  tenant?: string;
  all_tenants?: boolean;
  days?: number;
}

/** Counts over the record, the largest first. */
export interface Report {
  checks: number;
  /** The times of the first and the last check. */
  start: number | null;
  end: number | null;
  would_have: Partial<Record<GateAction, number>>;
  reasons: Partial<Record<Reason, number>>;
  rules: Record<string, number>;
  /** What the gate did, outside `observe` mode. */
  actions: Partial<Record<GateAction, number>>;
  /** The rules that found a gap while they were only observed. */
  observed: Record<string, number>;
}
