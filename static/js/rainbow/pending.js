// Shows a press at once, until the server's answer settles it. This knows no rules, only what was pressed.
import { $, $$, element, on } from "../page.js";

const TILTS = 6;

function clear() {
  for (const ghost of $$(".ghost")) ghost.remove();
  for (const card of $$(".gone")) card.classList.remove("gone");
}

// Each gets the id and tilt that the server will give it, so that the answer finds it in place.
function throwCards(held) {
  let place = +$("#discards > :last-child")?.id.match(/-(\d+)-/)?.[1] || 0;
  for (const card of held) {
    const ghost = element("span", `discard tilt-${++place % TILTS} from-bottom ghost`);
    ghost.id = `discard-${place}-${card.dataset.card}`;
    ghost.append(card.querySelector(".card").cloneNode(true));
    $("#discards")?.append(ghost);
    card.classList.add("gone");
  }
}

on("pending", ({ detail: { action, held } }) => {
  clear();
  if (action === "play") throwCards(held.map((id) => document.getElementById(id)).filter(Boolean));
  if (action === "draw") $("#pile")?.append(element("span", "card back ghost"));
});
on("settled", clear);
