// easy/1 fires at random, and never twice at one square.

import { candidates, pick } from "./choice.js";

/** @type {import("./roster.js").Shoot} */
export const shoot = (known, randomness) => pick(candidates(known), randomness);
