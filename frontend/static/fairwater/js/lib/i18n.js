// Every sentence in a script goes through here. Parameters are named, as in "%(name)s won".
// In a language other than English, the server starts each script with its own translations:
// see frontend/script_translations.py.

/** @typedef {Record<string, string | number>} Parameters */

/** @type {{ translations?: Record<string, string | string[]>, pluralForm?: (n: number) => number }} */
const served = /** @type {object} */ (globalThis);

/** @type {(key: string, count?: number) => string | undefined} */
function translated(key, count = 1) {
  const found = served.translations?.[key];
  return Array.isArray(found) ? found[served.pluralForm?.(count) ?? 0] : found;
}

/** @type {(text: string, parameters?: Parameters) => string} */
export const fill = (text, parameters) =>
  parameters
    ? text.replace(/%\((\w+)\)s|%%/g, (_, name) => `${name ? parameters[name] : "%"}`)
    : text;

/** @type {(message: string, parameters?: Parameters) => string} */
export const gettext = (message, parameters) => fill(translated(message) || message, parameters);

/** @type {(context: string, message: string, parameters?: Parameters) => string} */
export const pgettext = (context, message, parameters) =>
  fill(translated(`${context}\x04${message}`) || message, parameters);

/**
 * The number is also the parameter `count`.
 * @type {(singular: string, plural: string, count: number, parameters?: Parameters) => string}
 */
export function ngettext(singular, plural, count, parameters) {
  const english = count === 1 ? singular : plural;
  return fill(translated(singular, count) || english, { count, ...parameters });
}

/** The page's language, for `Intl`. */
export const locale = () => globalThis.document?.documentElement.lang || "en-GB";
