// The live table: follows each redraw, guards against stray presses, and runs the clock.

import { clearChoice, revealPlayable, showChoice } from "./hand.js";
import "./move.js";
import { $, $$, element, isOn, on, toast } from "./page.js";
import { facts } from "./redraw.js";
import { sound } from "./sound.js";
import { say, tellNews } from "./speech.js";

const ENDING_MS = 1500;
const form = $("#moves");
const title = document.title;

let prompt = form.elements.prompt?.value;
let drawnAt = Date.now(); // performance.now() stands still while a phone sleeps
let usesKeys, endedAt;

// Redraws

function redrawn() {
  drawnAt = Date.now();
  const fresh = tellNews();
  let tune = (fresh.find((line) => line.dataset.sound === "win") ?? fresh.at(-1))?.dataset.sound;
  if (prompt !== (prompt = form.elements.prompt?.value)) {
    if (facts().state === "game-over") endedAt = drawnAt;
    clearChoice();
    revealPlayable();
    $(".toast.error")?.remove();
    if ($("#call-last")) $("#call-last").checked = false;
    if ("attention" in facts()) {
      tune = "turn";
      say($("#status")?.textContent ?? form.dataset.yourTurn);
    }
  } else if ($(".hinted")) say($("#status").textContent);
  showChoice();
  sound(tune);
  keepFocus();
  tick();
}

function keepFocus() {
  const focused = document.activeElement;
  if (usesKeys && (focused === document.body || focused.disabled)) {
    $("[data-playable] input, #draw:enabled, .panel .primary:enabled")?.focus();
  }
}

on("redrawn", redrawn);

// Presses

function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

// The second half of a double click would land on whatever the first half brought up.
on("click", (event) => event.detail > 1 && event.target.closest("#draw, #pile, #keep, .panel .primary") && swallow(event), true);

// Likewise, a key meant for the next round must not skip the result for a rematch.
on("keydown", (event) => Date.now() - endedAt < ENDING_MS && /^(n| |Enter)$/i.test(event.key) && swallow(event), true);

on("change", ({ target }) => target.id === "call-last" && target.checked && say(target.labels[0].textContent));
on("pointerdown", () => (usesKeys = false));
on("keydown", (event) => {
  usesKeys = true;
  const button = $({ " ": "#multiply", Enter: "#start" }[event.key] ?? null);
  const elsewhere = event.target.closest("a, input, dialog, header, .invite, .banner, #skip:enabled");
  if (!button || elsewhere || (event.target.matches("button:enabled") && event.target !== button && event.key === "Enter")) return;
  event.preventDefault();
  if (!event.repeat) button.click();
});

// News

// Only once, as each poll would start a slow page loading afresh.
on("started", ({ detail }) => location.assign(detail.url), { once: true });
on("reaction", ({ detail }) => {
  if (!isOn("reactions")) return;
  const seat = $(`#seat-${detail.seat}`);
  const text = $(`[name=react][value=${detail.reaction}]`).textContent;
  const name = $("#reactions").dataset[`seat-${detail.seat}`];
  say(`${name}: ${text}`);
  if (!seat) return toast(`${name}: ${text}`, "");
  // Outside the table, which a redraw would take it from.
  const bubble = form.appendChild(element("span", "reaction", text));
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
