// Nobody scrolls a television. The text is made as large as fits, but never too small to read
// across a room. What still does not fit is shown page by page, with nothing cut in half.

import "./wake-lock.js";
import { find, findAll, get } from "../dom.js";

// Font sizes, in hundredths of the screen's longer side.
const LARGEST = 2.6;
const SMALLEST = 1.6;
const STEPS = 10;
const PAGE_MS = 7000;

const screen = get("#screen");
/** For each pager: the index of its first visible item, and of the first one after those. */
const pages = [0, 1].map(() => ({ start: 0, end: 0 }));

/** @param {HTMLElement} element */
function overflows(element) {
  return (
    element.scrollHeight > element.clientHeight + 1 || element.scrollWidth > element.clientWidth + 1
  );
}

/** @param {HTMLElement} pager */
function itemsIn(pager) {
  return findAll(pager.dataset.items ?? "", pager);
}

/** Returns false if not everything fits, even at the smallest size. */
function fitText() {
  const boxes = findAll(".pager-content, #whole-bracket, .bracket", screen);
  for (let step = STEPS; step >= 0; step--) {
    screen.style.fontSize = `max(13px, ${SMALLEST + ((LARGEST - SMALLEST) * step) / STEPS}vmax)`;
    if (!boxes.some(overflows)) return true;
  }
  return false;
}

/**
 * @param {HTMLElement} pager
 * @param {number} index
 */
function showPage(pager, index) {
  const [page, items, content] = [pages[index], itemsIn(pager), get(".pager-content", pager)];
  if (page.start >= items.length || !overflows(content)) page.start = 0;
  for (const item of items) item.hidden = true;
  for (page.end = page.start; page.end < items.length; page.end++) {
    items[page.end].hidden = false;
    if (page.end > page.start && overflows(content)) {
      items[page.end].hidden = true;
      break;
    }
  }
  const isPaged = page.end - page.start < items.length;
  const position = `${page.start + 1}–${page.end} / ${items.length}`;
  get(".pager-position", pager).textContent = isPaged ? position : "";
}

function layOut() {
  const pagers = findAll(".pager", screen);
  for (const item of pagers.flatMap(itemsIn)) item.hidden = false;
  screen.classList.remove("without-bracket");
  if (!fitText() && find("#whole-bracket", screen)) {
    screen.classList.add("without-bracket");
    fitText();
  }
  pagers.forEach(showPage);
}

screen.addEventListener("htmx:afterSwap", layOut);
addEventListener("resize", layOut);
document.fonts.ready.then(layOut);
setInterval(() => {
  for (const page of pages) page.start = page.end;
  layOut();
}, PAGE_MS);
