// The API page: Swagger UI, from our own host, in the reader's colour scheme.

import { find } from "./lib/dom.js";

const PARTS = ["SvgAssets", "InfoContainer", "AuthorizeBtnContainer", "operations", "Models"];

const dark = matchMedia("(prefers-color-scheme: dark)");
const followScheme = () => document.documentElement.classList.toggle("dark-mode", dark.matches);
dark.addEventListener("change", followScheme);
followScheme();

/**
 * Swagger UI's own layout is a whole page, with a second <main>. This is only its parts.
 * @param {any} system
 */
function partsOnly({ React }) {
  /** @param {any} props */
  function Parts({ getComponent, specSelectors }) {
    if (!specSelectors.specJson().size) return null;
    const parts = PARTS.map((name) => React.createElement(getComponent(name, true)));
    return React.createElement("div", { className: "swagger-ui" }, ...parts);
  }
  return { components: { Parts } };
}

// A name can be taken by an account, so each visit's samples get names of their own.
const suffix = Math.floor(Math.random() * 1e6);

/** @type {(key: string, sample: any) => unknown} */
function withOwnNames(key, sample) {
  for (const field of key === "value" ? ["name", "username"] : []) {
    if (typeof sample?.[field] === "string") sample[field] += ` ${suffix}`;
  }
  return sample;
}

const reply = await fetch("/api/v1/schema/");
const spec = JSON.parse(await reply.text(), withOwnNames);
const [sampleCode] = spec.components.schemas.RecoveryCode.properties.recovery_code.examples;
let recoveryCode = sampleCode;
let recoveryBody = "";

/**
 * A call is tried as a program would make it, never as the player signed in to this browser.
 * The exception is the call whose purpose is a cookie.
 * @param {any} request
 */
function prepareRequest(request) {
  if (request.url.endsWith("/session/")) {
    const csrfToken = find("#reference").dataset.csrfToken;
    const headers = { "Content-Type": "application/json", "X-CSRFToken": csrfToken };
    return { ...request, headers, credentials: "same-origin" };
  }
  if (request.url.endsWith("/recover/")) recoveryBody = request.body;
  return { ...request, body: request.body?.replace(sampleCode, recoveryCode), credentials: "omit" };
}

/** A recovery revokes the token that this page holds. */
async function signInAgain() {
  const { username, new_password } = JSON.parse(recoveryBody);
  const body = JSON.stringify({ username, password: new_password });
  const made = await fetch("/api/v1/tokens/", { method: "POST", body, credentials: "omit" });
  return made.json();
}

/**
 * Later samples need what earlier ones were given.
 * @param {any} response
 */
async function keepSecrets(response) {
  const recovered = response.ok && response.url.endsWith("/recover/");
  const token = (recovered ? await signInAgain() : response.body)?.token;
  if (token) ui.preauthorizeApiKey("token", token);
  recoveryCode = response.body?.recovery_code ?? recoveryCode;
  return response;
}

const ui = Reflect.get(
  window,
  "SwaggerUIBundle",
)({
  dom_id: "#reference",
  spec,
  plugins: [partsOnly],
  layout: "Parts",
  requestInterceptor: prepareRequest,
  responseInterceptor: keepSecrets,
});
