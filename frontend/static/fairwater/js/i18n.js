// Every sentence in a script goes through here. Django's JavaScript catalogue, where a page has
// loaded one, translates it. Parameters are named, as in "%(name)s won".

/** @typedef {Record<string, string | number>} Parameters */

/** @returns {any} */
const catalogue = () => Reflect.get(globalThis, "django");

/** @type {(text: string, parameters?: Parameters) => string} */
const fill = (text, parameters) =>
  parameters
    ? text.replace(/%\((\w+)\)s|%%/g, (_, name) => `${name ? parameters[name] : "%"}`)
    : text;

/** @type {(message: string, parameters?: Parameters) => string} */
export const gettext = (message, parameters) =>
  fill(catalogue()?.gettext(message) ?? message, parameters);

/** @type {(context: string, message: string, parameters?: Parameters) => string} */
export const pgettext = (context, message, parameters) =>
  fill(catalogue()?.pgettext(context, message) ?? message, parameters);

/**
 * The number is also the parameter `count`.
 * @type {(singular: string, plural: string, count: number, parameters?: Parameters) => string}
 */
export function ngettext(singular, plural, count, parameters) {
  const english = count === 1 ? singular : plural;
  return fill(catalogue()?.ngettext(singular, plural, count) ?? english, { count, ...parameters });
}

/** The page's language, for `Intl`. */
export const locale = () => globalThis.document?.documentElement.lang || "en-GB";
