// Loads a page on the site's behalf, but never over one that is already on its way.

// No event says that a navigation was called off, so after this long it is taken to be.
const PATIENCE_MS = 30000;

let begunAt = -Infinity;
let retry;
const begin = () => (begunAt = Date.now());

export function navigate(go) {
  clearTimeout(retry);
  if (Date.now() - begunAt < PATIENCE_MS) return (retry = setTimeout(navigate, 500, go));
  begin();
  go();
}

export const follow = (url) => navigate(() => location.assign(url));

// An iPhone raises no "beforeunload", so forms and links are watched too.
addEventListener("beforeunload", begin);
addEventListener("submit", (event) => event.defaultPrevented || event.target.method === "dialog" || begin());
addEventListener("click", (event) => {
  const stays = event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!stays && event.target.closest("a[href]:not([download], [target], [href^='#'])")) begin();
});
addEventListener("pageshow", (event) => event.persisted && (clearTimeout(retry), (begunAt = -Infinity)));
