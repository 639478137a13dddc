// The rules and the clock of the next game, which this device remembers.

import { find } from "../lib/dom.js";
import { recall, remember } from "../lib/preferences.js";
import { CLASSIC, RULESETS } from "../rules/rulesets.js";

/** @import { Rules } from "../rules/view.js" */

/** @type {Record<string, Partial<Rules>>} few, because strangers are paired only when theirs match */
const CLOCKS = {
  standard: {},
  own: { pace: "own" },
  fast: { placement_seconds: 30, turn_seconds: 15 },
  none: { placement_seconds: null, turn_seconds: null },
};

/** @returns {() => Partial<Rules>} what is chosen */
export function mountSettings() {
  const settings = find("#settings");
  /** @type {HTMLSelectElement} */
  const clock = find("#clock");
  /** @type {(filter: string) => HTMLInputElement} */
  const radio = (filter) => find(`#rulesets input${filter}`);
  const chosen = () => ({ ruleset: radio(":checked").value, clock: clock.value });

  function explain() {
    for (const [name, value] of Object.entries(chosen())) {
      for (const text of settings.querySelectorAll(`[data-${name}]`)) {
        text.toggleAttribute("hidden", text.getAttribute(`data-${name}`) !== value);
      }
    }
  }

  radio(`[value="${(RULESETS.get(recall("ruleset") ?? "") ?? CLASSIC).name}"]`).checked = true;
  clock.value = Object.keys(CLOCKS).find((key) => key === recall("clock")) ?? "standard";
  explain();
  settings.addEventListener("change", () => {
    for (const [name, value] of Object.entries(chosen())) remember(name, value);
    explain();
  });
  return () => ({ ruleset: chosen().ruleset, ...CLOCKS[clock.value] });
}
