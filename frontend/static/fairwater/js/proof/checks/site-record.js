// A file tells its game as this site does. That needs no signature, so it works on plain HTTP.

import { gettext } from "../../lib/i18n.js";
import { fleetLines, line, publicLines, signedLines } from "../lines.js";
import { conflict, finding } from "../report.js";

/** @import { View } from "../lines.js" */
/** @import { GameRecord } from "../record.js" */

/** @type {(record: GameRecord, own: View) => import("../report.js").Finding} */
export function checkSiteRecord(record, own) {
  const told = record.signature ? signedLines : linesOfAnyRelease;
  if (told(record).join("\n") === told(own).join("\n")) {
    return finding("site", "holds", gettext("This site's own record tells the game the same way."));
  }
  const text =
    own.status === "finished"
      ? gettext("This site's own record tells the game differently.")
      : gettext("On this site the game is not finished.");
  return conflict(finding("site", "fails", text), own.restored);
}

/**
 * Release 1.0 signed nothing, and its records say less.
 * @param {View} view
 */
const linesOfAnyRelease = (view) => [
  ...publicLines(view),
  ...fleetLines(view),
  line("sealed", view.seats[0].sealed, view.seats[1].sealed),
];
