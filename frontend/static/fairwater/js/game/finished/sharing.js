// Passing a finished game on: its link, and the code that embeds its replay.

import { find } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { copyOnClick, shareOnClick } from "../../lib/share-link.js";

export function mountSharing() {
  const [share, code] = [find("#share-result"), find("#embed code")];
  const [url, title] = [share.dataset.link ?? "", gettext("A game of Battleship")];
  shareOnClick(share, () => ({ title, url }));

  const size = { width: 640, height: 500, style: "max-width: 100%; border: 0" };
  const attributes = Object.entries({ src: `${url}/embed`, title, ...size, loading: "lazy" });
  code.textContent = `<iframe ${attributes.map(([name, value]) => `${name}="${value}"`).join(" ")}></iframe>`;
  copyOnClick(find("#embed button"), code);
  share.hidden = find("#embed").hidden = false;
}
