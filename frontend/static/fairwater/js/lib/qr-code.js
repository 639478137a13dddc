// A QR code (ISO/IEC 18004) drawn on the device, so that the host need not see the link. It has
// only what a link needs: bytes, error correction level L, versions 1 to 13, and mask 0.

import { svg } from "./dom.js";

// By version, from 1.
const BLOCKS = [1, 1, 1, 1, 1, 2, 2, 2, 2, 4, 4, 4, 4];
const CHECK_BYTES_PER_BLOCK = [7, 10, 15, 20, 26, 18, 20, 24, 30, 18, 20, 24, 26];
const DATA_BYTES = [19, 34, 55, 80, 108, 136, 156, 194, 232, 274, 324, 370, 428];
const FORMAT_BITS = "111011111000100"; // level L and mask 0, with their check bits
const MARGIN = 4;

/** @param {number} length */
const range = (length) => Array.from({ length }, (_, index) => index);

/** @type {(value: number, width: number) => string} */
const bits = (value, width) => value.toString(2).padStart(width, "0");

/**
 * Multiplication in the field of 256 elements.
 * @type {(a: number, b: number) => number}
 */
const times = (a, b) => b && (b & 1 ? a : 0) ^ times((a << 1) ^ (a & 0x80 ? 0x11d : 0), b >> 1);

/**
 * Reed-Solomon: the remainder after dividing by (x - 1)(x - 2)(x - 4)…
 * @type {(data: number[], count: number) => number[]}
 */
function checkBytes(data, count) {
  let divisor = [1];
  for (let root = 1; divisor.length <= count; root = times(root, 2)) {
    const before = divisor;
    divisor = [...before, 0].map((term, index) => term ^ times(before[index - 1] ?? 0, root));
  }
  return data.reduce(
    (rest, byte) => rest.map((_, i) => (rest[i + 1] ?? 0) ^ times(divisor[i + 1], byte ^ rest[0])),
    Array(count).fill(0),
  );
}

/** @type {(length: number, version: number) => string} */
const header = (length, version) => `0100${bits(length, version < 10 ? 8 : 16)}`;

/**
 * The text with its header, padding and check bytes, in the order they are drawn.
 * @type {(text: number[], version: number) => string}
 */
function messageBits(text, version) {
  const [size, count] = [DATA_BYTES[version - 1], BLOCKS[version - 1]];
  const stream = `${header(text.length, version)}${text.map((byte) => bits(byte, 8)).join("")}0000`;
  const data = (stream.match(/.{8}/g) ?? []).map((byte) => Number.parseInt(byte, 2));
  data.push(...range(size - data.length).map((index) => (index % 2 ? 0x11 : 0xec)));
  // The last blocks take a byte more where the data does not divide evenly.
  const blocks = range(count).map((index) => data.splice(0, Math.floor((size + index) / count)));
  const checks = blocks.map((block) => checkBytes(block, CHECK_BYTES_PER_BLOCK[version - 1]));
  /** @param {number[][]} rows */
  const interleaved = (rows) =>
    range(rows[count - 1].length).flatMap((index) => rows.flatMap((row) => row[index] ?? []));
  return [...interleaved(blocks), ...interleaved(checks)].map((byte) => bits(byte, 8)).join("");
}

/**
 * Everything that is not the message. The rest is left null.
 * @param {number} version
 */
function patterns(version) {
  const size = 17 + 4 * version;
  /** @type {(boolean | null)[][]} */
  const grid = range(size).map(() => Array(size).fill(null));
  /** @type {(row: number, column: number, dark: number[]) => void} */
  function rings(row, column, dark) {
    for (const y of range(size)) {
      for (const x of range(size)) {
        const ring = Math.max(Math.abs(y - row), Math.abs(x - column));
        if (ring < dark.length) grid[y][x] = Boolean(dark[ring]);
      }
    }
  }

  const finder = [1, 1, 0, 1, 0];
  rings(3, 3, finder);
  rings(3, size - 4, finder);
  rings(size - 4, 3, finder);
  const centres = version < 7 ? [6, size - 7] : [6, (size - 1) / 2, size - 7];
  for (const row of version > 1 ? centres : []) {
    for (const column of centres) if (grid[row][column] === null) rings(row, column, [1, 0, 1]);
  }
  for (const index of range(size)) {
    grid[6][index] ??= index % 2 === 0;
    grid[index][6] ??= index % 2 === 0;
  }

  const along = [0, 1, 2, 3, 4, 5, 7, 8];
  for (const [index, bit] of [...FORMAT_BITS].entries()) {
    grid[index < 7 ? size - 1 - index : along[14 - index]][8] = bit === "1";
    grid[8][index < 7 ? along[index] : size - 15 + index] = bit === "1";
  }
  grid[size - 8][8] = true;

  if (version >= 7) {
    const check = range(12).reduce((rest) => (rest << 1) ^ (rest & 0x800 ? 0x1f25 : 0), version);
    for (const index of range(18)) {
      const [near, far] = [Math.floor(index / 3), size - 11 + (index % 3)];
      grid[near][far] = grid[far][near] = Boolean((((version << 12) | check) >> index) & 1);
    }
  }
  return grid;
}

/**
 * @param {string} text at most 425 bytes
 * @returns {boolean[][]} rows, true where dark
 */
export function qrModules(text) {
  const bytes = [...new TextEncoder().encode(text)];
  const version =
    1 + DATA_BYTES.findIndex((size, i) => bytes.length + (header(0, i + 1).length + 4) / 8 <= size);
  if (!version) throw new RangeError("The text is too long for a QR code.");
  const [grid, message] = [patterns(version), messageBits(bytes, version)];
  // The message winds up and down from the right, two columns at a time, past the timing column.
  let next = 0;
  for (let pair = 0, right = grid.length - 1; right > 0; pair++, right -= right === 8 ? 3 : 2) {
    for (const step of range(grid.length)) {
      const row = pair % 2 ? step : grid.length - 1 - step;
      for (const column of [right, right - 1]) {
        grid[row][column] ??= (message[next++] === "1") !== ((row + column) % 2 === 0);
      }
    }
  }
  return /** @type {boolean[][]} */ (grid);
}

/** @type {(text: string, label: string) => SVGElement} */
export function qrImage(text, label) {
  const rows = qrModules(text);
  const size = rows.length + 2 * MARGIN;
  const squares = rows.flatMap((row, y) =>
    row.flatMap((dark, x) => (dark ? `M${x + MARGIN} ${y + MARGIN}h1v1h-1z` : [])),
  );
  return svg(
    "svg",
    { viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": label },
    svg("rect", { width: size, height: size, fill: "#fff" }),
    svg("path", { d: squares.join(""), fill: "#11283d", "shape-rendering": "crispEdges" }),
  );
}
