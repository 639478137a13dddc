// The REST API, called with the page's cookie.

const PATIENCE_MS = 15_000;

/** The server refused, or could not be reached. The message is a sentence to show. */
export class ApiError extends Error {
  /** @param {{ code: string, detail: string, field?: string }} refusal */
  constructor({ code, detail, field }) {
    super(detail);
    this.code = code;
    this.field = field;
  }
}

// Read for each call, because signing in replaces it.
const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";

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
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    reply = response.status === 204 ? null : await response.json();
  } catch {
    const detail = "The server cannot be reached. Check your connection and try again.";
    throw new ApiError({ code: "unavailable", detail });
  }
  if (!response.ok) throw new ApiError(reply);
  return reply;
}
