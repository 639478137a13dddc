// The review between a game's result and its boards: progress, then the report.

import { find, html, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { who } from "../lib/words.js";
import { followReview } from "./report.js";
import { createShotCard } from "./shot.js";
import { createSummary } from "./summary.js";

/**
 * @import { Scene } from "../board/board.js"
 * @import { View } from "../rules/view.js"
 * @import { Report, Review } from "./report.js"
 *
 * @typedef {object} Replay
 * @property {(n: number) => void} showShot
 * @property {(scenes: Scene[]) => void} overlay for the board that each seat fires at
 */

const STATES = {
  absent: "",
  queued: gettext("Waiting for its turn…"),
  working: gettext("Working out where the ships could have been…"),
  done: gettext("The review is ready."),
  failed: gettext("The review could not be made. You can ask for it again."),
};

/**
 * @param {HTMLElement} element
 * @param {View} record a finished game in which a shot was fired
 * @param {Replay} replay
 */
export function mountReview(element, record, replay) {
  /** @type {ReturnType<typeof present> | undefined} */
  let report;
  let busy = false;

  const heading = html("h2", { tabindex: -1 }, gettext("Game review"));
  const close = html("button", { type: "button", class: "quiet" }, gettext("Close"));
  const retry = html("button", { type: "button", class: "primary" }, gettext("Try again"));
  const progress = html("progress", { "aria-label": gettext("Review made so far") });
  const status = html("p", { role: "status", class: "review-status muted" });
  const body = html("div", { class: "review-wait" }, retry, progress);
  const head = html("div", { class: "review-head" }, heading, close);
  element.replaceChildren(html("div", { class: "review card" }, head, status, body));

  /** @param {Pick<Review, "status" | "progress">} review */
  function show({ status: state, progress: share }) {
    busy = state === "queued" || state === "working";
    retry.hidden = busy;
    if (!busy && state !== "done" && document.activeElement === heading) retry.focus();
    progress.hidden = !busy;
    progress.value = share;
    setText(status, STATES[state]);
  }

  async function load() {
    show({ status: "queued", progress: 0 });
    try {
      const review = await followReview(`games/${record.id}/review/`, show);
      show(review);
      if (!review.report) return;
      report = present(review.report, record, replay);
      heading.after(report.switcher);
      body.replaceWith(...report.nodes);
      status.classList.add("visually-hidden");
      if (!element.hidden) report.start();
    } catch (error) {
      show({ status: "absent", progress: 0 });
      setText(status, /** @type {Error} */ (error).message);
    }
  }

  function open() {
    element.hidden = false;
    heading.focus();
    if (report) report.start();
    else if (!busy) load();
  }

  retry.addEventListener("click", open);
  close.addEventListener("click", () => {
    element.hidden = true;
    replay.showShot(record.shots.length);
    find("#open-review").focus();
  });
  return { open, shotShown: (/** @type {number} */ n) => report?.show(element.hidden ? 0 : n) };
}

/** @type {(report: Report, record: View) => string[]} */
const caveats = ({ shots }, { ending }) => [
  ...(shots.some(({ odds }) => odds === "sampled")
    ? [gettext("Some of these odds are estimated from a sample of the possible fleets.")]
    : []),
  ...(ending === "cheated" ? [gettext("The odds follow the answers, even the false ones.")] : []),
];

/**
 * @param {Report} report
 * @param {View} record
 * @param {Replay} replay
 */
function present(report, record, replay) {
  const card = createShotCard(report.shots, record, replay);
  /** @param {number} n */
  function visit(n) {
    replay.showShot(n);
    card.reveal();
  }
  const seats = record.you === 1 ? [1, 0] : [0, 1];
  const sides = seats.map((seat) => {
    const radio = html("input", { type: "radio", name: "review-side" });
    radio.addEventListener("change", () => choose(seat));
    return { seat, radio, ...createSummary(report, seat, visit) };
  });

  /** @param {number} chosen the seat whose summary is shown, with its costliest shot */
  function choose(chosen) {
    for (const { seat, radio, element } of sides) {
      radio.checked = seat === chosen;
      element.hidden = seat !== chosen;
    }
    const first = report.shots.find(({ seat }) => seat === chosen);
    replay.showShot(report.seats[chosen].costliest[0] ?? first?.n ?? 1);
  }

  const switcher = html(
    "div",
    { class: "segments", role: "radiogroup", "aria-label": gettext("Whose shots") },
    ...sides.map(({ seat, radio }) => html("label", {}, radio, who(record, seat))),
  );
  const method = html("a", { href: "/learn#review" }, gettext("How to read a review"));
  const footer = html("p", { class: "small" }, caveats(report, record).join(" "), " ", method);
  return {
    switcher,
    nodes: [...sides.map(({ element }) => element), footer],
    start: () => choose(seats.find((seat) => report.seats[seat].shots) ?? seats[0]),
    /** @param {number} n 0 for no shot */
    show(n) {
      for (const part of [card, ...sides]) part.show(n);
    },
  };
}
