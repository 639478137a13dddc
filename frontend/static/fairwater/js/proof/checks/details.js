// The names and the like are as the site gave them with this record.

import { gettext } from "../../lib/i18n.js";
import { boundLines, detailLines } from "../details.js";
import { finding } from "../report.js";
import { isValid } from "../signing.js";

/** @import { View } from "../lines.js" */
/** @import { GameRecord } from "../record.js" */
/** @import { Finding } from "../report.js" */

/**
 * With no finding, nothing vouches for the details.
 * @param {GameRecord} record
 * @param {View} view the record as it was written
 * @param {View | null} own the site's own, if it tells the same game
 * @returns {Promise<Finding | null>}
 */
export async function checkDetails({ id, signature, details_signature: second }, view, own) {
  if (!(signature && second)) return null;
  const lines = boundLines(view, signature.value);
  const valid = second.key === signature.key && (await isValid(second, id, lines, "details"));
  if (valid === null) return own && compare(view, second.value, own);
  const text = gettext("The same key signed the names, the ratings and the other details.");
  return valid ? finding("details", "holds", text) : changed();
}

const changed = () =>
  finding(
    "details",
    "fails",
    gettext("The names, the ratings or other details are not those that were signed."),
  );

/**
 * For a browser that cannot check signatures.
 * @type {(view: View, signature: string, own: View) => Finding}
 */
function compare(view, signature, own) {
  if (detailLines(view).join("\n") === detailLines(own).join("\n")) {
    const text = gettext("The names, the ratings and the other details are this site's own.");
    return finding("details", "holds", text);
  }
  if (signature === own.details_signature?.value) return changed();
  const text = gettext(
    "The names or other details are not those that this site has now. A player may have been renamed, or the file edited.",
  );
  return finding("details", "partial", text);
}
