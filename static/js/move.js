// Sends a move, and holds it in flight until it is settled. Sending it again is safe: it names its prompt.

import { chosenCards } from "./hand.js";
import { $, $$, on, raise, toast } from "./page.js";
import { clearPending, showPending } from "./pending.js";
import { ask, facts } from "./redraw.js";
import { isConnected, replaceLine } from "./socket.js";

const ANSWER_MS = 3000;
const RETRY_MS = 1000;
const form = $("#moves");

let inFlight, timer, lastAction;

function turnDown(text) {
  toast(text);
  raise("turned-down", { action: lastAction, text });
}

function settle() {
  clearTimeout(timer);
  inFlight?.doubt?.remove();
  inFlight = null;
  clearPending();
}

function post(values) {
  const pairs = Object.entries(values).flatMap(([name, value]) => [value].flat().map((one) => [name, one]));
  return ask(form.action, { method: "POST", body: new URLSearchParams(pairs) });
}

async function sendOverHttp() {
  const move = inFlight;
  clearTimeout(timer);
  move.onSocket = false;
  const { status, notice } = (await post({ ...move.values, ...move.seen })) ?? {};
  // Another's move may have settled this one, which is then still owed its reason.
  if (move !== inFlight) return status >= 400 && notice && !move.doubt && turnDown(notice);
  if (status <= 500 || (status === 503 && notice)) {
    settle();
    if (status >= 400) (status === 409 ? turnDown : toast)(notice || form.dataset.unsure);
  } else {
    move.doubt ??= toast(form.dataset.unsure);
    timer = setTimeout(sendOverHttp, RETRY_MS);
  }
}

on("htmx:ws:before:message:outgoing", ({ detail }) => {
  const { values } = detail.message;
  const cards = chosenCards();
  const onSocket = isConnected();
  Object.assign(values, { cards, lead: cards[0] ?? "" });
  detail.cancelled = !onSocket;
  // A reaction names no prompt, so it goes only once.
  if (values.react) return onSocket || post(values).then((answer) => answer?.notice && toast(answer.notice));
  if (inFlight) return (detail.cancelled = true);
  const { revision, version } = facts();
  const held = $$(".held:has(:checked)").sort((a, b) => a.dataset.order - b.dataset.order).map((card) => card.id);
  const press = { action: values.do || "play", held, factor: $("#multiply b")?.textContent };
  // The next table's prompt settles a play or a draw. Anything else needs an answer of its own.
  if (!/^(play|draw)$/.test(press.action)) values.ack = 1;
  inFlight = { values, onSocket, press, seen: { revision, version } };
  lastAction = press.action;
  showPending(press);
  if (onSocket) timer = setTimeout(replaceLine, ANSWER_MS);
  else sendOverHttp();
});

on("dropped", () => inFlight?.onSocket && sendOverHttp());
on("received", () => inFlight?.onSocket && settle());

// Whether the table now shown may have been drawn before the move arrived.
function isStillOpen({ values, press, seen, doubt }) {
  const samePrompt = values.prompt === form.elements.prompt?.value;
  if (doubt || !values.ack) return samePrompt;
  // A bet may still count after the next box has turned.
  if (press.action === "multiply") return $("[data-racing] #multiply:not(.placed)");
  return seen.revision === facts().revision;
}

on("redrawn", () => inFlight && (isStillOpen(inFlight) ? showPending(inFlight.press) : settle()));
on("refused", ({ detail }) => {
  // A socket that was given up may yet refuse a move that HTTP has saved.
  if (!isConnected()) return;
  if (inFlight?.onSocket) settle();
  turnDown(detail.text);
});
