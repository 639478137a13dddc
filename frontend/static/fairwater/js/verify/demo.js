// A fleet with its commitment, and a ship to move so that the two no longer match.

import { createBoard } from "../board/board.js";
import { find, html } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { statusIcon } from "../proof/icons.js";
import { squareName } from "../rules/board.js";
import { fleetText, newSalt } from "../rules/commitments.js";
import { fits } from "../rules/fleet.js";
import { CLASSIC } from "../rules/rulesets.js";
import { sha256 } from "../rules/sha256.js";

const COMMITTED = {
  carrier: "B2H",
  battleship: "I3V",
  cruiser: "B6V",
  submarine: "F9H",
  destroyer: "E5H",
};
const NUDGED = "F5H";

/** @param {HTMLElement} demo */
export function mountDemo(demo) {
  const salt = newSalt();
  /** @param {string} destroyer */
  const lineWith = (destroyer) =>
    fleetText("example", 0, { ...COMMITTED, destroyer }, salt, CLASSIC);
  const commitment = sha256(lineWith(COMMITTED.destroyer));
  const button = find("button", demo);
  const board = createBoard(find("#demo-board"), {
    label: gettext("Example fleet. Pick a square to move the destroyer there."),
    onPick(square) {
      const positions = ["H", "V"].map((heading) => squareName(square) + heading);
      const free = positions.find((destroyer) => fits({ ...COMMITTED, destroyer }, CLASSIC));
      if (free) move(free);
    },
  });

  /** @param {string} destroyer */
  function move(destroyer) {
    const line = lineWith(destroyer);
    const hash = sha256(line);
    const moved = destroyer !== COMMITTED.destroyer;
    const changed = [...hash].filter((digit, index) => digit !== commitment[index]).length;
    const [before, after] = line.split(`,${destroyer} `);
    const outcome = moved
      ? gettext("Caught. One ship moved, and %(changed)s of the hash's 64 digits changed.", {
          changed,
        })
      : gettext("The two match, so no ship has moved.");
    board.draw({ fleet: { ...COMMITTED, destroyer }, selected: "destroyer", ruleset: CLASSIC });
    find("#demo-line").replaceChildren(`${before},`, html("mark", {}, destroyer), ` ${after}`);
    find("#demo-hash").textContent = hash;
    find("#demo-hash").classList.toggle("bad", moved);
    find("#demo-outcome").replaceChildren(
      statusIcon(moved ? "fails" : "holds"),
      html("span", {}, outcome),
    );
    button.textContent = moved ? gettext("Put it back") : gettext("Move the destroyer");
    button.onclick = () => move(moved ? COMMITTED.destroyer : NUDGED);
  }

  find("#demo-commitment").textContent = commitment;
  move(COMMITTED.destroyer);
}
