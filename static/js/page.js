// Small things that every script uses.

export const $ = (selector) => document.querySelector(selector);
export const $$ = (selector) => [...document.querySelectorAll(selector)];
export const on = (type, listener, options) => document.addEventListener(type, listener, options);
export const raise = (type, detail) => document.body.dispatchEvent(new CustomEvent(type, { detail, bubbles: true }));
export const isOn = (setting) => $(`[data-setting=${setting}]`)?.checked;
export const isCovered = () => $("dialog[open], .dropdown[open]");

export function element(tag, className, textContent) {
  return Object.assign(document.createElement(tag), { className, textContent });
}

export function toast(text, kind = "error") {
  const note = element("p", `toast ${kind}`, text);
  $("#toasts").replaceChildren(note);
  setTimeout(() => note.remove(), 3500);
  return note;
}

export const fetchPart = (url, options, timeout = 6000) =>
  fetch(url, { headers: { "HX-Request": "true" }, cache: "no-store", signal: AbortSignal.timeout(timeout), ...options });

export const morph = (target, text) => htmx.swap({ sourceElement: document.body, target, text, swap: "outerMorph" });
