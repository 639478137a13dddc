// The API page: Swagger UI, from our own host, in the reader's colour scheme.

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
    if (specSelectors.loadingStatus() !== "success") return null;
    const parts = PARTS.map((name) => React.createElement(getComponent(name, true)));
    return React.createElement("div", { className: "swagger-ui" }, ...parts);
  }
  return { components: { Parts } };
}

const swaggerUi = Reflect.get(window, "SwaggerUIBundle");
swaggerUi({
  dom_id: "#reference",
  url: "/api/v1/schema/",
  plugins: [partsOnly],
  layout: "Parts",
  // A call is tried as a program would make it, never as the player signed in to this browser.
  requestInterceptor: (/** @type {object} */ request) => ({ ...request, credentials: "omit" }),
});
