// The page's line: turns the socket's news into DOM events, checks it on waking, and asks for polls without it.

import { follow, navigate } from "./navigation.js";
import { $, $$, fetchPart, on, raise } from "./page.js";

const RELOAD = 4403;
const PING_MS = 1000;
const OPENING_MS = 5000;
const FIRST_OPENING_MS = 1500;
const QUIET_MS = 10000;
const loadedAt = Date.now();

// Firefox holds back new sockets for up to a minute after an outage, in every tab.
const PROOF_MS = 600000;

let connection, socket, heardAt, doubt, opening, warning, httpWorks, hadSocket;
let failures = 0;
let tickedAt = Date.now();

export const isConnected = () => socket?.readyState === WebSocket.OPEN;

function hear() {
  heardAt = Date.now();
  warning = clearTimeout(warning);
  $("#offline").hidden = true;
}

function warn(delay) {
  warning ??= setTimeout(() => ($("#offline").hidden = false), delay);
}

// Whether this browser has lately seen that the way to the site passes sockets.
function isProven() {
  try {
    if (hadSocket) localStorage.socketAt = Date.now();
    return Date.now() - localStorage.socketAt < PROOF_MS;
  } catch {
    return hadSocket; // Storage is blocked.
  }
}

function refresh() {
  raise("changed");
  raise("notices");
}

// Another tab may be signing in, and the reload needs its new cookie.
const reload = () => setTimeout(navigate, 700, () => location.replace(location.pathname + location.search));

// Takes each answer over HTTP, or nothing for a request that failed.
export function noteAnswer(response) {
  httpWorks = response?.status < 500;
  if (!httpWorks) failures = 0;
  if (connection && !isConnected()) httpWorks ? hear() : warn(400);
  // A whole page in answer means that the player has signed out, or may no longer be here.
  const isPage = httpWorks && /html/.test(response.headers.get("Content-Type"));
  if (isPage && (response.redirected || [403, 404, 409].includes(response.status))) reload();
}

// A real close would wait for the other end, which is gone.
function reconnect() {
  clearTimeout(connection.timer);
  connection.socket?.dispatchEvent(new CloseEvent("close", { code: 1006 }));
}

export function replaceLine() {
  doubt = clearTimeout(doubt);
  // The browser's six kept connections died too, and it drops one only when a request on it is given up.
  for (let i = 6; i--; ) fetchPart($("[rel=icon]").href, { method: "HEAD" }, 700).catch(() => {});
  for (const part of $$("[hx-get]")) htmx.trigger(part, "htmx:abort");
  connection.attempt = 0;
  if (!socket) refresh();
  reconnect();
}

function check() {
  if (!connection || !heardAt || doubt) return;
  doubt = setTimeout(replaceLine, isConnected() ? PING_MS : 200);
  if (isConnected()) socket.send("ping");
}

// Other news may have been waiting since before the sleep, and proves nothing.
on("pulse", () => (doubt = clearTimeout(doubt)));

on("htmx:ws:before:connection", ({ detail }) => {
  connection = detail.connection;
  clearTimeout(opening);
  opening = setTimeout(reconnect, OPENING_MS + Math.min(connection.attempt, 2) * 1000);
});

on("htmx:ws:after:connection", () => {
  // A page that names its revision is told what it missed before its first socket.
  const isTold = !heardAt && connection.socket.url.includes("revision=");
  socket = connection.socket;
  hadSocket = true;
  failures = 0;
  clearTimeout(opening);
  hear();
  if (!isTold) refresh();
});

on("htmx:ws:close", ({ detail }) => {
  const wasOpen = socket;
  const passesSockets = isProven();
  socket = null;
  if (detail.code === RELOAD) return reload();
  if (wasOpen) {
    warn(1500);
    raise("dropped");
    refresh();
  } else if (httpWorks && !passesSockets && ++failures === 3) {
    // Pages came between each try and the next, so this is no restart.
    fetchPart($("#offline").dataset.report, { method: "POST" }).catch(() => {});
  }
  httpWorks = false;
});

on("htmx:ws:before:message:incoming", ({ detail }) => {
  if (socket) hear();
  if (detail.message.data[0] === "{") {
    const news = JSON.parse(detail.message.data);
    raise(news.event, news);
  }
});

on("htmx:before:response", (event) => {
  const { raw } = event.detail.ctx.response;
  noteAnswer(raw);
  const next = raw.headers.get("HX-Redirect");
  if (next) follow(next);
  if (next || raw.redirected) event.preventDefault();
});
on("htmx:error", () => noteAnswer());

// A sleep may end with no event but a jump in the clock.
setInterval(() => {
  const now = Date.now();
  const hasSlept = Math.abs(now - tickedAt) > 2500;
  if (hasSlept || (socket && now - heardAt > QUIET_MS * (document.hidden ? 5 : 1))) check();
  tickedAt = now;
  // A first socket that is merely slow to open will bring the page up to date.
  const isAwaited = !heardAt && !connection?.attempt && now - loadedAt < FIRST_OPENING_MS;
  if (connection && !isConnected() && !isAwaited) raise("poll");
}, 250);

on("visibilitychange", () => document.hidden || check());
for (const type of ["online", "focus"]) addEventListener(type, check);
addEventListener("offline", () => socket && reconnect());
addEventListener("pageshow", (event) => (event.persisted && navigator.onLine ? location.reload() : check()));
