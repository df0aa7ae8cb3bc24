// The parts of the page that the table's modules share.

export const stage = document.getElementById("stage");
export const effects = document.getElementById("effects");
export const table = () => document.getElementById("table");
export const find = (selector) => stage.querySelector(selector);
export const findAll = (selector) => [...stage.querySelectorAll(selector)];
export const onMesa = (card) => find(`.mesa [data-card="${card}"]`);
// By eye a card has no slot of its own: it is laid on the next free spot.
const freeSpot = () => findAll(".loose .slot:empty").sort((a, b) => a.dataset.order - b.dataset.order)[0];
export const slotOf = (card) => find(`.slot[data-rank="${card[0]}"]`) ?? onMesa(card)?.parentElement ?? freeSpot() ?? find(".slot");
export const cardOf = (inHand) => inHand.closest(".held").id.replace("held-", "");
export const setting = (name) => document.documentElement.dataset[name] === "on";
export const cardsIn = (text) => text?.split(" ").filter(Boolean) ?? [];

export function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}
