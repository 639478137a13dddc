// The visitor's run at one date's fleet. Each call is repeated until the site answers it.

import { ApiError, api } from "../lib/api.js";
import { localDate } from "../lib/daily.js";
import { gettext } from "../lib/i18n.js";
import { ensurePlayer } from "../lib/player.js";
import { keepReceipt } from "./receipt.js";

/**
 * @import { Fleet, Shot } from "../rules/view.js"
 * @import { Receipt } from "./receipt.js"
 *
 * @typedef {object} Day as `GET daily/DATE/` gives it
 * @property {string} date
 * @property {string} commitment
 * @property {Shot[]} shots
 * @property {boolean} finished
 * @property {Fleet | null} fleet
 * @property {string | null} salt
 * @property {Record<string, number> | null} par
 * @property {Record<string, number> | null} scores
 * @property {boolean} in_scores
 * @property {number} streak
 * @property {boolean} practice
 *
 * @typedef {object} State
 * @property {string} date
 * @property {Day | null} day null until the site has answered
 * @property {Receipt | null} receipt
 * @property {string | null} pending the square of a shot that has no answer yet
 * @property {string} trouble
 */

const LONGEST_PAUSE_MS = 8000;

/** @param {number} failures */
const pause = (failures) =>
  new Promise((resolve) => {
    setTimeout(resolve, Math.min(250 * 2 ** failures, LONGEST_PAUSE_MS));
    addEventListener("online", resolve, { once: true });
  });

/** @type {(date: string, onChange: (state: State) => void) => { state: State, refresh(): void, fire(square: string): void }} */
export function createRun(date, onChange) {
  /** @type {State} */
  const state = { date, day: null, receipt: null, pending: null, trouble: "" };
  // One call at a time, so that an old answer never replaces a newer one.
  let calls = Promise.resolve();

  /** @param {Partial<State>} changes */
  const update = (changes) => onChange(Object.assign(state, changes));

  /** @type {(call: () => Promise<Day>) => Promise<Partial<State>>} */
  async function untilAnswered(call) {
    for (let failures = 1; ; failures++) {
      try {
        const day = await call();
        return { day, receipt: keepReceipt(date, day, state.receipt), trouble: "" };
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        if (error.code !== "unavailable") return { trouble: error.message };
      }
      update({ trouble: gettext("No connection. Trying again…") });
      await pause(failures);
    }
  }

  const read = () => api("GET", `daily/${date}/`);

  /** @type {(square: string, practice: boolean) => Promise<Day>} */
  async function send(square, practice) {
    if (!state.day?.shots.length) await ensurePlayer();
    try {
      return await api("POST", `daily/${date}/shots/`, { square, practice });
    } catch (error) {
      const code = error instanceof ApiError && error.code;
      if (code === "wrong_status") return read(); // it was finished somewhere else
      if (code !== "unauthenticated") throw error;
      await ensurePlayer({}, true); // which says why, and offers to start afresh
      return read();
    }
  }

  return {
    state,
    refresh() {
      calls = calls.then(() => untilAnswered(read)).then(update);
    },
    fire(square) {
      const practice = date < localDate();
      update({ pending: square });
      calls = calls
        .then(() => untilAnswered(() => send(square, practice)))
        .then((changes) => update({ ...changes, pending: null }));
    },
  };
}
