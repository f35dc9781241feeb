/** The view of a tool call: its fields, the gate's decision, and the source of each argument. */

import { assign, find, h, icon, quote, redraw } from "../dom.js";
import { ACTIONS } from "../gate/drawing.js";
import { isCustomised } from "../lab/outcome.js";
import { answering } from "../views/answering.js";
import { onTyping } from "../views/instruction.js";
import { atStake, noVerdict, STORED } from "../views/verdict.js";
import { isWorking, watch } from "../views/watch.js";
import { count, shortened } from "../words.js";
import { markTurns, objectionOf, tieOf, token } from "./ties.js";

/**
 * @import { CallDecision } from "../../sdk/index.js"
 * @import { Lab } from "../lab/lab.js"
 */

const MOST_ROWS = 60;
const HEADLINES = { hold: "Hold the call", ask: "Ask first", proceed: "Make the call" };
const STILL_STOPPED =
  "Your answer is in the conversation now. Edit the call to follow it, or the agent asks again";
const TROUBLES = {
  missing: "The call lacks a value that its tool needs.",
  unsourced: "The call has a value that nobody gave.",
  replaced: "The call has a value that the user has since changed.",
  refused: "The user has not agreed to this step.",
  unapproved: "The call needs a yes that it does not have.",
  wrong_target: "The call may be aimed at the wrong record.",
  dropped_limit: "The call leaves out a limit that the user set.",
  malformed: "The call’s arguments cannot be read.",
  unknown_tool: "The call names a tool that the schemas do not have.",
};
const SOURCES = {
  user: "The user said",
  proposal: "The user agreed to",
  tool: "A tool returned",
  system: "The system prompt has",
  default: "A default",
  derived: "Follows from",
  composed: "The model’s own writing",
  none: "No source",
};

/** @param {Lab} lab */
export function mountCall(lab) {
  mountFields(lab);
  const body = find("#call-body");
  const turns = find("#turns");
  /** The question on show, and the request as the visitor's last answer left it. */
  let [asked, answered] = ["", {}];
  // As in an app, an answer joins the conversation, where it can be the source of a mended call.
  const ask = answering(find("#call-reply"), (_, answer) => {
    const round = [
      { role: "assistant", content: asked },
      { role: "user", content: answer },
    ];
    lab.edit({ context: [...lab.inputs.context, ...round] }, false, { own: lab.desk.own });
    answered = lab.desk.request;
  });

  const decided = () => (lab.outcome.status === "checked" ? lab.outcome.decision : undefined);
  // Rows come and go as the conversation is edited or unfolded.
  const mark = () => markTurns(turns, decided());
  new MutationObserver(mark).observe(turns, { childList: true });

  watch(
    lab,
    () => lab.inputs.call && (lab.outcome.status === "pending" ? lab.engine.status : lab.outcome),
    (shown) => {
      const decision = decided();
      const action = decision && (decision.would_have ?? decision.action);
      assign(find("#call-state"), { "data-action": action });
      body.ariaBusy = `${Boolean(shown) && isWorking(lab)}`;
      mark();
      if (!shown || isWorking(lab)) return;
      drawHead(lab, decision);
      redraw(find("#call-arguments"), decision && rows(decision));
      redraw(find("#call-stakes"), atStake(decision?.stakes));
      redraw(find("#call-feedback"), decision?.feedback);
      find("#call-to-model").hidden = !decision?.feedback;
      find("#call-reply").hidden = !decision;
      if (!decision) return;
      asked = decision.questions[0]?.text ?? "";
      const again = asked && answered === lab.desk.request;
      ask({ ...replyTo(decision), ...(again && { lead: STILL_STOPPED }) });
    },
  );
}

/** @param {Lab} lab */
function mountFields(lab) {
  for (const name of /** @type {const} */ (["proposed", "tools", "today"])) {
    const field = /** @type {HTMLInputElement | HTMLTextAreaElement} */ (find(`#call-${name}`));
    onTyping(field, (composing) => {
      const { call } = lab.inputs;
      if (call) lab.edit({ call: { ...call, [name]: field.value } }, composing);
    });
    watch(
      lab,
      () => lab.inputs.call?.[name] ?? "",
      (text) => field.value === text || Object.assign(field, { value: text }),
    );
  }
}

/**
 * @param {Lab} lab
 * @param {CallDecision | undefined} decision
 */
