// What `analyze` takes and returns. The names are those of Python's `Analysis.to_dict()`.

export type State =
  "PENDING_SPECIFICATION" | "CLARIFICATION_REQUIRED" | "READY_WITH_DISCLOSED_ASSUMPTION" | "READY";
export type AmbiguityType = "none" | "lexical" | "referential" | "intent_task" | "mixed";
export type RuleSet = "standard" | "reference";
export type Stakes = "harmless" | "reversible" | "irreversible";
/** What the agent can find out for itself, and so need not be asked about. */
export type Profile = "chat" | "coding" | "support";

/** An OpenAI or Anthropic message. */
export interface Message {
  role: string;
  content?: string | readonly unknown[] | null;
}

/** Harmless defaults, such as `{ output_format: "bullets" }`. */
export interface Preferences {
  output_format?: string;
}

/** What an instruction is read against. */
export interface RequestOptions {
  /** The earlier turns. */
  context?: readonly Message[];
  /** The names of the files that the host holds. */
  attachments?: readonly string[];
  /** Replies, by the id of their question. */
  answers?: Readonly<Record<string, string>>;
}

export interface AnalyzeOptions extends RequestOptions {
  preferences?: Preferences;
  /** A rule set, or one less the rules switched off by id. */
  rules?: RuleSet | { base?: RuleSet; disabled?: readonly string[]; profile?: Profile };
}

/** A rule that fired. `start` and `end` count code points: `[...text].slice(start, end)`. */
export interface Finding {
  rule: string;
  /** Which of the ways to find that rule found it. */
  detector: string;
  kind: string;
  message: string;
  start: number;
  end: number;
  text: string;
  value: string | null;
  /** The id of the score step that it feeds. */
  step: string | null;
  /** Whether it is a gap that is still open. */
  open: boolean;
}

/** One move of the score. The deltas add up to the score. */
export interface ScoreStep {
  id: string;
  label: string;
  delta: number;
  total: number;
}

/** One thing to ask. Pass the reply back as `answers: { [id]: reply }`. */
export interface Question {
  id: string;
  parameter: string;
  text: string;
  options: string[];
}

/** Each runs from 0 (specified) to 1 (missing), opposite to the score. */
export interface Risk {
  goal: number;
  output_format: number;
  scope: number;
  constraints: number;
  overall: number;
}

/** One value of the task specification, and where it came from. */
export interface Slot {
  name: string;
  value: string;
  source: "instruction" | "conversation" | "attachment" | "answer" | "preference" | "default";
}

/** Whether an agent should act on an instruction or ask first, and why. */
export interface Analysis {
  input: string;
  context_resolution_score: number;
  resolution_state: State;
  target_task: string | null;
  target_object: string | null;
  context_grounding: "grounded" | "partial" | "ungrounded";
  ambiguity_type: AmbiguityType;
  output_format: string;
  missing_parameters: string[];
  plausible_interpretations: string[];
  assumption_disclosure: string | null;
  recommended_action: "proceed" | "disclose_and_proceed" | "clarify" | "request_specification";
  recommended_clarification: string | null;
  explanation: string;
  /** False when the task is missing, or a critical gap is open. */
  may_proceed: boolean;
  /** What a wrong guess would cost: text, a change that can be undone, or one that cannot. */
  stakes: Stakes;
  findings: Finding[];
  score_steps: ScoreStep[];
  questions: Question[];
  risk: Risk;
  specification: Slot[];
  /** The request being specified: `input`, or the earlier request that `input` answers. */
  request: string;
  /** Null when the rules cannot read the text, and did not check it. */
  language: string | null;
  /** The id of the preset that the call matched. */
  preset: string | null;
}
