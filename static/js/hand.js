// Choosing cards. The server checks every move; this only keeps the order and lights what may follow.

import { $, $$, isCovered, on, toast } from "./page.js";

const cardOf = (id) => document.getElementById(id);

// Card ids, in the order picked. On a slow line, some are ticked before this script arrives.
let chosen = $$("label[data-playable]:has(:checked)").slice(0, 1).map((card) => card.id);

const joins = (card) => "sets" in $("#hand").dataset && cardOf(chosen[0])?.dataset.rank === card.dataset.rank;
for (const card of $$("label.held:has(:checked)")) if (card.id !== chosen[0] && joins(card)) chosen.push(card.id);

export const chosenCards = () => chosen.map((id) => cardOf(id).dataset.card);

export function showChoice() {
  chosen = chosen.filter(cardOf);
  $("#hand")?.classList.toggle("choosing", chosen.length > 0);
  for (const card of $$("label.held")) {
    const order = chosen.indexOf(card.id) + 1;
    card.control.checked = order > 0;
    card.classList.toggle("joins", joins(card));
    if (order && chosen.length > 1) card.dataset.order = order;
    else delete card.dataset.order;
  }
  const play = $("#play");
  if (play) play.textContent = chosen.length > 1 ? play.dataset.many.replace("#", chosen.length) : play.dataset.one;
}

export function revealPlayable() {
  const [hand, card] = [$("#hand"), $("[data-playable]")];
  if (card) hand.scrollTop = card.offsetTop - hand.clientHeight / 3;
}

export function clearChoice() {
  chosen = [];
  showChoice();
}

function pick(card, byPointer) {
  const { notYet, noFit, notFirst } = $("#moves").dataset;
  if (chosen.includes(card.id)) {
    if (byPointer) return playChoice();
    chosen = card.id === chosen[0] ? [] : chosen.filter((id) => id !== card.id);
  } else if (joins(card)) chosen.push(card.id);
  else if ("playable" in card.dataset) chosen = [card.id];
  else if (card.dataset.hint) toast(notFirst);
  else toast($("#table").dataset.state === "your-turn" ? noFit : notYet);
}

function playChoice() {
  showChoice();
  $("#play").click();
}

on("click", (event) => {
  const { target } = event;
  if (target.closest("#pile")) $("#draw")?.click();
  const card = target.closest("label.held");
  if (card) {
    // A click on the label is handled here, so that it is not sent on to the box as a second one.
    if (target !== card.control) event.preventDefault();
    pick(card, event.detail > 0);
    showChoice();
  } else if (target.closest("#cancel")) {
    event.preventDefault();
    clearChoice();
  } else if (target.closest("#play") && $(".is-wild :checked")) {
    event.preventDefault();
    $("[data-color]").focus();
  }
});

on("keydown", (event) => {
  const cards = $$("label.held");
  if (!cards.length || event.altKey || event.metaKey || isCovered()) return;
  const at = cards.indexOf(event.target.closest(".held"));
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (step) {
    (at < 0 ? ($("[data-playable]") ?? cards[0]) : cards.at((at + step) % cards.length)).control.focus();
  } else if (event.key === "Enter" && !event.target.matches("a, button, summary")) {
    if (!chosen.length && at >= 0) pick(cards[at]);
    if (chosen.length) playChoice();
  } else return;
  event.preventDefault();
});
