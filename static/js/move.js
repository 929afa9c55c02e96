// Sends a move, and holds it in flight until it is settled. Sending it again is safe: it has an id.
// A game's own script adds to the move on "sending", and shows it from "pending" until "settled".
import { $, on, raise, toast } from "./page.js";
import { ask } from "./redraw.js";
import { isConnected, replaceLine } from "./socket.js";

const ANSWER_MS = 3000;
const RETRY_MS = 1000;

const form = $("#moves");
let inFlight, timer;

function showPending() {
  $("#table").dataset.pending = inFlight.action;
  raise("pending", inFlight);
}

function settle(refusal) {
  const { doubt, action } = inFlight;
  clearTimeout(timer);
  doubt?.remove();
  inFlight = null;
  delete $("#table").dataset.pending;
  raise("settled", { action, refusal });
  if (refusal) toast(refusal);
}

function post(values) {
  const pairs = Object.entries(values).flatMap(([name, value]) => [value].flat().map((one) => [name, one]));
  return ask(form.action, { method: "POST", body: new URLSearchParams(pairs) });
}

async function sendOverHttp() {
  const move = inFlight;
  clearTimeout(timer);
  move.onSocket = false;
  const { status, notice } = (await post(move.values)) ?? {};
  if (move !== inFlight) return;
  if (status <= 500 || (status === 503 && notice)) settle(status >= 400 && (notice || form.dataset.unsure));
  else {
    move.doubt ??= toast(form.dataset.unsure);
    timer = setTimeout(sendOverHttp, RETRY_MS);
  }
}

on("htmx:ws:before:message:outgoing", ({ detail }) => {
  const { values } = detail.message;
  const onSocket = isConnected();
  detail.cancelled = !onSocket;
  // A reaction is no move, and goes only once.
  if (values.react) return onSocket || post(values).then((answer) => answer?.notice && toast(answer.notice));
  if (inFlight) return (detail.cancelled = true);
  values.move_id = Math.random().toString(36).slice(2, 10);
  inFlight = { values, onSocket, action: values.do || "play" };
  raise("sending", inFlight);
  showPending();
  if (onSocket) timer = setTimeout(replaceLine, ANSWER_MS);
  else sendOverHttp();
});
on("dropped", () => inFlight?.onSocket && sendOverHttp());

const isSaved = () => form.elements.prompt?.dataset.lastMove === inFlight.values.move_id;
on("redrawn", () => inFlight && (isSaved() ? settle() : showPending()));
on("refused", ({ detail }) => {
  if (!detail.move_id) toast(detail.text);
  else if (detail.move_id === inFlight?.values.move_id) settle(detail.text);
});

on("click", (event) => {
  if (!event.target.closest("#table[data-pending] :is(button, label, [data-once])")) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}, true);
