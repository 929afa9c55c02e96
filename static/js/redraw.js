// Takes the table in order, from the socket or by polling, and raises "redrawn".

import { follow } from "./navigation.js";
import { $, fetchPart, morph, on, raise } from "./page.js";
import { isConnected, noteAnswer } from "./socket.js";

let justConnected, polling;
let polledAt = performance.now();

export const facts = () => $("#table").dataset;
const revisionOf = (html) => +/data-revision="(\d+)"/.exec(html)?.[1];

// Draws the table that comes back, if one does. Returns nothing when no whole answer came.
export async function ask(url, options) {
  const before = facts().revision;
  let response, text;
  try {
    response = await fetchPart(url, options);
    text = await response.text();
  } catch {
    return noteAnswer();
  }
  noteAnswer(response);
  const next = response.headers.get("HX-Redirect");
  if (next) follow(next);
  // A table older than the one shown all along was restored from a backup.
  if (revisionOf(text) > facts().revision || (revisionOf(text) < before && before === facts().revision)) {
    await morph($("#table"), text);
    raise("redrawn");
  }
  for (const news of JSON.parse(response.headers.get("Reactions") ?? "[]")) raise("reaction", news);
  return { status: response.status, notice: /^text\/plain/.test(response.headers.get("Content-Type")) && text };
}

async function poll() {
  polledAt = performance.now();
  const request = (polling = ask(`${$("#moves").dataset.poll}&revision=${facts().revision}`));
  await request;
  if (polling === request) polling = null;
}

on("poll", () => {
  const isRacing = !document.hidden && $("[data-racing]");
  if (!polling && (isRacing || performance.now() - polledAt > 900)) poll();
});
// A socket does not repeat that the room's next game has started.
on("changed", () => (!isConnected() || facts().state === "game-over") && poll());

on("htmx:ws:after:connection", () => (justConnected = true));
on("htmx:ws:before:message:incoming", ({ detail }) => {
  if (detail.message.data[0] === "{") return;
  // The first table on a socket is the truth, even after a restore from backup.
  detail.cancelled = !justConnected && revisionOf(detail.message.data) < facts().revision;
  justConnected = false;
});
on("htmx:ws:after:message:incoming", ({ detail }) => detail.message.data[0] === "{" || raise("redrawn"));
