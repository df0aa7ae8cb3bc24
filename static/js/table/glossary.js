// Explains each Spanish word of the game the first time that this browser shows it.

import { createElement, find, findAll } from "../dom.js";
import { loadList, store } from "../storage.js";
import { stage, table } from "./elements.js";

/** @type {[word: string, meaning: string][]} */
const GLOSSARY = Object.entries(JSON.parse(stage.dataset.glossary ?? "{}"));
// More would not fit in a caption. The other words are explained when they next appear.
const MAX_PER_LINE = 2;
// An explanation stays for this many moves, until the player's next turn at a table of four.
const MOVES_SHOWN = 3;
const explained = new Set(loadList("glossed"));
/** @type {Map<string, number>} */
const firstShownAt = new Map();

/**
 * @param {HTMLElement} line
 * @param {number} ply
 */
function explainWords(line, ply) {
  for (const [word, meaning] of GLOSSARY) {
    const firstPly = firstShownAt.get(word);
    const isNew =
      firstPly === undefined ? !explained.has(word) : Math.abs(ply - firstPly) < MOVES_SHOWN;
    const isFull = findAll(".gloss", line).length >= MAX_PER_LINE;
    if (!isNew || isFull || find(`[data-word="${word}"]`, line)) continue;
    const pattern = new RegExp(`(?<!\\p{L})${word}(?!\\p{L})`, "iu");
    const text = [...line.childNodes]
      .filter((node) => node instanceof Text)
      .find((node) => pattern.test(node.data));
    if (!text) continue;
    const note = createElement("i", "gloss", ` (${meaning})`);
    note.dataset.word = word;
    text.splitText(text.data.search(pattern) + word.length).before(note);
    firstShownAt.set(word, firstPly ?? ply);
    store("glossed", [...explained.add(word)]);
  }
  if (line.textContent.length > 110) line.classList.add("long");
}

function explainAll() {
  const lines = findAll(".caption p, .sheet p, .ending p").filter((line) => line.offsetParent);
  for (const line of lines) explainWords(line, Number(table().dataset.ply));
}

for (const name of ["table:shown", "table:text-added"]) document.addEventListener(name, explainAll);
explainAll();
