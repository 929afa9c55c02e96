// The replay's controls. Each is a plain link or form that this makes quicker.

import { $, fetchPart, morph, on, toast } from "./page.js";
import { tellNews } from "./speech.js";

const STEP_MS = 900;
const angle = $("#angle");
const lastStep = +$("#scrubber").max;
const shownStep = () => +$("#scrubber").defaultValue;
const isPlaying = () => $("#autoplay").getAttribute("aria-pressed") === "true";
const STEPS = { first: () => 0, previous: () => step - 1, next: () => step + 1, final: () => lastStep };

// The step last asked for. Presses count from it, as the one on show may be several behind.
let step = shownStep();
let asked = 0;
let answered = 0;
let timer, jumping, coached;

async function show(position) {
  const ticket = ++asked;
  const { seat, hands } = angle.elements;
  const response = await fetchPart(`?${position}&seat=${seat.value}${hands?.checked ? "&hands=all" : ""}`).catch(() => {});
  const html = response?.ok && (await response.text().catch(() => {}));
  if (ticket < answered || (!html && ticket < asked)) return;
  answered = ticket;
  if (html) await morph($("#frame"), html);
  else fail(response);
  if (ticket === asked) step = shownStep();
  $("#scrubber").value = step;
  if (!html) return;
  tellNews();
  listRemarks();
  pointLinksHere();
}

function fail(response) {
  const shown = new URLSearchParams($("#frame").dataset.angle);
  const { seat, hands } = angle.elements;
  seat.value = shown.get("seat");
  if (hands) hands.checked = shown.has("hands");
  setPlaying(false);
  toast(response?.status === 404 ? angle.dataset.gone : angle.dataset.failed);
}

function pointLinksHere() {
  const { search } = $("#permalink");
  const here = (url) => url.split("?")[0] + search;
  if ($("#share")) $("#share").action = here($("#share").action);
  if ($("#link")) $("#link").value = here($("#link").value);
  if ($("#ask-coach")) $("#ask-coach").search = `${search}&coach`;
  if ($("#review")) $("#review").search = `?seat=${new URLSearchParams(search).get("seat")}`;
  history.replaceState(null, "", search);
}

function goTo(wanted) {
  step = Math.max(0, Math.min(wanted, lastStep));
  return show(`step=${step}`);
}

// Only the server knows the step of a round or a remark, so what follows a jump waits for it.
function jump(position) {
  setPlaying(false);
  jumping = show(position);
}

async function move(to) {
  await jumping;
  await goTo(to());
}

function setPlaying(playing) {
  clearTimeout(timer);
  $("#autoplay").setAttribute("aria-pressed", playing);
  if (playing) timer = setTimeout(() => advance(STEPS.next), STEP_MS * $("#speed").value);
}

async function advance(to) {
  await move(to);
  setPlaying(isPlaying() && step < lastStep);
}

async function listRemarks() {
  const wanted = $("#frame").dataset.angle;
  if (!$("#coach") || coached === wanted) return;
  coached = wanted;
  const html = await fetchPart(`?${wanted}&coach`).then((response) => (response.ok ? response.text() : "")).catch(() => "");
  if (coached !== wanted) return;
  $("#coach").innerHTML = html;
  $("#ask-coach").hidden = !!html;
}

on("click", (event) => {
  const link = event.target.closest("[data-frame]");
  if (link && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    setPlaying(false);
    if (STEPS[link.id]) move(STEPS[link.id]);
    else jump(`at=${new URLSearchParams(link.search).get("at")}`);
    $("#frame").scrollIntoView({ block: "nearest" });
  } else if (event.target.closest("#autoplay")) {
    setPlaying(!isPlaying());
    if (isPlaying()) advance(step < lastStep ? STEPS.next : STEPS.first);
  }
});

on("input", ({ target }) => {
  if (target.id !== "scrubber") return;
  setPlaying(false);
  goTo(+target.value);
});

angle.onchange = ({ target }) => {
  if (target.name === "round") jump(`round=${target.value}&step=${step}`);
  else if (target.name) move(() => step);
  angle.elements.round.value = "";
};
listRemarks();
