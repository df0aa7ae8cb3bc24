// In the counting drill, the button that starts the deal goes away while the deal is played.

import { find } from "../dom.js";

document.addEventListener("table:received", () => find("#watch")?.remove());
