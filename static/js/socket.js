// The page's socket: turns its news into DOM events, and notices when it has died quietly.

import { $, on, raise } from "./page.js";

const RELOAD = 4403;
const SILENCE_MS = 50000; // the server is never quiet for more than forty seconds

let socket, silence, warning;

export const isConnected = () => socket?.readyState === WebSocket.OPEN;

// A real close would wait for the other end, which is gone.
export const reconnect = () => socket?.dispatchEvent(new CloseEvent("close", { code: 1006 }));

function expectNews() {
  clearTimeout(silence);
  silence = setTimeout(reconnect, SILENCE_MS);
}

on("htmx:ws:after:connection", ({ detail }) => {
  socket = detail.connection.socket;
  warning = clearTimeout(warning);
  $("#offline").hidden = true;
  expectNews();
  raise("changed");
  raise("invited");
});

on("htmx:ws:close", ({ detail }) => {
  socket = null;
  // Another tab may be signing in, and the reload needs its new cookie.
  if (detail.code === RELOAD) setTimeout(() => location.replace(location.pathname + location.search), 700);
  else warning ??= setTimeout(() => ($("#offline").hidden = false), 400);
});

on("htmx:ws:before:message:incoming", ({ detail }) => {
  expectNews();
  if (detail.message.data[0] === "{") {
    const news = JSON.parse(detail.message.data);
    raise(news.event, news);
  }
});

addEventListener("offline", reconnect);
addEventListener("pageshow", (event) => event.persisted && location.reload());
