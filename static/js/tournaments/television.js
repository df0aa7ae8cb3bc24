// Nobody scrolls a television: the games are as large as will fit, and take turns if they do not.

import "./awake.js";

// Text sizes, in hundredths of the screen's width.
const LARGEST = 2.4;
const SMALLEST = 1.05;
const TURN_MS = 8000;

const screen = document.getElementById("screen");
const overflows = () => screen.scrollHeight > screen.clientHeight + 1 || [...screen.querySelectorAll(".bracket")].some((each) => each.scrollWidth > each.clientWidth + 1);

function fit() {
  const top = screen.scrollTop;
  for (let size = LARGEST; size >= SMALLEST; size *= 0.95) {
    screen.style.fontSize = `max(13px, ${size}vw)`;
    if (!overflows()) break;
  }
  screen.scrollTop = top;
}

function turn() {
  const isAtEnd = screen.scrollTop + screen.clientHeight >= screen.scrollHeight - 2;
  screen.scrollTop = isAtEnd ? 0 : screen.scrollTop + screen.clientHeight * 0.85;
}

screen.addEventListener("htmx:afterSwap", fit);
addEventListener("resize", fit);
document.fonts.ready.then(fit);
setInterval(turn, TURN_MS);
