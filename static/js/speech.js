// For screen readers: says each new thing once, and reads out the table on T.

import { $, $$, element, isOn, on } from "./page.js";

const KEPT_LINES = 8;
let told = new Set($$("[data-tell]").map((line) => line.id));

function words(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  if (node.getAttribute("aria-hidden") === "true") return "";
  return node.getAttribute("aria-label") ?? [...node.childNodes].map(words).join(" ");
}

export function say(text) {
  const announcer = $("#announcer");
  announcer.append(element("p", "", text.replace(/\s+/g, " ").replace(/[ .。]*([,.])/g, "$1").trim()));
  if (announcer.children.length > KEPT_LINES) announcer.firstChild.remove();
}

export function tellNews() {
  const lines = $$("[data-tell]");
  const fresh = lines.filter((line) => !told.has(line.id));
  told = new Set(lines.map((line) => line.id));
  if (fresh.length) say(fresh.map(words).join(" "));
  return fresh;
}

on("keydown", ({ key, target, ctrlKey, metaKey, altKey }) => {
  if (key.toLowerCase() !== "t" || ctrlKey || metaKey || altKey || !isOn("keys") || target.matches("select")) return;
  const listed = (list) => `${$(`#${list.getAttribute("aria-labelledby")}`).textContent}: ${[...list.children].map(words).join(", ")}`;
  say([...$$("[data-say]").map(words), ...$$("[data-say-each]").map(listed)].join(". "));
});
