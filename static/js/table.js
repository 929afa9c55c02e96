// The live table: sends moves, takes redraws in order, and runs the clock.

import { chosenCards, clearChoice, revealPlayable, showChoice } from "./hand.js";
import { $, $$, element, fetchPart, isOn, morph, on, toast } from "./page.js";
import { isConnected, reconnect } from "./socket.js";
import { sound } from "./sound.js";
import { say, tellNews } from "./speech.js";

const ANSWER_MS = 3000;
const ENDING_MS = 1500;
const form = $("#moves");
const title = document.title;
const facts = () => $("#table").dataset;

let prompt = form.elements.prompt?.value;
let drawnAt = performance.now();
let unanswered, usesKeys, justConnected, endedAt;

// Redraws

const isOld = (html) => +/data-revision="(\d+)"/.exec(html)?.[1] < +facts().revision;

function redrawn() {
  drawnAt = performance.now();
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

async function receive(response) {
  const text = await response.text();
  if (response.ok) {
    if (!isOld(text)) await morph($("#table"), text).then(redrawn);
  } else if (response.headers.get("Content-Type").startsWith("text/plain")) toast(text);
  else if (response.status < 500) location.reload();
  else throw new Error(response.statusText);
}

on("htmx:ws:after:connection", () => (justConnected = true));
on("htmx:ws:before:message:incoming", ({ detail }) => {
  clearTimeout(unanswered);
  if (detail.message.data[0] === "{") return;
  // The first table on a socket is the truth, even after a restore from backup.
  detail.cancelled = !justConnected && isOld(detail.message.data);
  justConnected = false;
});
on("htmx:ws:after:message:incoming", ({ detail }) => detail.message.data[0] === "{" || redrawn());
setInterval(() => isConnected() || fetchPart(location.pathname).then(receive).catch(() => {}), 2000);

// Moves

function post(values) {
  const pairs = Object.entries(values).flatMap(([name, value]) => [value].flat().map((one) => [name, one]));
  fetchPart(form.action, { method: "POST", body: new URLSearchParams(pairs) })
    .then(receive)
    .catch(() => toast(form.dataset.unsent));
}

on("htmx:ws:before:message:outgoing", ({ detail }) => {
  const { values } = detail.message;
  const cards = chosenCards();
  Object.assign(values, { cards, lead: cards[0] ?? "" });
  if (values.react) $("#reactions").hidePopover();
  detail.cancelled = !isConnected();
  if (detail.cancelled) return post(values);
  // Sending it twice is safe, because a move names its prompt.
  clearTimeout(unanswered);
  unanswered = setTimeout(() => (reconnect(), post(values)), ANSWER_MS);
});

function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

// The second half of a double click would land on whatever the first half brought up.
on("click", (event) => event.detail > 1 && event.target.closest("#draw, #pile, #keep, .panel .primary") && swallow(event), true);

// Likewise, a key meant for the next round must not skip the result for a rematch.
on("keydown", (event) => performance.now() - endedAt < ENDING_MS && /^(n| |Enter)$/i.test(event.key) && swallow(event), true);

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

on("refused", ({ detail }) => toast(detail.text));
on("started", ({ detail }) => location.assign(detail.url));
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
  const passed = (performance.now() - drawnAt) / 1000;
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
