// What a finished game adds to the page: figures, the replay, the verdict, the review and sharing.

import { announce } from "../../lib/announce.js";
import { find, html, setText } from "../../lib/dom.js";
import { gettext, locale } from "../../lib/i18n.js";
import { who } from "../../lib/words.js";
import { gameId } from "../../seat/address.js";
import { tally } from "../battle/tally.js";
import { mountReplay } from "./replay.js";
import { mountSharing } from "./sharing.js";

/** @import { Scene } from "../../board/board.js" */
/** @import { View } from "../../rules/view.js" */

/** @param {number} share */
const percent = (share) => share.toLocaleString(locale(), { style: "percent" });

/** @type {() => [string, (side: ReturnType<typeof tally>) => string | number][]} */
const figures = () => [
  [gettext("Shots"), ({ shots }) => shots.length],
  [gettext("Hits"), ({ hits }) => hits],
  [gettext("Accuracy"), ({ shots, hits }) => (shots.length ? percent(hits / shots.length) : "–")],
  [gettext("Most hits in a row"), ({ longestStreak }) => longestStreak],
  [gettext("Ships sunk"), ({ sunk }) => sunk.length],
];

/** @param {View} record */
function showFigures(record) {
  const seats = record.you === 1 ? [1, 0] : [0, 1];
  const names = seats.map((seat) => {
    const { player } = record.seats[seat];
    const name = who(record, seat);
    const label = player?.name ? html("a", { href: `/players/${player.id}` }, name) : name;
    return html("th", { scope: "col", class: "number" }, label);
  });
  const rows = figures().map(([name, figure]) => {
    const values = seats.map((seat) => `${figure(tally(record.shots, seat))}`);
    const cells = values.map((value) => html("td", { class: "number" }, value));
    return html("tr", {}, html("th", { scope: "row" }, name), ...cells);
  });
  find("#figures thead tr").append(...names);
  find("#figures tbody").append(...rows);
  find("#figures").hidden = !record.shots.length;
}

/** @param {View} record */
async function loadVerdict(record) {
  const { showVerdict } = await import("../../proof/verdict.js");
  await showVerdict(find("#verdict"), record, gameId);
  announce(find("#verdict h3").textContent ?? "");
}

/**
 * @param {View} record
 * @param {() => void} onChange
 * @returns {{ shots: number, overlays: Scene[] }} what the boards should show, kept up to date
 */
export function mountPostGame(record, onChange) {
  const moment = { shots: record.shots.length, overlays: [{}, {}] };
  /** @type {ReturnType<typeof import("../../review/panel.js").mountReview> | undefined} */
  let review;
  const showShot = mountReplay(record, (n) => {
    moment.shots = n;
    review?.shotShown(n);
    onChange();
  });

  async function openReview() {
    const { mountReview } = await import("../../review/panel.js");
    /** @param {Scene[]} scenes */
    const overlay = (scenes) => Object.assign(moment, { overlays: scenes });
    review ??= mountReview(find("#review"), record, { showShot, overlay });
    review.open();
  }

  showFigures(record);
  if (record.shots.length) mountSharing();
  if (record.seats.some((seat) => seat.commitment)) {
    find("#fairness").hidden = find("#post-game").hidden = false;
    loadVerdict(record).catch(() =>
      setText(
        find("#verdict"),
        gettext("The check could not be loaded. Reload the page to try again."),
      ),
    );
  }
  if (record.you !== null && record.seats[1].memory && record.shots.length) {
    // The page is whole without it.
    import("../../memory/panel.js").then(
      ({ showMemory }) => showMemory(find("#expected"), record),
      () => {},
    );
  }
  find("#open-review").hidden = !record.shots.length;
  find("#open-review").addEventListener("click", () =>
    openReview().catch(() => {
      const textContent = gettext("The review could not be loaded. Reload the page to try again.");
      Object.assign(find("#review"), { textContent, hidden: false });
    }),
  );
  return moment;
}
