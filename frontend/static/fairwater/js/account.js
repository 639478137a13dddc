// The account page works without this. It adds a copy button, notifications and a safe history.

import { find } from "./lib/dom.js";
import { mountNotificationChoice } from "./lib/notifications.js";
import { copyOnClick } from "./lib/share-link.js";

// A refused form is shown as the reply to its POST. Replacing that entry makes Reload and Back
// fetch the page, where the browser would otherwise offer to send the form again.
history.replaceState(null, "", `/account${location.search}${location.hash}`);

if (document.querySelector(".secret")) copyOnClick(find(".secret button"), find(".secret code"));
if (document.querySelector("#notify-choice")) mountNotificationChoice();
