// The review under a finished game: an offer, then progress, then the report.

import { html, setText } from "../dom.js";
import { who } from "../game/words.js";
import { gettext } from "../i18n.js";
import { parseSquare } from "../rules/board.js";
import { followReview } from "./report.js";
import { createShotCard } from "./shot.js";
import { createSummary } from "./summary.js";

/**
 * @import { View } from "../rules/view.js"
 * @import { Report, Review } from "./report.js"
 *
 * @typedef {object} Replay
 * @property {(n: number) => void} showShot
 * @property {(seat: number, chances: number[] | null, best: number | null) => void} paintHeat
 */

const OFFER = gettext(
  "Was it luck or skill? See the odds of every shot, the ones that cost most, and how long each fleet would last against the bots.",
);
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
  let shown = record.shots.length;
  /** @type {(n: number) => void} */
  let follow = () => {};
  /** @param {number} n */
  function shotShown(n) {
    shown = n;
    follow(n);
  }

  const heading = html("h2", { tabindex: -1 }, gettext("Game review"));
  const ask = html(
    "button",
    { type: "button", class: "primary", hidden: "" },
    gettext("Review this game"),
  );
  const progress = html("progress", { "aria-label": gettext("Review made so far"), hidden: "" });
  const status = html("p", { role: "status", class: "review-status muted" });
  const body = html("div", { class: "review-offer" }, html("p", {}, OFFER), ask, progress);
  element.replaceChildren(html("div", { class: "review card" }, heading, body, status));

  /** @param {Review} review */
  function show({ status: state, progress: share }) {
    const busy = state === "queued" || state === "working";
    if (busy && document.activeElement === ask) heading.focus({ preventScroll: true });
    ask.hidden = busy;
    if (!busy && state !== "done" && document.activeElement === heading) ask.focus();
    progress.hidden = !busy;
    progress.value = share;
    setText(status, STATES[state]);
  }

  /** @param {"GET" | "POST"} method */
  async function load(method) {
    try {
      const review = await followReview(method, record.id, show);
      show(review);
      if (!review.report || !body.isConnected) return;
      const { nodes, showShot } = present(review.report, record, replay);
      body.replaceWith(...nodes);
      status.classList.add("visually-hidden");
      follow = showShot;
      follow(shown);
    } catch (error) {
      show({ status: "absent", progress: 0, report: null });
      setText(status, /** @type {Error} */ (error).message);
    }
  }

  ask.addEventListener("click", () => {
    show({ status: "queued", progress: 0, report: null });
    load("POST");
  });
  load("GET");
  return { shotShown };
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
  const card = createShotCard(report.shots, record, replay.showShot);
  /** @param {number} n */
  function visit(n) {
    replay.showShot(n);
    card.element.scrollIntoView({ block: "nearest" });
  }
  const seats = record.you === 1 ? [1, 0] : [0, 1];
  const summaries = seats.map((seat) => createSummary(report, seat, who(record, seat), visit));
  const method = html("a", { href: "/learn#review" }, gettext("How to read a review"));

  /** @param {number} n */
  function showShot(n) {
    const shot = report.shots[n - 1];
    for (const seat of seats) {
      if (shot?.seat === seat && shot.odds !== "none")
        replay.paintHeat(seat, shot.heat, parseSquare(shot.best_square));
      else replay.paintHeat(seat, null, null);
    }
    for (const part of [card, ...summaries]) part.show(n);
  }
  const sides = html("div", { class: "review-sides" }, ...summaries.map((each) => each.element));
  const footer = html("p", { class: "small" }, caveats(report, record).join(" "), " ", method);
  return { nodes: [card.element, sides, footer], showShot };
}
