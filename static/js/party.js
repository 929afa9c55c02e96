// A Party's bet shows at once, on the button that was pressed.
import { $, $$, on } from "./page.js";

on("pending", ({ detail }) => $(`.bets [value="${detail.action}"]`)?.classList.add("pressed"));
on("settled", () => $$(".bets .pressed").forEach((button) => button.classList.remove("pressed")));
