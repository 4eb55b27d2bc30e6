// The recogniser's own error rate, beside the sample that measures it.
import { html, isolated, note, refill } from "../../report/assets/dom.js";
import { interval, percent } from "../../report/assets/format.js";
import { run } from "./engine.js";
import { problem, warningList } from "./questions.js";
import { scoreJob } from "./result.js";
import { guarded } from "./screens.js";
import { work } from "./work.js";
/** @import {Outcome} from "../messages.js" */

/** @param {any} system as `score` gives it */
function meter({ name, own_script: own }) {
  if (!own) {
    return note(isolated(name), " has your transcript's script, so its WER needs no such check.");
  }
  /** @type {(look: string, ends: number[]) => HTMLElement} */
  const span = (look, [low, high]) =>
    html("i", {
      class: look,
      style: `left: ${100 * Math.min(low, 1)}%; right: ${100 - 100 * Math.min(high, 1)}%`,
    });
  const [hasRange, isMeasured] = [own.low !== null, own.rate !== null];
  const doubt = own.ci95 && ` (95% interval ${interval(own.ci95)})`;
  return html(
    "div",
    { class: "share" },
    html(
      "p",
      {},
      html("b", {}, isolated(name)),
      ": ",
      isMeasured ? html("b", { class: "figure" }, `${percent(own.rate)}%`) : "not measured yet",
      isMeasured && doubt,
    ),
    html(
      "div",
      { class: "meter" },
      hasRange && span("range", [own.low, own.high]),
      isMeasured && span("measured", own.ci95 ?? [own.rate, own.rate]),
    ),
    html(
      "div",
      { class: "caption scale" },
      html("span", {}, "0"),
      hasRange &&
        html("span", {}, `estimated without a check: ${percent(own.low)} to ${percent(own.high)}`),
      html("span", {}, "100%"),
    ),
    own.caveat && note(own.caveat),
  );
}

/** @param {Outcome} outcome of `score` */
function metersOf({ refusal, result, warnings }) {
  return refusal
    ? [problem(refusal)]
    : [
        ...result.systems.map(meter),
        ...warningList(warnings.filter((one) => one.startsWith("checked.csv"))),
      ];
}

/**
 * The panel that measures again after each row. While it does, further rows wait for one more run.
 * @param {Outcome} scored the latest of `score`
 */
export function measuringPanel(scored) {
  const meters = html("div", { class: "stack", "aria-live": "polite" }, ...metersOf(scored));
  let waiting = 0;
  const measure = async () => {
    for (let seen = 0; seen < waiting;) {
      seen = waiting;
      refill(meters, metersOf(await run("Measuring", scoreJob())));
    }
  };
  const update = () => {
    work.scored = null;
    if (!waiting++) {
      guarded(meters, () => measure().finally(() => (waiting = 0)));
    }
  };
  const about = note(
    "What each would score if your whole transcript were in its own script. More segments narrow the interval.",
  );
  return { parts: [html("h3", {}, "The recogniser's own error rate"), about, meters], update };
}
