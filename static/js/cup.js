// Counts down to the bell, or to the next heat, from what the server last said.
import { $, on } from "./page.js";

let toldAt = Date.now();

function tick() {
  const timer = $("[data-left]");
  if (!timer) return;
  const left = Math.max(Math.ceil(timer.dataset.left - (Date.now() - toldAt) / 1000), 0);
  timer.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
}

on("htmx:after:swap", ({ detail }) => {
  if (detail.ctx.target.id === "live") toldAt = Date.now();
  tick();
});
setInterval(tick, 250);
tick();
