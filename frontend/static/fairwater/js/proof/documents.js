// Records from text or a file as people save them: one, a list, NDJSON, in any Unicode encoding.

import { Unreadable } from "./record.js";

const LONGEST = 2_000_000; // characters: a hundred times a record with its receipt
const DEEPEST = 100;

/** Bytes. More than this is a job for `fairwater verify`, which streams. */
const LARGEST_FILE = 20_000_000;

/** @param {Blob} file */
export async function readFile(file) {
  if (file.size > LARGEST_FILE) {
    throw new Unreadable("This file is over 20 MB. The fairwater verify command takes any size.");
  }
  const buffer = await file.arrayBuffer().catch(() => {
    throw new Unreadable("That file cannot be opened.");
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
 * Records one after another, in a JSON list, or in a page of the API's results.
 * @param {string} text
 * @returns {Generator<unknown>}
 */
export function* parseRecords(text) {
  const visible = /\S/g;
  for (let found = visible.exec(text); found; found = visible.exec(text)) {
    const start = found.index;
    /** @param {string} fault */
    const refusal = (fault) => {
      const line = text.slice(0, start).split(/\r\n?|\n/).length;
      return new Unreadable(`Not a game record: the text from line ${line} ${fault}.`);
    };
    const { document, length } = decode(text.slice(start, start + LONGEST + 1), refusal);
    const listed = document.results ?? document;
    yield* Array.isArray(listed) ? listed : [document];
    visible.lastIndex = start + length;
  }
}

/**
 * The object or list that `text` begins with. JSON.parse alone could not say where it ends, and
 * would quietly believe the second of two equal keys.
 * @param {string} text
 * @param {(fault: string) => Error} refusal
 */
function decode(text, refusal) {
  if (!"{[".includes(text[0])) throw refusal("is not JSON");
  /** @param {string} json */
  const parse = (json) => {
    try {
      return JSON.parse(json);
    } catch {
      throw refusal("is cut off, or is not JSON");
    }
  };
  /** @type {Set<string>[]} the keys of each container that is open */
  const open = [];
  for (const token of text.matchAll(/("[^"\\]*(?:\\.[^"\\]*)*"?)(\s*:)?|[[\]{}]/g)) {
    const [whole, string, colon] = token;
    if (colon) {
      const [key, keys] = [parse(string), open[open.length - 1]];
      if (keys.has(key)) throw refusal("has the same key twice");
      keys.add(key);
    } else if (whole === "{" || whole === "[") {
      if (open.push(new Set()) > DEEPEST) throw refusal("is nested too deeply");
    } else if (!string && open.pop() && !open.length) {
      const length = token.index + 1;
      return { document: parse(text.slice(0, length)), length };
    }
  }
  const tooLong = `is longer than ${LONGEST.toLocaleString("en")} characters`;
  throw refusal(text.length > LONGEST ? tooLong : "is cut off, or is not JSON");
}
