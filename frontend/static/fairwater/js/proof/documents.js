// Records in text or a file as people keep them: one, a list, NDJSON, in any Unicode encoding.

import { gettext } from "../lib/i18n.js";
import { Unreadable } from "./fields.js";

const LONGEST = 2_000_000; // characters: fifty times a record with its receipt
const DEEPEST = 100;
/** Bytes. More than this is a job for `fairwater verify`, which streams. */
const LARGEST_FILE = 20_000_000;

const FENCED = /((?<=^|\n)[ \t]*(`{3,9}|~{3,9})[ \t]*\w*)(.*?)(?:\2[ \t]*(?=\n|$)|$)/gs;
const LONG_LIST = /^(\[|\{.*?"(results|games)"\s*:\s*\[)/s;
const UNFINISHED = ["waiting", "placing", "playing"];

/** @satisfies {Record<string, (where: { line: number }) => string>} */
const FAULTS = {
  notJson: (where) => gettext("Not a game record: the text from line %(line)s is not JSON.", where),
  cutOff: (where) =>
    gettext("Not a game record: the text from line %(line)s is cut off, or is not JSON.", where),
  tooDeep: (where) =>
    gettext("Not a game record: the text from line %(line)s is nested too deeply.", where),
  keyTwice: (where) =>
    gettext("Not a game record: the text from line %(line)s has the same key twice.", where),
  tooLong: (where) =>
    gettext(
      "Not a game record: the text from line %(line)s is longer than 2,000,000 characters.",
      where,
    ),
};

/** @param {Blob} file */
export async function readFile(file) {
  if (file.size > LARGEST_FILE) {
    throw new Unreadable(
      gettext("This file is over 20 MB. The fairwater verify command takes any size."),
    );
  }
  const buffer = await file.arrayBuffer().catch(() => {
    throw new Unreadable(gettext("That file cannot be opened."));
  });
  const bytes = new Uint8Array(buffer);
  const [first, second] = bytes;
  // A record begins with ASCII, so without a BOM a zero byte gives UTF-16 away.
  const littleEndian = first === 0xff || second === 0;
  const bigEndian = first === 0xfe || first === 0;
  const encoding = littleEndian ? "utf-16le" : bigEndian ? "utf-16be" : "utf-8";
  return new TextDecoder(encoding).decode(bytes);
}

/**
 * Records one after another or in a list, which may be inside an object or a Markdown fence.
 * @param {string} whole
 * @returns {Generator<unknown>}
 */
export function* parseRecords(whole) {
  const text = unfenced(whole.replace(/\r\n?/g, "\n"));
  const visible = /\S/g;
  for (let found = visible.exec(text); found; found = visible.exec(text)) {
    const start = found.index;
    /** @param {keyof typeof FAULTS} fault */
    const refusal = (fault) =>
      new Unreadable(FAULTS[fault]({ line: text.slice(0, start).split("\n").length }));
    const { document, length } = decode(text.slice(start), refusal);
    yield* recordsIn(document);
    visible.lastIndex = start + length;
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
  let [kept, end] = ["", 0];
  for (const { 1: opening, 3: body, index } of text.matchAll(FENCED)) {
    if (!/^\s*[[{]/.test(body)) continue;
    kept += text.slice(end, index).replace(/[^\n]+/g, "") + body;
    end = index + opening.length + body.length;
  }
  return kept || text;
}

/**
 * The object or list that `rest` begins with. JSON.parse alone could not say where it ends, and
 * would quietly believe the second of two equal keys.
 * @param {string} rest
 * @param {(fault: keyof typeof FAULTS) => Error} refusal
 */
function decode(rest, refusal) {
  if (!"{[".includes(rest[0])) throw refusal("notJson");
  /** @param {string} json */
  const parse = (json) => {
    try {
      return JSON.parse(json);
    } catch {
      throw refusal("cutOff");
    }
  };
  const head = rest.slice(0, LONGEST + 1);
  let length = lengthOfValue(head, parse, refusal);
  if (!length && head.length > LONGEST) {
    if (!LONG_LIST.test(head)) throw refusal("tooLong");
    length = lengthOfValue(rest, parse, refusal);
  }
  if (!length) throw refusal("cutOff");
  return { document: parse(rest.slice(0, length)), length };
}

/**
 * @param {string} text
 * @param {(json: string) => any} parse
 * @param {(fault: keyof typeof FAULTS) => Error} refusal
 * @returns {number} 0 if it does not end
 */
function lengthOfValue(text, parse, refusal) {
  /** @type {Set<string>[]} the keys of each container that is open */
  const open = [];
  for (const token of text.matchAll(/("[^"\\]*(?:\\.[^"\\]*)*"?)(\s*:)?|[[\]{}]/g)) {
    const [whole, string, colon] = token;
    if (colon) {
      const [key, keys] = [parse(string), open[open.length - 1]];
      if (keys.has(key)) throw refusal("keyTwice");
      keys.add(key);
    } else if (whole === "{" || whole === "[") {
      if (open.push(new Set()) > DEEPEST) throw refusal("tooDeep");
    } else if (!string && open.pop() && !open.length) {
      return token.index + 1;
    }
  }
  return 0;
}
