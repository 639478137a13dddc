// Forms and buttons that act through the API.

import { find, setText } from "./dom.js";
import { recall } from "./preferences.js";

/**
 * One at a time, so that a double click acts once. A failure is shown in `alert`.
 * @template {unknown[]} Arguments
 * @param {Element} alert
 * @param {(...given: Arguments) => Promise<unknown>} action
 * @returns {(...given: Arguments) => Promise<void>}
 */
export function guarded(alert, action) {
  let busy = false;
  return async (...given) => {
    if (busy) return;
    busy = true;
    setText(alert, "");
    try {
      await action(...given);
    } catch (error) {
      setText(alert, /** @type {Error} */ (error).message);
      alert.scrollIntoView({ block: "nearest" });
    }
    busy = false;
  };
}

/** @type {(form: Element, action: () => Promise<unknown>) => void} */
export function onSubmit(form, action) {
  const act = guarded(find('[role="alert"]', form), action);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    act();
  });
}

/**
 * Never settles, so a guarded action stays busy while the next page loads.
 * @param {string} path
 */
export function leaveFor(path) {
  // The Back button can restore this page as it was left, which is busy.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  location.assign(path);
  return new Promise(() => {});
}

/** @param {string} selector */
export const fieldValue = (selector) => /** @type {HTMLInputElement} */ (find(selector)).value;

/** Start rules_fields.html on the rule set that was last chosen on the front page. */
export function recallRuleset() {
  /** @type {HTMLSelectElement} */
  const select = find("#ruleset");
  const recalled = [...select.options].find(({ value }) => value === recall("ruleset"));
  if (recalled) recalled.selected = true;
}

const chosenPace = () => (document.querySelector("#pace") ? fieldValue("#pace") : "live");

/** Show the timers of the pace that is chosen in rules_fields.html. */
export function showPace() {
  for (const field of document.querySelectorAll("[data-pace]")) {
    field.toggleAttribute("hidden", field.getAttribute("data-pace") !== chosenPace());
  }
}

/**
 * What was chosen in rules_fields.html.
 * @returns {Partial<import("../rules/view.js").Rules>}
 */
export function chosenRules() {
  const ruleset = fieldValue("#ruleset");
  if (chosenPace() === "own") {
    return { ruleset, pace: "own", turn_seconds: Number(fieldValue("#run_seconds")) };
  }
  return {
    ruleset,
    placement_seconds: JSON.parse(fieldValue("#placement_seconds")),
    turn_seconds: JSON.parse(fieldValue("#turn_seconds")),
  };
}
