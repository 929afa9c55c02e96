// The replay's controls. Each is a plain link or form that this makes quicker.

import { $, fetchPart, morph, on } from "./page.js";
import { tellNews } from "./speech.js";

const STEP_MS = 900;
const angle = $("#angle");
let latest = 0;
let timer;

const isPlaying = () => $("#autoplay").getAttribute("aria-pressed") === "true";
const atEnd = () => $("#scrubber").value === $("#scrubber").max;
const queryOf = (form) => `?${new URLSearchParams(new FormData(form))}`;

async function show(url, scrubbing) {
  const ticket = ++latest;
  const response = await fetchPart(url);
  const html = await response.text();
  if (ticket !== latest || !response.ok) return;
  await morph($("#frame"), html);
  if (!scrubbing) $("#scrubber").value = $("#scrubber").defaultValue;
  $("#at").value = $("#frame").dataset.at;
  history.replaceState(null, "", $("#permalink").href);
  tellNews();
}

function setPlaying(playing) {
  clearTimeout(timer);
  $("#autoplay").setAttribute("aria-pressed", playing);
  if (playing) timer = setTimeout(() => advance("#next"), STEP_MS * $("#speed").value);
}

async function advance(link) {
  await show($(link).href).catch(() => setPlaying(false));
  setPlaying(isPlaying() && !atEnd());
}

async function listRemarks() {
  const response = $("#coach") && (await fetchPart(`${queryOf(angle)}&coach`));
  if (response?.ok) $("#coach").innerHTML = await response.text();
}

on("click", (event) => {
  const link = event.target.closest("[data-frame]");
  if (link && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    setPlaying(false);
    show(link.href);
    $("#frame").scrollIntoView({ block: "nearest" });
  } else if (event.target.closest("#autoplay")) {
    setPlaying(!isPlaying());
    if (isPlaying()) advance(atEnd() ? "#first" : "#next");
  }
});

on("input", ({ target }) => {
  if (target.id !== "scrubber") return;
  setPlaying(false);
  show(queryOf(target.form), true);
});

angle.onchange = ({ target }) => {
  if (target.name) show(queryOf(angle));
  angle.elements.round.value = "";
  if (target.name === "seat") listRemarks();
};
listRemarks();
