// The parts of the page that the table's modules share.

export const stage = document.getElementById("stage");
export const effects = document.getElementById("effects");
export const table = () => document.getElementById("table");
export const find = (selector) => stage.querySelector(selector);
export const findAll = (selector) => [...stage.querySelectorAll(selector)];
export const slotOf = (card) => find(`.slot[data-rank="${card[0]}"]`);
export const onMesa = (card) => find(`.mesa [data-card="${card}"]`);
export const cardOf = (inHand) => inHand.closest(".held").id.replace("held-", "");
export const setting = (name) => document.documentElement.dataset[name] === "on";
export const cardsIn = (text) => text?.split(" ").filter(Boolean) ?? [];

export function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}
