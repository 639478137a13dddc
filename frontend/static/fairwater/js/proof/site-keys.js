import { api } from "../lib/api.js";

/**
 * The keys that this site says are its own, or null if it does not answer.
 * @returns {Promise<string[] | null>}
 */
export async function siteKeys() {
  try {
    const { results } = await api("GET", "keys/");
    return results.map((/** @type {{ key: string }} */ { key }) => key);
  } catch {
    return null;
  }
}
