// easy/1 fires at random, and never twice at one square.

import { pick } from "./choice.js";
import { unfiredSquares } from "./known.js";

/** @type {import("./roster.js").Shoot} */
export const shoot = (known, randomness) => pick(unfiredSquares(known), randomness);
