// The form that challenges a player. The server keeps only one of two equal challenges.

import { api } from "../api.js";
import { find } from "../dom.js";
import { chosenRules, fieldValue, leaveFor, onSubmit, recallRuleset } from "../forms.js";
import { gettext } from "../i18n.js";
import { createGame, introduce } from "../start.js";

const form = find("#create");
if (!new URLSearchParams(location.search).has("ruleset")) recallRuleset();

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
