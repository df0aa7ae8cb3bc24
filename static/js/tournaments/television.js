// Nobody scrolls a television. The text is made as large as fits, and scrolls by itself if it must.

import "./wake-lock.js";
import { findAll, get } from "../dom.js";

// Font sizes, in hundredths of the screen's width.
const LARGEST = 2.4;
const SMALLEST = 1.05;
const PAGE_MS = 8000;

const screen = get("#screen");

function overflows() {
  const isTooWide = findAll(".bracket", screen).some(
    (each) => each.scrollWidth > each.clientWidth + 1,
  );
  return isTooWide || screen.scrollHeight > screen.clientHeight + 1;
}

function fitText() {
  const top = screen.scrollTop;
  for (let size = LARGEST; size >= SMALLEST; size *= 0.95) {
    screen.style.fontSize = `max(13px, ${size}vw)`;
    if (!overflows()) break;
  }
  screen.scrollTop = top;
}

function scrollOnePage() {
  const isAtEnd = screen.scrollTop + screen.clientHeight >= screen.scrollHeight - 2;
  screen.scrollTop = isAtEnd ? 0 : screen.scrollTop + screen.clientHeight * 0.85;
}

screen.addEventListener("htmx:afterSwap", fitText);
addEventListener("resize", fitText);
document.fonts.ready.then(fitText);
setInterval(scrollOnePage, PAGE_MS);
