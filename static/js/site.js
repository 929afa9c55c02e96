// What every page has: shortcuts, menus, remembered switches and copying a link.

import { $, $$, isCovered, isOn, on, toast } from "./page.js";
import "./socket.js";
import "./zone.js";

for (const box of $$("[data-setting]")) {
  try {
    box.checked = localStorage[box.dataset.setting] !== "off";
    box.onchange = () => (localStorage[box.dataset.setting] = box.checked ? "on" : "off");
  } catch {
    // Storage is blocked, so the switch lasts for this page.
  }
}

for (const note of $$("#toasts p")) setTimeout(() => note.remove(), 7000);

function closeMenus(except) {
  for (const menu of $$(".dropdown[open]")) {
    if (menu.contains(except)) continue;
    if (menu.contains(document.activeElement)) menu.firstElementChild.focus();
    for (const opened of [menu, ...menu.querySelectorAll("details")]) opened.open = false;
  }
}

on("pointerdown", ({ target }) => closeMenus(target));

// A question at a menu's lower edge would open out of sight.
on("toggle", ({ target }) => target.matches(".menu [open]") && target.scrollIntoView({ block: "nearest" }), true);

on("keydown", (event) => {
  const { key, target } = event;
  if (key === "Escape" && $(".dropdown[open]")) return closeMenus(null);
  const typing = target.matches("textarea, select, input:not([type=checkbox], [type=radio])");
  if (event.ctrlKey || event.metaKey || event.altKey || typing || isCovered()) return;
  if (key === "?") return $("#shortcuts").showModal();
  if (key.length === 1 && (event.repeat || !isOn("keys"))) return;
  const name = key.length === 1 ? key.toLowerCase() : key;
  const control = $$("[data-key]").find((c) => c.dataset.key === name && c.offsetParent && !c.disabled);
  if (control) {
    event.preventDefault();
    (control.control ?? control).click(); // a label would take the focus
  }
});

on("click", ({ target }) => {
  closeMenus(target.closest("[name=react], [data-shortcuts], [data-action=stay]") ? null : target);
  if (target.closest("[data-shortcuts]")) $("#shortcuts").showModal();
  const copier = target.closest("[data-copy]");
  if (copier) {
    // The clipboard API needs HTTPS, which a home network lacks.
    $("#link").select();
    if (document.execCommand("copy")) toast(copier.dataset.copy, "success");
    copier.focus();
  }
});
