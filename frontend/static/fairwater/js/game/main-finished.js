// The page of a finished game, which needs no lobby and no placement.

import { startPage } from "./page.js";

startPage({ timed: [], other: [] });
