import { Battle } from "../../../frontend/static/fairwater/js/rules/battle.js";
import { RULESETS, shipsOf } from "../../../frontend/static/fairwater/js/rules/rulesets.js";
import {
  afterView,
  dueCommands,
  withShot,
} from "../../../frontend/static/fairwater/js/seat/outbox.js";
import { seal } from "../../../frontend/static/fairwater/js/seat/sealed-fleet.js";

export const FIVE = "A1H,J1V,C5H,E7V,I10H";
const LINES = { classic: FIVE, streak: FIVE, russian: "A1H,F1H,A3H,E3H,H3H,A5H,D5H,F5H,H5H,J10H" };
export const [SALT, TAB] = ["a1".repeat(32), 1];

export const fleetOf = (ruleset, line = LINES[ruleset.name]) =>
  Object.fromEntries(shipsOf(ruleset).map((ship, index) => [ship, line.split(",")[index]]));

/** A device in seat 0, and a host that shows it whatever a test likes. */
export function table({ rules = "classic", first = 1, line } = {}) {
  const ruleset = RULESETS.get(rules);
  const fleet = fleetOf(ruleset, line);
  const game = {
    ruleset,
    fleet,
    view: {
      version: 1,
      status: "playing",
      rules: { ruleset: rules },
      you: 0,
      seats: [{ commitment: "ours", sealed: true }, { commitment: "theirs" }],
      first,
      turn: first,
      shots: [],
    },
    /** What the device sends on seeing this change. */
    show(change, signedEnding) {
      game.view = { ...game.view, version: game.view.version + 1, ...change };
      game.saved = afterView(game.saved, game.view, { signedEnding, sent: game.sent });
      return dueCommands(game.saved, game.view, TAB, game.sent);
    },
    ask: (square, n = game.view.shots.length + 1) =>
      game.show({ turn: 0, awaiting: { what: "answer", n, square } }),
    add(seat, square, told) {
      const shots = [...game.view.shots, { n: game.view.shots.length + 1, seat, square, ...told }];
      return game.show({ shots, turn: new Battle({ ruleset, first, shots }).turn, awaiting: null });
    },
    incoming(square) {
      const [{ result, ship, position }] = game.ask(square);
      game.add(1, square, { result, ship, position });
      return { result, ship, position };
    },
    fire(square, told = { result: "miss" }) {
      game.saved = withShot(game.saved, game.view.shots.length + 1, square);
      game.add(0, square, told);
    },
    askForFleet: (signed) => game.show({ turn: 0, awaiting: { what: "reveal" } }, signed),
    violation: () => game.saved.sealed.violation,
    reveal: [{ type: "fleet", fleet, salt: SALT }],
  };
  const locked = { fleet, salt: SALT, commitment: "ours" };
  game.saved = { locked, sealed: seal(game.view, 0, fleet) };
  game.show({});
  return game;
}
