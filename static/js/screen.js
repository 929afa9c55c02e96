// The shared screen: stays awake, and sounds without being pressed where the browser lets it.

import { $, $$, on } from "./page.js";
import { sound } from "./sound.js";

// The lock needs HTTPS or this very machine, and is lost whenever the page is hidden.
const stayAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
for (const type of ["visibilitychange", "click"]) on(type, stayAwake);
stayAwake();

// Most browsers let the press that opened the screen count for its later pages. The others need one more.
const probe = new AudioContext();
const offer = setTimeout(() => ($("#start-sound").hidden = false), 1500);
function trySound() {
  probe.resume().then(() => {
    clearTimeout(offer);
    $("#start-sound").hidden = true;
  });
}
on("click", trySound);
document.body.click();

const present = () => $$("[data-member]").length;
let before = present();
on("htmx:after:swap", () => before < (before = present()) && sound("score"));
