// The site signed the record, and has signed nothing else that contradicts it.

import { gettext } from "../../lib/i18n.js";
import { line, signedLines } from "../lines.js";
import { finding } from "../report.js";
import { isValid } from "../signing.js";
import { firstConflict } from "../statements.js";

/** @import { Receipt } from "../receipt.js" */
/** @import { GameRecord } from "../record.js" */
/** @import { Finding } from "../report.js" */
/** @import { Conflict } from "../statements.js" */
/** @typedef {string[] | null} Keys the site's, if the reader has them */

/**
 * @param {GameRecord} record
 * @param {Keys} keys
 * @param {boolean} optional whether the record can pass without a trusted signature
 * @returns {Promise<Finding[]>}
 */
export async function checkSignature(record, keys, optional) {
  const { signature } = record;
  const unproved = optional ? "partial" : "unknown";
  if (!signature) {
    if (keys) return [finding("signature", "fails", gettext("The record is not signed."))];
    const text = gettext("The record is not signed, so anybody could have written it.");
    return optional ? [] : [finding("signature", "unknown", text)];
  }
  const [{ key }, valid] = [signature, await isValid(signature, record.id, signedLines(record))];
  if (valid === false) {
    const text = gettext(
      "The signature is wrong: key %(key)s did not sign the record as it stands.",
      { key },
    );
    return [finding("signature", "fails", text)];
  }
  if (keys && !keys.includes(key)) {
    const text = gettext(
      "The record is signed by key %(key)s, which is not one of the site's keys.",
      { key },
    );
    return [finding("signature", "fails", text)];
  }
  if (valid === null) {
    const text = gettext(
      "The signature by key %(key)s was not checked. That needs HTTPS and a recent browser, or the command fairwater verify.",
      { key },
    );
    return [finding("signature", unproved, text)];
  }
  if (!keys) {
    const text = gettext(
      "The record is signed by key %(key)s, which was not checked against a site. Anybody can make a key.",
      { key },
    );
    return [finding("signature", unproved, text)];
  }
  const text = gettext("The record is signed by key %(key)s, which is one of the site's keys.", {
    key,
  });
  return [finding("signature", "holds", text)];
}

/** @type {(record: GameRecord, receipt: Receipt, keys: Keys) => Promise<Finding[]>} */
export async function checkStatements(record, { signed: kept }, keys) {
  if (!kept.length) return [];
  const { signature, id } = record;
  // Anybody can make a key and contradict themselves with it, so only the site's keys count.
  const counted = keys ?? [(signature ?? kept[0]).key];
  const all = signature ? [...kept, { ...signature, lines: signedLines(record) }] : kept;
  const valid = await Promise.all(all.map((each) => isValid(each, id, each.lines)));
  if (valid.includes(null)) return []; // this browser cannot tell, as the other check has said
  const conflict = firstConflict(
    all.filter(({ key }, index) => valid[index] && counted.includes(key)),
  );
  if (conflict)
    return [finding("statements", "fails", describe(conflict), shotIn(conflict.subject))];
  if (kept.some((_, index) => !valid[index])) {
    const text = gettext(
      "A signature in the receipt is wrong, so that part is only its holder's word.",
    );
    return [finding("statements", "doubtful", text)];
  }
  const key = kept.find((each) => !counted.includes(each.key))?.key;
  if (key) {
    const text = gettext(
      "Part of the receipt is signed by key %(key)s, which is not known to be the site's, so that part is only its holder's word.",
      { key },
    );
    return [finding("statements", "partial", text)];
  }
  return [
    finding(
      "statements",
      "holds",
      gettext("The signed statements in the receipt have no conflict."),
    ),
  ];
}

/** @param {string} subject */
export function shotIn(subject) {
  const found = /^(?:shot|aim|time) ([0-9]{1,3})$/.exec(subject);
  return found && Number(found[1]);
}

/** @param {Conflict} conflict */
function describe({ subject, values: [one, other], keys: [key, other_key] }) {
  const who =
    key === other_key
      ? gettext("Key %(key)s signed two statements that conflict.", { key })
      : gettext("Keys %(key)s and %(other_key)s signed two statements that conflict.", {
          key,
          other_key,
        });
  const lines = { line: line(subject, one), other_line: line(subject, other) };
  const what =
    other === null
      ? gettext('One says "%(line)s", and the other ends the game without it.', lines)
      : gettext('One says "%(line)s", and the other says "%(other_line)s".', lines);
  return `${who} ${what}`;
}
