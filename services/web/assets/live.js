// Changes a page in place, from the server's own rendering of it. Pages work without this.

const POLL_MS = 2000;

/**
 * The page at an address, or null if it cannot be had just now.
 * @param {string} address
 * @returns {Promise<Document | null>}
 */
async function load(address) {
  try {
    // The browser asks with its ETag, so a page that has not changed is not sent again.
    const answer = await fetch(address, { cache: "no-cache" });
    return answer.ok ? new DOMParser().parseFromString(await answer.text(), "text/html") : null;
  } catch (error) {
    return null;
  }
}

/**
 * Takes the live parts that differ from a newer page, and keeps the focus on the same link.
 * @param {Document} newer
 */
function show(newer) {
  for (const part of document.querySelectorAll("[data-live]")) {
    const fresh = newer.getElementById(part.id);
    if (!fresh || fresh.isEqualNode(part)) continue;
    const focused = [...part.querySelectorAll("a")].find((link) => link === document.activeElement);
    part.replaceChildren(...fresh.childNodes);
    if (!focused) continue;
    const links = [...part.querySelectorAll("a")];
    const same = links.find((link) => (focused.id ? link.id === focused.id : link.href === focused.href));
    if (same) same.focus({ preventScroll: true });
  }
}

async function follow() {
  const newer = document.hidden ? null : await load(location.href);
  if (newer) show(newer);
  setTimeout(follow, POLL_MS);
}

/** @param {HTMLElement} replay */
function stepThrough(replay) {
  const last = Number(replay.dataset.last);
  let wanted = Number(replay.dataset.step);

  /** @param {string} to A step's number, or the name of a button. */
  async function go(to) {
    /** @type {Record<string, number>} */
    const named = { first: 0, back: wanted - 1, next: wanted + 1, last };
    const step = Math.max(0, Math.min(last, to in named ? named[to] : Number(to)));
    wanted = step;
    const address = `?step=${step}`;
    const newer = await load(address);
    if (step !== wanted) return;
    if (!newer) return location.assign(address);
    show(newer);
    history.replaceState(null, "", address);
  }

  /** @type {Record<string, string>} */
  const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last" };
  /** @param {KeyboardEvent | MouseEvent} event */
  const isPlain = (event) => !(event.altKey || event.ctrlKey || event.metaKey || event.shiftKey);
  document.addEventListener("keydown", (event) => {
    if (!(event.key in keys && isPlain(event))) return;
    event.preventDefault();
    go(keys[event.key]);
  });
  replay.addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a");
    if (!(link && link.dataset.to && isPlain(event))) return;
    event.preventDefault();
    go(link.dataset.to);
  });
}

const replay = document.querySelector("[data-step]");
if (replay instanceof HTMLElement) stepThrough(replay);
if (document.querySelector("[data-follow]")) setTimeout(follow, POLL_MS);

export {};
