// The live table: follows each redraw, shows news, and runs the clock.

import "./move.js";
import { follow } from "./navigation.js";
import { $, $$, element, isOn, on, raise, toast } from "./page.js";
import "./presses.js";
import { facts } from "./redraw.js";
import { sound } from "./sound.js";
import { say, tellNews } from "./speech.js";

const form = $("#moves");
const title = document.title;

let prompt = form.elements.prompt?.value;
let drawnAt = Date.now(); // performance.now() stands still while a phone sleeps
let usesKeys;

// Redraws

function redrawn() {
  drawnAt = Date.now();
  const fresh = tellNews();
  const isNewPrompt = prompt !== (prompt = form.elements.prompt?.value);
  const calls = isNewPrompt && "attention" in facts();
  const news = (fresh.find((line) => line.dataset.sound === "win") ?? fresh.at(-1))?.dataset.sound;
  if (isNewPrompt) $(".toast.error")?.remove();
  // The game's own script may change these, and name a control to focus.
  const follows = { isNewPrompt, calls, tune: calls ? "turn" : news };
  raise("following", follows);
  if (follows.calls) say($("#status")?.textContent ?? form.dataset.yourTurn);
  sound(follows.tune);
  keepFocus(follows.focus ?? $(".panel .primary:enabled"));
  tick();
}

function keepFocus(control) {
  const focused = document.activeElement;
  // The winner is at the top of an ending, and its button at the bottom.
  const preventScroll = facts().state === "game-over";
  if (usesKeys && (focused === document.body || focused.disabled)) control?.focus({ preventScroll });
}

on("redrawn", redrawn);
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
  const name = detail.name ?? $("#reactions").dataset[`seat-${detail.seat}`];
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
setInterval(tick, 250);
tick();
