// The live table: follows each redraw, shows news, and runs the clock.

import { clearChoice, revealPlayable, showChoice } from "./hand.js";
import "./move.js";
import { follow } from "./navigation.js";
import { $, $$, element, isOn, on, toast } from "./page.js";
import "./presses.js";
import { facts } from "./redraw.js";
import { sound } from "./sound.js";
import { say, tellNews } from "./speech.js";

const form = $("#moves");
const title = document.title;

let prompt = form.elements.prompt?.value;
let drawnAt = Date.now(); // performance.now() stands still while a phone sleeps
let sum = $(".sum")?.id;
let usesKeys;

// Redraws

function redrawn() {
  drawnAt = Date.now();
  const fresh = tellNews();
  let tune = (fresh.find((line) => line.dataset.sound === "win") ?? fresh.at(-1))?.dataset.sound;
  if (prompt !== (prompt = form.elements.prompt?.value)) {
    clearChoice();
    revealPlayable();
    $(".toast.error")?.remove();
    if ($("#call-last")) $("#call-last").checked = false;
    if ("attention" in facts() || $(".jumps")) {
      tune = $(".jumps") ? "bet" : "turn";
      say($("#status")?.textContent ?? form.dataset.yourTurn);
    }
  } else if ($(".hinted")) say($("#status").textContent);
  showChoice();
  sound(tune);
  if (sum !== (sum = $(".sum")?.id) && sum) countUp($(".sum"));
  keepFocus();
  tick();
}

// Only for show: the page holds the whole sum from the start.
async function countUp({ dataset }) {
  if (matchMedia("(prefers-reduced-motion)").matches) return;
  const cards = $$("[data-points]");
  let total = 0;
  for (const card of cards) {
    dataset.soFar = total += +card.dataset.points;
    card.animate({ scale: [1.7, 1] }, 350);
    await new Promise((next) => setTimeout(next, Math.min(300, 2500 / cards.length)));
  }
  delete dataset.soFar;
}

// The winner is at the top of an ending, and its button at the bottom.
const isOver = () => facts().state === "game-over";

function keepFocus() {
  const focused = document.activeElement;
  if (usesKeys && (focused === document.body || focused.disabled)) {
    $("[data-playable] input, #draw:enabled, .panel .primary:enabled")?.focus({ preventScroll: isOver() });
  }
}

on("redrawn", redrawn);

on("change", ({ target }) => target.id === "call-last" && target.checked && say(target.labels[0].textContent));
on("pointerdown", () => (usesKeys = false));
on("keydown", () => (usesKeys = true));

// News

on("started", ({ detail }) => follow(detail.url));
const reacted = new Set(); // a page that polls hears of each several times
on("reaction", ({ detail }) => {
  if (!isOn("reactions") || reacted.has(detail.id)) return;
  reacted.add(detail.id);
  const seat = $(`#seat-${detail.seat}`);
  const button = $(`[name=react][value=${detail.reaction}]`);
  const text = button.textContent.trim();
  const name = $("#reactions").dataset[`seat-${detail.seat}`];
  say(`${name}: ${text}`);
  if (!seat) return toast(`: ${text}`, "").prepend(Object.assign(element("bdi", "", name), { translate: false }));
  // Outside the table, which a redraw would take it from.
  const bubble = form.appendChild(element("span", "reaction", text));
  bubble.prepend(button.firstElementChild.cloneNode(true));
  const [at, stage] = [seat, form].map((box) => box.getBoundingClientRect());
  const half = bubble.offsetWidth / 2;
  bubble.style.left = `${Math.min(Math.max(at.x + at.width / 2 - stage.x, half), stage.width - half)}px`;
  bubble.style.top = `${at.y - stage.y + 8}px`;
  setTimeout(() => bubble.remove(), 2500);
});

// The clock

function tick() {
  const { seconds, idleIn } = facts();
  const passed = (Date.now() - drawnAt) / 1000;
  const left = Math.max(seconds - passed, 0);
  for (const clock of seconds ? $$("[data-countdown]") : []) {
    clock.textContent = Math.ceil(left);
    clock.style.setProperty("--left", left / clock.dataset.countdown);
    clock.classList.toggle("urgent", left < 5);
  }
  if (passed > idleIn) $("#banner").classList.remove("later");
  document.title = "attention" in facts() ? `● ${form.dataset.yourTurn} · ${title}` : title;
}
revealPlayable();
setInterval(tick, 250);
tick();
