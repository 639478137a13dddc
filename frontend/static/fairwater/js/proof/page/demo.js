// A fleet sealed by its hash, and a ship to move so as to break the seal.

import { createBoard } from "../../board/board.js";
import { find, html } from "../../dom.js";
import { squareName } from "../../rules/board.js";
import { fleetText, newSalt } from "../../rules/commitments.js";
import { fits } from "../../rules/fleet.js";
import { sha256 } from "../../rules/sha256.js";
import { seal } from "../verdict.js";

const SEALED = {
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
  const lineWith = (destroyer) => fleetText("example", 0, { ...SEALED, destroyer }, salt);
  const commitment = sha256(lineWith(SEALED.destroyer));
  const button = find("button", demo);
  const board = createBoard(find("#demo-board"), {
    label: "Example fleet. Pick a square to move the destroyer there.",
    onPick(square) {
      const positions = ["H", "V"].map((heading) => squareName(square) + heading);
      const free = positions.find((destroyer) => fits({ ...SEALED, destroyer }));
      if (free) move(free);
    },
  });

  /** @param {string} destroyer */
  function move(destroyer) {
    const line = lineWith(destroyer);
    const hash = sha256(line);
    const moved = destroyer !== SEALED.destroyer;
    const changed = [...hash].filter((digit, index) => digit !== commitment[index]).length;
    const [before, after] = line.split(`,${destroyer} `);
    const outcome = moved
      ? `Caught. One ship moved, and ${changed} of the hash's 64 digits changed.`
      : "The two match, so no ship has moved.";
    board.draw({ fleet: { ...SEALED, destroyer }, selected: "destroyer" });
    find("#demo-line").replaceChildren(`${before},`, html("mark", {}, destroyer), ` ${after}`);
    find("#demo-hash").textContent = hash;
    find("#demo-hash").classList.toggle("bad", moved);
    find("#demo-outcome").replaceChildren(
      seal(moved ? "fails" : "holds"),
      html("span", {}, outcome),
    );
    button.textContent = moved ? "Put it back" : "Move the destroyer";
    button.onclick = () => move(moved ? SEALED.destroyer : NUDGED);
  }

  find("#demo-commitment").textContent = commitment;
  move(SEALED.destroyer);
}