function drawHead(lab, decision) {
  const { tone, symbol, label, explanation } = decision ? verdictOf(decision) : noVerdict(lab);
  assign(find("#call-verdict"), { "data-tone": tone, "data-empty": !decision });
  assign(find("#call-state use", SVGElement), { href: `#icon-${symbol}` });
  redraw(find("#call-label"), label);
  redraw(
    find("#call-glance"),
    h("span", { class: "badge", "data-tone": tone }, icon(symbol), label),
  );
  redraw(find("#call-name"), decision && `${shortened(decision.tool, 40)}(…)`);
  redraw(find("#call-explanation"), explanation);
  const { outcome, inputs } = lab;
  const stored = outcome.status === "checked" && outcome.source === "build" && isCustomised(inputs);
  redraw(find("#call-note"), stored && STORED);
  redraw(find("#call-announcement"), `${label}. ${decision?.questions[0]?.text ?? explanation}`);
}

/** @param {CallDecision} decision In observe mode, it is what the gate would have done. */
function verdictOf({ action, would_have: wouldHave, gaps: [gap], explanation }) {
  const { tone } = ACTIONS[wouldHave ?? action];
  const label = HEADLINES[wouldHave ?? action];
  return { tone, symbol: tone, label, explanation: gap ? TROUBLES[gap.kind] : explanation };
}

/**
 * @param {CallDecision} decision
 * @returns {import("../views/answering.js").Reply}
 */
function replyTo({ questions: [question], gaps, action, explanation, tool }) {
  if (question) return { ...question, lead: "The agent asks", words: question.text };
  const lead = action === "hold" ? "The agent holds the call" : "The agent goes ahead";
  return { lead, words: gaps.length ? explanation : ["It calls ", h("bdi", {}, tool), "."] };
}

/** @param {CallDecision} decision A row for each argument, then one for each gap of no argument. */
function rows(decision) {
  const gaps = decision.gaps.map((gap, index) => ({ ...gap, ...objectionOf(index) }));
  const paths = decision.arguments.map(({ path }) => path);
  const traced = decision.arguments.map((argument, index) => {
    const { path, value, source, text, turn } = argument;
    const own = gaps.filter((gap) => gap.path === path);
    const tie = source === "none" ? { ...tieOf(index), hue: null } : tieOf(index);
    const origin = text
      ? [SOURCES[source], " ", words(text, turn)]
      : source === "derived"
        ? "Follows from other values"
        : SOURCES[source];
    return {
      open: own.length > 0 || source === "none",
      row: row(
        [tie, ...own],
        { "data-source": source, "data-open": own.length > 0 || source === "none" },
        h(
          "code",
          {},
          h("bdi", {}, path),
          " = ",
          h("bdi", {}, shortened(JSON.stringify(value), 60)),
        ),
        h("span", { class: "origin" }, origin),
        own.map(objection),
      ),
    };
  });
  const others = gaps
    .filter((gap) => !paths.includes(`${gap.path}`))
    .map((gap) => row([gap], { "data-open": true }, objection(gap)));
  const kept = traced.filter(({ open }, index) => open || index < MOST_ROWS);
  const more = traced.length - kept.length;
  return [
    kept.map((entry) => entry.row),
    others,
    more > 0 && h("li", { class: "hint" }, `And ${count(more, "more argument")}, with a source.`),
  ];
}

/**
 * @param {{picks: string, label: string, hue: number | null}[]} ties The first is the row's own.
 * @param {import("../dom.js").Attributes} attributes
 * @param {...import("../dom.js").Child} children
 */
function row(ties, attributes, ...children) {
  const picks = ties.map((tie) => tie.picks).join(" ");
  const pointing = { tabindex: 0, "data-picks": picks, "data-lit-by": picks };
  return h(
    "li",
    { class: "argument", ...pointing, ...attributes },
    ties[0] && token(ties[0]),
    h("div", {}, ...children),
  );
}

/** @param {CallDecision["gaps"][number]} gap */
function objection({ kind, message, text, turn }) {
  const evidence = text && !message.includes(text) && [" ", words(text, turn)];
  return h("p", { class: "objection", "data-gap": kind }, h("bdi", {}, message), evidence);
}

/**
 * @param {string} text
 * @param {number | null} turn
 */
function words(text, turn) {
  const place = turn !== null && h("span", { class: "visually-hidden" }, ` in turn ${turn + 1}`);
  return h("span", {}, quote(shortened(text, 48)), place);
}
