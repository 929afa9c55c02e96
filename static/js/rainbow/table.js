// What Rainbow's table does after each redraw.
import { $, $$, on } from "../page.js";
import { say } from "../speech.js";
import { clearChoice, revealPlayable, showChoice } from "./hand.js";
import "./pending.js";

let sum = $(".sum")?.id;

on("following", ({ detail }) => {
  if (detail.isNewPrompt) {
    clearChoice();
    revealPlayable();
    if ($("#call-last")) $("#call-last").checked = false;
    if ($(".jumps")) Object.assign(detail, { tune: "bet", calls: true });
  } else if ($(".hinted")) say($("#status").textContent);
  showChoice();
  detail.focus = $("[data-playable] input, #draw:enabled");
  if (sum !== (sum = $(".sum")?.id) && sum) countUp($(".sum"));
});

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

on("change", ({ target }) => target.id === "call-last" && target.checked && say(target.labels[0].textContent));
revealPlayable();
