// Nothing of one player's hand may stay in the page for the next.
import { $, on } from "./page.js";

// The log for screen readers may have named a card that was drawn.
const forgetSpeech = () => $("#hand") || $("#announcer").replaceChildren();
on("redrawn", forgetSpeech, true);

// Back can bring this very page up again, before it has asked whose turn it is.
addEventListener("pagehide", () => $("#hand") && $("#table").replaceChildren());
