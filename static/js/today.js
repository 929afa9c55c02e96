// A page that names today loads again when that is not the device's date: on a first visit, or after midnight.
import { navigate } from "./navigation.js";
import { $, on } from "./page.js";
import "./zone.js";

function check() {
  const today = new Date().toLocaleDateString("sv"); // Swedish dates are written as 2026-12-31
  const shown = $("[data-today]").dataset.today;
  if (today === shown || document.hidden || !navigator.onLine) return;
  // The device's clock may be wrong, so a second try waits a minute, and a third never comes.
  const { tries = 0, at = 0 } = history.state?.today === today ? history.state : {};
  if (tries > 1 || Date.now() - at < 60000) return;
  history.replaceState({ today, tries: tries + 1, at: Date.now() }, "");
  navigate(() => location.reload());
}

on("visibilitychange", check);
setInterval(check, 2000);
check();
