// Squares are the integers 0 (A1) to 99 (J10), row by row, as on the server.

export const SIZE = 10;
export const COLUMNS = "ABCDEFGHIJ";
export const SQUARES = Array.from({ length: SIZE * SIZE }, (_, square) => square);

/** @param {number} square */
export const squareName = (square) => `${COLUMNS[square % SIZE]}${Math.floor(square / SIZE) + 1}`;

/**
 * Notation as people type it (" b 7 "), in the form that is stored and hashed.
 * @param {string} text
 */
export const tidy = (text) => text.replace(/\s/g, "").toUpperCase();

const squareByName = new Map(SQUARES.map((square) => [squareName(square), square]));

/**
 * @param {string} text
 * @returns {number | null}
 */
export const parseSquare = (text) => squareByName.get(tidy(text)) ?? null;
