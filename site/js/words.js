/** Numbers and names as the page writes them. */

/** @type {Record<string, string>} */
const PARAMETERS = { target_task: "task", target_object: "object", output_format: "format" };

/** @param {number} score */
export function decimal(score) {
  return score.toFixed(2).replace("-", "−");
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function count(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {string} parameter */
export function plainName(parameter) {
  return Object.hasOwn(PARAMETERS, parameter)
    ? `${PARAMETERS[parameter]}`
    : parameter.replaceAll("_", " ");
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * Long text loses its middle, since its end, such as a plan's last step, may matter most.
 * @param {string} text
 */
export function shortened(text, most = 80) {
  const points = Array.from(text.slice(0, 2 * most + 1));
  if (points.length <= most) return text;
  const tail = Math.floor(most / 3);
  const end = Array.from(text.slice(-2 * tail - 2)).slice(-tail);
  return `${points.slice(0, most - tail - 1).join("")}…${end.join("")}`;
}
