// A bet that came too late changes nothing on the server, so only this page can tell of it.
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

on("turned-down", ({ detail }) => {
  if (detail.action !== "multiply") return;
  late = { text: detail.text, round: round() };
  showLateBet();
});
on("redrawn", showLateBet);
