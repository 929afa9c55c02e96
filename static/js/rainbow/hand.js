// Choosing cards. The server checks every move; this only keeps the order and lights what may follow.

import { $, $$, isCovered, on, toast } from "../page.js";

const cardOf = (id) => document.getElementById(id);

// Card ids, in the order picked. On a slow line, some are ticked before this script arrives.
let chosen = $$("label[data-playable]:has(:checked)").slice(0, 1).map((card) => card.id);

const joins = (card) => "sets" in $("#hand").dataset && cardOf(chosen[0])?.dataset.rank === card.dataset.rank;
for (const card of $$("label.held:has(:checked)")) if (card.id !== chosen[0] && joins(card)) chosen.push(card.id);

// A 7 that does not go out must name a seat.
const seatsOffered = () => $$("[name=target]").filter((seat) => seat.offsetParent);

on("sending", ({ detail }) => {
  const cards = chosen.map((id) => cardOf(id).dataset.card);
  Object.assign(detail.values, { cards, lead: cards[0] ?? "" });
  detail.held = [...chosen];
});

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
  if (!$(".swaps :checked")) for (const seat of $$("[name=target]")) seat.checked = false;
  const play = $("#play[data-one]");
  if (play) play.lastElementChild.textContent = chosen.length > 1 ? play.dataset.many.replace("#", chosen.length) : play.dataset.one;
}

export function revealPlayable() {
  const [hand, card] = [$("#hand"), $("[data-playable]")];
  if (card) hand.scrollTop = card.offsetTop - hand.clientHeight / 3;
}

export function clearChoice() {
  chosen = [];
  showChoice();
}

function pick(card, clicks) {
  const { notYet, noFit, notFirst } = $("#moves").dataset;
  if (card.matches(".jumps")) clicks > 1 || playChoice();
  else if (chosen.includes(card.id)) {
    if (clicks) return playChoice();
    chosen = card.id === chosen[0] ? [] : chosen.filter((id) => id !== card.id);
  } else if (joins(card)) chosen.push(card.id);
  else if ("playable" in card.dataset) chosen = [card.id];
  else if (card.dataset.hint) toast(notFirst);
  else toast($("#table").dataset.state === "your-turn" ? ($(".stranded")?.textContent ?? noFit) : notYet);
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
    pick(card, event.detail);
    showChoice();
  } else if (target.closest("#cancel")) {
    event.preventDefault();
    clearChoice();
  } else if (target.name === "target") {
    if (event.detail) playChoice(); // arrow keys click too, on their way past
  } else if (target.closest("#play")) {
    const twin = $(".jumps");
    // The second half of a double click must not jump on the card that the first half played.
    if (twin && event.detail > 1) return event.preventDefault();
    if (twin) chosen = [twin.id];
    showChoice();
    const question = $(".is-wild :checked") ? $("[data-color]") : !$("[name=target]:checked") && seatsOffered()[0];
    if (!question) return;
    event.preventDefault();
    question.focus();
  }
});

on("keydown", (event) => {
  const cards = $$("label.held");
  if (!cards.length || event.altKey || event.metaKey || isCovered()) return;
  const at = cards.indexOf(event.target.closest(".held"));
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const onSeat = event.target.name === "target";
  if (step && !onSeat) {
    (at < 0 ? ($("[data-playable]") ?? cards[0]) : cards.at((at + step) % cards.length)).control.focus();
  } else if (event.key === "Enter" && !event.target.matches("a, button, summary")) {
    if (onSeat) event.target.checked = true;
    if (!chosen.length && at >= 0 && !cards[at].matches(".jumps")) pick(cards[at]);
    if (chosen.length || cards[at]?.matches(".jumps")) playChoice();
  } else return;
  event.preventDefault();
});
