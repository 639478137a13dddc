// The form that challenges a player. The server keeps only one of two equal challenges.

import { api } from "../lib/api.js";
import { find } from "../lib/dom.js";
import {
  chosenRules,
  fieldValue,
  leaveFor,
  onSubmit,
  recallRuleset,
  showPace,
} from "../lib/forms.js";
import { gettext } from "../lib/i18n.js";
import { createGame, introduce } from "../seat/start.js";

const form = find("#create");
if (!new URLSearchParams(location.search).has("ruleset")) recallRuleset();
form.addEventListener("change", showPace);
addEventListener("pageshow", showPace);

/** @param {string} name */
async function idOf(name) {
  if (!name) throw new Error(gettext("Type the name of the player to challenge."));
  const { results } = await api("GET", `players/?${new URLSearchParams({ name })}`);
  if (results.length) return results[0].id;
  throw new Error(gettext("No account is called “%(name)s”. Check the spelling.", { name }));
}

onSubmit(form, async () => {
  const invite = form.dataset.rival || (await idOf(fieldValue("#rival").trim()));
  await introduce(find("#name"));
  const terms = { ...chosenRules(), invite };
  await leaveFor(`/g/${(await createGame("friend", terms)).id}`);
});
