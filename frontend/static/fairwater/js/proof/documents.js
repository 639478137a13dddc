// Records in text or a file as people keep them. The twin of games/proof/documents.py.

import { fill, gettext } from "../lib/i18n.js";
import { Unreadable } from "./fields.js";

const LONGEST = 2_000_000; // characters: fifty times a record with its receipt
const LARGEST = 20_000_000; // more is a job for `fairwater verify`, which streams
const DEEPEST = 100;

const FENCED = /((?<=^|\n)[ \t\ufeff]*(`{3,9}|~{3,9})[ \t]*\w*)(.*?)(?:\2[ \t]*(?=\n|$)|$)/gs;
const LIST_START = /^(\[|\{.*?"(results|games)"\s*:\s*\[)/s;
const UNFINISHED = ["waiting", "placing", "playing"];

const cutOff = () =>
  gettext("Not a game record: the text from line %(line)s is cut off, or is not JSON.");
const tooLong = () =>
  gettext("Not a game record: the text from line %(line)s is longer than 2,000,000 characters.");
const tooLarge = () =>
  new Unreadable(gettext("This is over 20 MB. The fairwater verify command takes any size."));

/** @param {Blob} file */
export async function readFile(file) {
  if (file.size > LARGEST) throw tooLarge();
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Unreadable(gettext("That file cannot be opened."));
  });
  // As Python's json has it: UTF-16 begins with a BOM, or with ASCII and so with a zero byte.
  const [first, second] = new Uint8Array(bytes);
  const littleEndian = first === 0xff || second === 0 ? "utf-16le" : "utf-8";
  return new TextDecoder(first === 0xfe || first === 0 ? "utf-16be" : littleEndian).decode(bytes);
}

/**
 * Records one after another or in a list, which may be inside an object or a Markdown fence.
 * @param {string} whole
 * @returns {Generator<unknown>}
 */
export function* parseRecords(whole) {
  if (whole.length > LARGEST) throw tooLarge();
  if (whole.slice(0, 2).includes("\0")) {
    throw new Unreadable(gettext("This is not text in UTF-8 or UTF-16."));
  }
  const text = unfenced(whole.replace(/\r\n?/g, "\n"));
  const outline = withoutStrings(text);
  const visible = /[^ \t\n\xa0\ufeff]/g; // files that were joined together keep their BOMs
  for (let found = visible.exec(text); found; found = visible.exec(text)) {
    const start = found.index;
    /** @param {string} message */
    const refusal = (message) =>
      new Unreadable(fill(message, { line: text.slice(0, start).split("\n").length }));
    if (!"{[".includes(found[0]))
      throw refusal(gettext("Not a game record: the text from line %(line)s is not JSON."));
    const end = endOfValue(outline, start);
    if (!end)
      throw refusal(
        gettext("Not a game record: the text from line %(line)s is nested too deeply."),
      );
    const json = text.slice(start, end);
    const isLong = json.length > LONGEST;
    if (isLong && !LIST_START.test(json.slice(0, LONGEST))) throw refusal(tooLong());
    let document;
    try {
      document = JSON.parse(json);
    } catch {
      throw refusal(cutOff());
    }
    // JSON.parse quietly drops the first of two equal keys, and so its colon.
    if (colons(withoutStrings(JSON.stringify(document))) < colons(outline.slice(start, end)))
      throw refusal(
        gettext("Not a game record: the text from line %(line)s has the same key twice."),
      );
    for (const record of recordsIn(document)) {
      if (isLong && JSON.stringify(record).length > LONGEST) throw refusal(tooLong());
      yield record;
    }
    visible.lastIndex = end;
  }
}

/** @type {(document: any) => unknown[]} */
function recordsIn(document) {
  if (Array.isArray(document)) return document;
  const { results, games } = document;
  if (Array.isArray(results)) return results;
  // A player's own data also has the games that they are still playing.
  if (Array.isArray(games)) return games.filter((game) => !UNFINISHED.includes(game?.status));
  return [document];
}

/**
 * The JSON in a Markdown text's fences, still on the same lines.
 * @param {string} text
 */
function unfenced(text) {
  if (text.slice(0, LONGEST).search(FENCED) < 0) return text;
  let [kept, end] = ["", 0];
  for (const { 1: opening, 3: body, index } of text.matchAll(FENCED)) {
    if (!/^\s*[[{]/.test(body)) continue;
    kept += text.slice(end, index).replace(/[^\n]+/g, "") + body;
    end = index + opening.length + body.length;
  }
  return kept || text;
}

/** @type {(json: string) => string} The same length, with every string blanked out. */
const withoutStrings = (json) =>
  json.replace(/\\./g, "  ").replace(/"[^"]*"?/g, (string) => " ".repeat(string.length));

/** @param {string} outline */
const colons = (outline) => outline.length - outline.replaceAll(":", "").length;

/** @type {(outline: string, start: number) => number} 0 if it is nested too deeply */
function endOfValue(outline, start) {
  let depth = 0;
  for (const { 0: bracket, index } of outline.slice(start).matchAll(/[[\]{}]/g)) {
    depth += "{[".includes(bracket) ? 1 : -1;
    if (depth > DEEPEST) return 0;
    if (!depth) return start + index + 1;
  }
  return outline.length;
}
