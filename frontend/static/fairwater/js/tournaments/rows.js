// Lists that change twice a second, without taking a row from under the focus or a finger.

import { html } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";

/** @import { Entrant } from "./tournament.js" */

/**
 * @template {{ key: string }} Item
 * @param {Element} parent
 * @param {(item: Item) => [Element, (item: Item) => void]} create a row, and what keeps it current
 * @returns {(items: Item[]) => void}
 */
export function keyedRows(parent, create) {
  /** @type {Map<string, ReturnType<typeof create>>} */
  const rows = new Map();
  return (items) => {
    const [focused, keys] = [document.activeElement, new Set(items.map(({ key }) => key))];
    for (const [key, [element]] of rows) {
      if (keys.has(key)) continue;
      element.remove();
      rows.delete(key);
    }
    let place = parent.firstElementChild;
    for (const item of items) {
      const [element, update] = rows.get(item.key) ?? create(item);
      rows.set(item.key, [element, update]);
      update(item);
      if (element === place) place = element.nextElementSibling;
      else parent.insertBefore(element, place);
    }
    // Moving an element drops its focus.
    if (focused instanceof HTMLElement && focused !== document.activeElement) {
      focused.focus({ preventScroll: true });
    }
  };
}

/** @param {Entrant} entrant */
export function kindBadge({ player, bot }) {
  const kind = bot ? gettext("House bot") : player?.program && gettext("Program");
  return kind ? [" ", html("span", { class: "badge" }, kind)] : [];
}
