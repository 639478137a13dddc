// Reads values from JSON that nobody vouches for, and says what is wrong with them.

import { gettext } from "../lib/i18n.js";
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

  /** @returns {Record<string, unknown>} */
  members() {
    const { value, path } = this;
    if (value && typeof value === "object" && !Array.isArray(value)) return value;
    throw new Unreadable(gettext("Not a game record: %(path)s must be an object.", { path }));
  }

  /** @returns {Field[]} */
  items(most = MAX_ITEMS) {
    const { value, path } = this;
    if (Array.isArray(value) && value.length <= most) {
      return Array.from(value, (item, index) => new Field(item, `${path}[${index}]`));
    }
    throw new Unreadable(
      gettext("Not a game record: %(path)s must be a list no longer than %(most)s.", {
        path,
        most,
      }),
    );
  }

  /** @returns {number} */
  number(largest = LARGEST_NUMBER) {
    const { value, path } = this;
    // JSON has a negative zero.
    if (Number.isInteger(value) && value >= 0 && value <= largest) return Math.abs(value);
    throw new Unreadable(
      gettext("Not a game record: %(path)s must be a whole number from 0 to %(largest)s.", {
        path,
        largest,
      }),
    );
  }

  seat() {
    return this.number(1);
  }

  /** @returns {boolean} */
  boolean() {
    const { value, path } = this;
    if (typeof value === "boolean") return value;
    throw new Unreadable(gettext("Not a game record: %(path)s must be true or false.", { path }));
  }

  gameId() {
    const { path, tidied } = this;
    if (/^[a-z0-9]{1,64}$/.test(tidied)) return tidied;
    throw new Unreadable(
      gettext("Not a game record: %(path)s must be letters and digits.", { path }),
    );
  }

  /** Never "-", which stands for null in a line. */
  word() {
    const { path, tidied } = this;
    if (/^(?!-$)[!-~]{1,64}$/.test(tidied)) return tidied;
    throw new Unreadable(gettext("Not a game record: %(path)s must be a short word.", { path }));
  }

  digest() {
    const { path, tidied } = this;
    if (/^[0-9a-f]{64}$/.test(tidied)) return tidied;
    throw new Unreadable(gettext("Not a game record: %(path)s must be 64 hex digits.", { path }));
  }

  square() {
    const { path, tidied } = this;
    if (/^[a-j](10|[1-9])$/.test(tidied)) return tidied.toUpperCase();
    throw new Unreadable(
      gettext("Not a game record: %(path)s must be a square from A1 to J10.", { path }),
    );
  }

  /**
   * @template {string} Choice
   * @param {readonly Choice[]} choices
   */
  oneOf(choices) {
    const { path, tidied } = this;
    const choice = choices.find((each) => each === tidied);
    if (choice) return choice;
    const about = { path, choices: choices.join(", ") };
    throw new Unreadable(
      gettext("Not a game record: %(path)s must be one of these: %(choices)s.", about),
    );
  }

  line() {
    const { value, path } = this;
    if (typeof value === "string") return printable(value);
    throw new Unreadable(gettext("Not a game record: %(path)s must be text.", { path }));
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
