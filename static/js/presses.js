// Keeps a press made once too often from skipping a result, and gives Space and Enter to a game's main buttons.
// A new result also ignores the pointer for a moment: see "settle" in table.css.

import { $, $$, on } from "./page.js";
import { facts } from "./redraw.js";

const DOUBLE_MS = 700;
const ENDING_MS = 1500;

let { state } = facts();
let changedAt, lastKey, lastKeyAt;

on("redrawn", () => state !== (state = facts().state) && (changedAt = Date.now()));

function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

// The second half of a double click would land on whatever the first half brought up.
const BROUGHT_UP = "[data-once], .panel .button";
on("click", (event) => event.detail > 1 && event.target.closest(BROUGHT_UP) && swallow(event), true);

function isStray({ key, repeat }) {
  if (!(state.endsWith("-over") || $(".panel")) || !/^(n| |Enter)$/i.test(key)) return false;
  const age = Date.now() - changedAt;
  const isDouble = key === lastKey && Date.now() - lastKeyAt < DOUBLE_MS;
  const isLate = key === " " && age < DOUBLE_MS;
  return repeat || isDouble || isLate || (state === "game-over" && age < ENDING_MS);
}

on("keydown", (event) => (isStray(event) ? swallow(event) : ([lastKey, lastKeyAt] = [event.key, Date.now()])), true);

// A control that has the focus keeps its own keys.
on("keydown", (event) => {
  const button = $$("[data-big-key]").find((control) => control.dataset.bigKey === event.key);
  const own = event.target.closest("a, input, dialog, header, button:enabled");
  if (!button || (own && own !== button)) return;
  event.preventDefault();
  if (!event.repeat) button.click();
});
