// The shots so far, and all that follows from them. The twin of games/rules/battle.py.
// The page, the sealed fleet and the verifier all step through this, and keep only their policy.

import { SQUARES, squareName } from "./board.js";
import { shipSquares, tidyPosition } from "./fleet.js";
import { observe } from "./observation.js";
import { wonBy } from "./outcome.js";
import { shipsOf } from "./rulesets.js";

/** @import { Ruleset } from "./rulesets.js" */
/** @import { Answer, Fired, Fleet, Shot } from "./view.js" */

export class Battle {
  /** @param {{ ruleset: Ruleset, first: number | null, shots?: Shot[], unanswered?: Fired | null }} parts */
  constructor({ ruleset, first, shots = [], unanswered = null }) {
    this.ruleset = ruleset;
    this.first = first;
    this.shots = shots;
    this.unanswered = unanswered;
    Object.freeze(this);
  }

  /**
   * An answer takes the place of its `Fired`. Ask `fault` first if it may be illegal.
   * @param {Shot | Fired} event
   */
  after(event) {
    if (!("result" in event)) return new Battle({ ...this, unanswered: event });
    return new Battle({ ...this, shots: [...this.shots, event], unanswered: null });
  }

  /**
   * Why this cannot be the next shot, if it cannot.
   * @param {Fired} shot
   */
  fault({ n, seat, square }) {
    if (n !== this.shots.length + 1) return "misnumbered";
    if (seat !== this.shooter) return "out_of_turn";
    if (this.shotsBy(seat).some((shot) => shot.square === square)) return "repeated";
    return this.outcome ? "decided" : null;
  }

  /** The seat that fires the next shot, or has fired it and awaits the answer. */
  get shooter() {
    const last = this.shots.at(-1);
    if (!last) return this.first;
    return this.ruleset.againAfterHit && last.result !== "miss" ? last.seat : 1 - last.seat;
  }

  /** The seat that owes a shot or an answer. */
  get turn() {
    return this.unanswered ? 1 - this.unanswered.seat : this.shooter;
  }

  /** How the answered shots have decided the battle, if they have. */
  get outcome() {
    for (const seat of [0, 1]) {
      const shots = this.shotsBy(seat);
      const sunk = shots.filter(({ result }) => result === "sunk");
      if (sunk.length >= shipsOf(this.ruleset).length) return wonBy(seat, "sunk");
      if (shots.length >= SQUARES.length) return wonBy(seat, "cheated"); // no true fleet lasts
    }
    return null;
  }

  /** @param {number} seat */
  shotsBy(seat) {
    return this.shots.filter((shot) => shot.seat === seat);
  }

  /** @param {number} seat what it has learnt, from the answers alone */
  knownTo(seat) {
    return observe(this.shotsBy(seat), this.ruleset);
  }

  /**
   * What the other seat's fleet owes this seat's next shot.
   * @type {(fleet: Fleet, seat: number, square: string) => Answer}
   */
  trueAnswer(fleet, seat, square) {
    const struck = [...this.shotsBy(seat).map((shot) => shot.square), square];
    for (const ship of shipsOf(this.ruleset)) {
      const squares = (shipSquares(ship, fleet[ship], this.ruleset) ?? []).map(squareName);
      if (!squares.includes(square)) continue;
      if (!squares.every((each) => struck.includes(each))) return { result: "hit" };
      return { result: "sunk", ship, position: tidyPosition(ship, fleet[ship], this.ruleset) };
    }
    return { result: "miss" };
  }

  /**
   * The first shot at this seat that its fleet contradicts, and the answer that was owed.
   * @type {(seat: number, fleet: Fleet) => { shot: Shot, owed: Answer } | null}
   */
  firstLie(seat, fleet) {
    let before = new Battle({ ...this, shots: [] });
    for (const shot of this.shotsBy(1 - seat)) {
      const owed = before.trueAnswer(fleet, shot.seat, shot.square);
      const parts = /** @type {const} */ (["result", "ship", "position"]);
      if (parts.some((part) => owed[part] !== shot[part])) return { shot, owed };
      before = before.after(shot);
    }
    return null;
  }
}
