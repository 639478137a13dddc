import { ApiError, api } from "./api.js";
import { gettext } from "./i18n.js";

/**
 * Become a guest if need be. Someone whose sign-in has ended is asked first.
 * @param {{ name?: string }} body
 * @param {boolean} expected whether the page has had a player, whose cookie may since have gone
 */
export async function ensurePlayer(body = {}, expected = false) {
  try {
    await api("POST", "session/", expected ? { ...body, new_guest: false } : body);
  } catch (error) {
    if (!(error instanceof ApiError && error.reason)) throw error;
    if (!confirm(`${error.message}\n\n${gettext("Go on as a new guest?")}`)) throw error;
    await api("POST", "session/", { ...body, new_guest: true });
  }
}
