// The account page's part on what Expert remembers.

import { find } from "../lib/dom.js";
import { mountForget } from "./forget.js";

mountForget(find("#memory"));
