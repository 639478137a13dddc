// Reads values from JSON that nobody vouches for, and says what is wrong with them.

import { fill, gettext } from "../lib/i18n.js";
import { tidy } from "../rules/board.js";
import { printable } from "./lines.js";

const LARGEST_NUMBER = 999_999_999;
const MAX_ITEMS = 10_000;
const TIME =
  /^(2\d{3}-\d\d-\d\d)T?((?:[01]\d|2[0-3]):\d\d:\d\d)(?:(\.\d{1,3})0*)?(Z|[+-](?:[01]\d|2[0-3]):?[0-5]\d)$/;

/** The input is not a finished record. */
export class Unreadable extends Error {}

/** The input is in a format, or under rules, that came after this verifier. */
export class UnknownFormat extends Error {}

/** A value at a path in the input. Text is returned without spaces, and in lower case. */
export class Field {
  /**
   * @param {any} value
   * @param {string} path
   */
  constructor(value, path) {
    this.value = value ?? null;
    this.path = path;
  }

  /** @returns {Field | null} this field, unless it is absent */
  get present() {
    return this.value === null ? null : this;
  }

  /** @param {string} key */
  at(key) {
    return new Field(this.members()[key], `${this.path}.${key}`);
  }

  /** @type {(condition: unknown, message: string, parameters?: Record<string, string | number>) => void} */
  require(condition, message, parameters = {}) {
    if (!condition) throw new Unreadable(fill(message, { path: this.path, ...parameters }));
  }

  /** @returns {Record<string, unknown>} */
  members() {
    const isObject = this.value && typeof this.value === "object" && !Array.isArray(this.value);
    this.require(isObject, gettext("Not a game record: %(path)s must be an object."));
    return this.value;
  }

  /** @returns {Field[]} */
  items(most = MAX_ITEMS) {
    const message = gettext("Not a game record: %(path)s must be a list no longer than %(most)s.");
    this.require(Array.isArray(this.value) && this.value.length <= most, message, { most });
    return Array.from(this.value, (item, index) => new Field(item, `${this.path}[${index}]`));
  }

  number(largest = LARGEST_NUMBER) {
    const whole = Number.isInteger(this.value) && this.value >= 0 && this.value <= largest;
    const text = gettext(
      "Not a game record: %(path)s must be a whole number from 0 to %(largest)s.",
    );
    this.require(whole, text, { largest });
    return Math.abs(this.value); // JSON has a negative zero
  }

  seat() {
    return this.number(1);
  }

  boolean() {
    const message = gettext("Not a game record: %(path)s must be true or false.");
    this.require(typeof this.value === "boolean", message);
    return Boolean(this.value);
  }

  gameId() {
    const message = gettext("Not a game record: %(path)s must be letters and digits.");
    return this.matching(/^[a-z0-9]{1,64}$/, message);
  }

  /** Never "-", which stands for null in a line. */
  word() {
    const message = gettext("Not a game record: %(path)s must be a short word.");
    return this.matching(/^(?!-$)[!-~]{1,64}$/, message);
  }

  digest() {
    const message = gettext("Not a game record: %(path)s must be 64 hex digits.");
    return this.matching(/^[0-9a-f]{64}$/, message);
  }

  square() {
    const message = gettext("Not a game record: %(path)s must be a square from A1 to J10.");
    return this.matching(/^[a-j](10|[1-9])$/, message).toUpperCase();
  }

  /** @type {<Choice extends string>(choices: readonly Choice[]) => Choice} */
  oneOf(choices) {
    const index = choices.indexOf(/** @type {any} */ (this.tidied));
    const message = gettext("Not a game record: %(path)s must be one of these: %(choices)s.");
    this.require(index >= 0, message, { choices: choices.join(", ") });
    return choices[index];
  }

  line() {
    const message = gettext("Not a game record: %(path)s must be text.");
    this.require(typeof this.value === "string", message);
    return printable(this.value);
  }

  /** @type {(pattern: RegExp, message: string) => string} */
  matching(pattern, message) {
    this.require(pattern.test(this.tidied), message);
    return this.tidied;
  }

  /** For what only a signature depends on. Anything odd is "?", which no site signs. */
  unjudged() {
    const { tidied } = this;
    return tidied.length > 1 && tidied.length <= 128 ? tidied : "?";
  }

  /** As the site spells it, since tools that load and save JSON often respell a time. */
  time() {
    const text = this.unjudged().toUpperCase();
    const [, day, clock, fraction = ".", offset] = TIME.exec(text) ?? [];
    // Date would take 30 February for a day in March.
    if (!day || !new Date(day).toJSON()?.startsWith(day)) return text;
    const zone = offset.replace(/:?(\d\d)$/, ":$1");
    return new Date(`${day}T${clock}${fraction.padEnd(4, "0")}${zone}`).toJSON() ?? text;
  }

  get tidied() {
    const { value } = this;
    return typeof value === "string" && /^[ -~\t]*$/.test(value) ? tidy(value).toLowerCase() : "";
  }
}
