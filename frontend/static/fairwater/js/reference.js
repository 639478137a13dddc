// The API page: Swagger UI, from our own host, in the reader's colour scheme.

const dark = matchMedia("(prefers-color-scheme: dark)");
const followScheme = () => document.documentElement.classList.toggle("dark-mode", dark.matches);
dark.addEventListener("change", followScheme);
followScheme();

Reflect.get(window, "SwaggerUIBundle")({
  dom_id: "#reference",
  url: "/api/v1/schema/",
  deepLinking: true,
  validatorUrl: null, // it would send the document's address to a third party
  // A call is tried as a program would make it, never as the player signed in to this browser.
  requestInterceptor: (/** @type {object} */ request) => ({ ...request, credentials: "omit" }),
});
