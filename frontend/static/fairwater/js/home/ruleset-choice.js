// The choice of rules, which is remembered, and all on the page that follows it.

import { find } from "../lib/dom.js";
import { recall, remember } from "../lib/preferences.js";
import { CLASSIC, RULESETS } from "../rules/rulesets.js";

/** @import { Ruleset } from "../rules/rulesets.js" */

/**
 * @param {(ruleset: Ruleset) => void} onChange
 * @returns {() => Ruleset} the rule set that is chosen
 */
export function mountRulesetChoice(onChange) {
  const group = find("#rulesets");
  let chosen = CLASSIC;

  /** @param {string | null} name */
  function choose(name) {
    chosen = RULESETS.get(name ?? "") ?? CLASSIC;
    /** @type {HTMLInputElement} */ (find(`[value="${chosen.name}"]`, group)).checked = true;
    for (const element of document.querySelectorAll("[data-ruleset]")) {
      element.toggleAttribute("hidden", element.getAttribute("data-ruleset") !== chosen.name);
    }
    onChange(chosen);
  }

  group.addEventListener("change", ({ target }) => {
    choose(/** @type {HTMLInputElement} */ (target).value);
    remember("ruleset", chosen.name);
  });
  choose(recall("ruleset"));
  return () => chosen;
}
