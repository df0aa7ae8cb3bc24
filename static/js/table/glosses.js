// Explains each of the game's Spanish words the first time that this browser is shown it.

import { remember, remembered } from "../storage.js";
import { element, findAll, stage, table } from "./dom.js";

const GLOSSARY = Object.entries(JSON.parse(stage.dataset.glossary ?? "{}"));
// More would not fit in a caption. The rest wait for their next appearance.
const AT_ONCE = 2;
// A gloss stays for as long as the player has not moved on: a round of four seats.
const PLIES = 3;
const known = new Set(remembered("glossed", []));
const firstSeen = new Map();

function gloss(line, ply) {
  for (const [word, meaning] of GLOSSARY) {
    const isNew = firstSeen.has(word) ? Math.abs(ply - firstSeen.get(word)) < PLIES : !known.has(word);
    if (!isNew || line.querySelectorAll(".gloss").length >= AT_ONCE || line.querySelector(`[data-word="${word}"]`)) continue;
    const pattern = new RegExp(`(?<!\\p{L})${word}(?!\\p{L})`, "iu");
    const text = [...line.childNodes].find((node) => node.nodeType === Node.TEXT_NODE && pattern.test(node.data));
    if (!text) continue;
    const note = element("i", "gloss", ` (${meaning})`);
    note.dataset.word = word;
    text.splitText(text.data.search(pattern) + word.length).before(note);
    if (!firstSeen.has(word)) firstSeen.set(word, ply);
    remember("glossed", [...known.add(word)]);
  }
  if (line.textContent.length > 110) line.classList.add("long");
}

function glossAll() {
  const lines = findAll(".caption p, .sheet p, .ending p").filter((line) => line.offsetParent);
  for (const line of lines) gloss(line, Number(table().dataset.ply));
}

for (const name of ["table:shown", "table:worded"]) document.addEventListener(name, glossAll);
glossAll();
