// Multi-Match's bet: the factor that was pressed, and one that came too late, which only this page knows of.
import { $, element, on } from "./page.js";

let late;
const round = () => $("#verdict")?.dataset.round;

function showLateBet() {
  $("#late-bet")?.remove();
  if (!late || late.round !== round() || $("#verdict[data-bet]")) return;
  const isSettled = $("#verdict.score-phase");
  const line = element("span", "late-bet", isSettled ? `${late.text} ${$("#verdict").dataset.noBet}` : late.text);
  $("#verdict > p").append(Object.assign(line, { id: "late-bet" }));
}

on("sending", ({ detail }) => (detail.factor = $("#multiply b")?.textContent));
on("pending", ({ detail }) => detail.action === "multiply" && $("#multiply")?.setAttribute("data-locked", detail.factor));
on("settled", ({ detail }) => {
  delete $("#multiply")?.dataset.locked;
  if (detail.action !== "multiply" || !detail.refusal) return;
  late = { text: detail.refusal, round: round() };
  showLateBet();
});
on("redrawn", showLateBet);
