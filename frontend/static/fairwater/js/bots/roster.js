// Every bot version ever released, each the twin of its namesake in bots/.

import * as easy from "./easy.js";
import * as expert1 from "./expert/v1/shooting.js";
import * as expert2 from "./expert/v2/shooting.js";
import * as hard from "./hard.js";
import * as medium from "./medium.js";

/** @import { Observation } from "../rules/observation.js" */

/** @typedef {(known: Observation, randomness: string) => number} Shoot */

/** @type {Map<string, Shoot>} */
export const BOTS = new Map([
  ["easy/1", easy.shoot],
  ["medium/1", medium.shoot],
  ["hard/1", hard.shoot],
  ["expert/1", expert1.shoot],
  ["expert/2", expert2.shoot],
]);

/** The versions that read an observation's `memory`. */
export const REMEMBERING = new Set(["expert/2"]);
