// A list that changes while somebody may be reaching for it. It keeps its height and each row
// keeps its place: one that goes leaves a gap, and no other takes that gap straight away.

import { find, html, setText } from "../lib/dom.js";
import { ngettext } from "../lib/i18n.js";

const GAP_MS = 1500;

/**
 * @typedef {object} Row
 * @property {string} id of its game
 * @property {string} title
 * @property {string} detail
 * @property {string} badge
 * @property {boolean} [urgent]
 */

/** @type {(item: HTMLElement, row: Row) => void} */
function drawRow(item, { id, title, detail, badge, urgent = false }) {
  if (!item.firstChild) {
    const words = html("span", {}, html("span", { class: "title" }), " ", html("small"));
    const link = html("a", { class: "button", href: `/g/${id}`, "data-game": id }, words, " ");
    item.appendChild(link).append(html("span", { class: "badge" }));
  }
  setText(find(".title", item), title);
  setText(find("small", item), detail);
  setText(find(".badge", item), badge);
  find(".badge", item).classList.toggle("primary", urgent);
}

/**
 * @param {HTMLElement} section a `.live-list`, with an empty `li` for each row it has room for
 * @returns {(rows: Row[] | null) => void} takes null while the rows are not known
 */
export function createLiveList(section) {
  const [list, more] = [find("ul", section), find(".more", section)];
  /** @param {Element} item */
  const slotIn = (item) => ({ item: /** @type {HTMLElement} */ (item), id: "", held: false });
  const slots = [...list.children].map(slotIn);
  /** @type {Row[] | null} */
  let rows = null;

  const unplaced = () => (rows ?? []).filter(({ id }) => !slots.some((slot) => slot.id === id));

  /** @param {typeof slots[number]} slot */
  function vacate(slot) {
    if (slot.item.contains(document.activeElement)) find("h2", section).focus();
    slot.item.replaceChildren();
    Object.assign(slot, { id: "", held: true });
    setTimeout(() => {
      slot.held = false;
      draw();
    }, GAP_MS);
  }

  function draw() {
    for (const slot of slots) {
      if (slot.id && !rows?.some(({ id }) => id === slot.id)) vacate(slot);
      if (!slot.id && !slot.held) slot.id = unplaced()[0]?.id ?? "";
      const row = rows?.find(({ id }) => id === slot.id);
      if (row) drawRow(slot.item, row);
      slot.item.setAttribute("aria-hidden", `${!row}`);
    }
    const rest = unplaced();
    const count = rest.length - slots.filter(({ id }) => !id).length;
    more.hidden = count <= 0;
    more.classList.toggle(
      "primary",
      rest.some(({ urgent }) => urgent),
    );
    setText(more, ngettext("Show %(count)s more", "Show %(count)s more", count));
    section.classList.toggle("empty", rows?.length === 0 && !slots.some(({ held }) => held));
  }

  function grow() {
    const first = slots.length;
    while (slots.length < (rows?.length ?? 0)) slots.push(slotIn(list.appendChild(html("li"))));
    draw();
    return slots[first]?.item;
  }

  more.addEventListener("click", () => grow()?.querySelector("a")?.focus());
  return (latest) => {
    rows = latest;
    draw();
  };
}
