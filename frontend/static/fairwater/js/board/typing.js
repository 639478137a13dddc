// Columns are Latin letters, but not every keyboard types them.

// Each column's Cyrillic lookalikes and soundalikes.
const CYRILLIC = {
  A: "А",
  B: "ВБ",
  C: "СЦ",
  D: "Д",
  E: "ЕЭ",
  F: "Ф",
  G: "Г",
  H: "НХ",
  I: "ИІ",
  J: "ЙЈЖ",
};

const LATIN = new Map(
  Object.entries(CYRILLIC).flatMap(([latin, letters]) => [...letters].map((one) => [one, latin])),
);

/**
 * Text from an on-screen keyboard, with Cyrillic letters read as the columns they resemble.
 * @param {string} text
 */
export const latinText = (text) =>
  [...text].map((letter) => LATIN.get(letter.toUpperCase()) ?? letter).join("");

/**
 * The key that was meant. A keyboard for another script has Latin letters printed on it too.
 * @param {{ key: string, code: string }} event
 */
export function latinKey({ key, code }) {
  if (!/^\p{L}$/u.test(key) || /\p{Script=Latin}/u.test(key)) return key;
  return code.match(/^Key([A-JR])$/)?.[1] ?? latinText(key);
}

/**
 * Letters turn Latin as they are typed, so the player sees which column was understood.
 * @type {(field: HTMLInputElement, onChange: () => void) => void}
 */
export function typeSquaresIn(field, onChange) {
  field.addEventListener("keydown", (event) => {
    const key = latinKey(event);
    if (key === event.key || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    field.setRangeText(key, field.selectionStart ?? 0, field.selectionEnd ?? 0, "end");
    onChange();
  });
  field.addEventListener("input", () => {
    if (field.value !== latinText(field.value)) field.value = latinText(field.value);
    onChange();
  });
}
