// The REST API, called with the page's cookie.

import { gettext } from "./i18n.js";

const TIMEOUT_MS = 15_000;

/** The server refused, or could not be reached. The message is a sentence to show. */
export class ApiError extends Error {
  /** @param {{ code: string, detail: string, field?: string, reason?: string }} refusal */
  constructor({ code, detail, field, reason }) {
    super(detail);
    this.code = code;
    this.field = field;
    this.reason = reason; // why a sign-in has ended
  }
}

/** @param {string} name */
const cookie = (name) => document.cookie.match(`(?:^|; )${name}=([^;]*)`)?.[1];

/** Read for each call, because signing in replaces it. games/players/cookies.py names it. */
function csrfToken() {
  const port = location.port || (location.protocol === "https:" ? 443 : 80);
  return cookie(`csrftoken_${port}`) ?? cookie("csrftoken") ?? "";
}

/**
 * @param {"GET" | "POST" | "PATCH" | "DELETE"} method
 * @param {string} path under /api/v1/, such as "games/"
 * @param {object} [body]
 * @returns {Promise<any>} the reply's JSON
 */
export async function api(method, path, body) {
  let response;
  let reply;
  try {
    response = await fetch(`/api/v1/${path}`, {
      method,
      headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken() },
      body: method === "GET" ? null : JSON.stringify(body ?? {}),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    reply = response.status === 204 ? null : await response.json();
  } catch {
    const detail = gettext("The server cannot be reached. Check your connection and try again.");
    throw new ApiError({ code: "unavailable", detail });
  }
  if (!response.ok) throw new ApiError(reply);
  return reply;
}
