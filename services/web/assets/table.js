// Choosing a move by touch, mouse or keyboard, and making a turn hard to miss. Which moves are legal
// is the server's to say: they are the buttons that it enables.

import { settings } from "./settings.js";
import { byId } from "./stream.js";

const MOVES = "button[name=move]:enabled";
/** The clock shows for a move's last seconds. */
const WARNING_SECONDS = 30;
const LATEST_MS = 4000;
/** Such as the director's words, which nobody must miss. */
const URGENT_MS = 10000;
/** A second press within this time is taken for a slip. */
const DOUBLE_PRESS_MS = 500;
/** After this long the table has marked a player away, and starts their clock again. */
const AWAY_MS = 6000;
const TITLE = document.title;

/** @param {string} selector */
const all = (selector) => /** @type {HTMLButtonElement[]} */ ([...document.querySelectorAll(selector)]);
/** @param {EventTarget | null} target */
const moveAt = (target) => /** @type {HTMLButtonElement | null} */ (target instanceof Element ? target.closest(MOVES) : null);
const chosen = () => all(`${MOVES}[data-chosen]`)[0];

/** How the visitor last did something. */
let device = "";
addEventListener("pointerdown", (event) => (device = event.pointerType), true);
addEventListener("keydown", () => (device = "keyboard"), true);

/** @param {HTMLButtonElement | null | undefined} move */
function explain(move) {
  const hint = byId("hint");
  hint.textContent = move?.title ? `Partner will read: ${move.title}` : "";
  hint.hidden = !hint.textContent;
}

/** @param {HTMLButtonElement} [move] */
function choose(move) {
  for (const other of all("[data-chosen]")) delete other.dataset.chosen;
  if (move) move.dataset.chosen = "";
  const confirm = byId("confirm");
  confirm.hidden = !move;
  confirm.textContent = move ? `${move.dataset.verb ?? ""} ${move.getAttribute("aria-label")}` : "";
  explain(move);
}

let lastSent = { value: "", at: 0 };

document.addEventListener("click", (event) => {
  const move = moveAt(event.target);
  if (event.target === byId("confirm")) return chosen()?.click();
  if (!move) return choose();
  // The next move may already be on offer under the same finger or key.
  const isSame = move.value === lastSent.value || device === "keyboard";
  if (isSame && Date.now() - lastSent.at < DOUBLE_PRESS_MS) return event.preventDefault();
  // A click that a script or a screen reader makes has no count.
  const isTouch = event.detail > 0 && (device === "touch" || device === "pen");
  if ((isTouch || settings.confirm) && !("direct" in move.dataset) && move !== chosen()) {
    event.preventDefault();
    return choose(move);
  }
  choose();
  move.dataset.chosen = "sent";
  lastSent = { value: move.value, at: Date.now() };
});
document.addEventListener("answered", () => {
  for (const sent of all("[data-chosen=sent]")) delete sent.dataset.chosen;
  // The cards of a refused set must not become part of the next.
  all("[data-picks]")[0]?.form?.reset();
});
for (const name of ["mouseover", "focusin"]) {
  document.addEventListener(name, ({ target }) => explain(chosen() ?? moveAt(target)));
}

document.addEventListener("change", () => {
  const [button] = all("[data-picks]");
  if (button && all("[name=pick]:checked").length === Number(button.dataset.picks)) button.click();
});

/** The arrows go from move to move. */
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.repeat) return event.preventDefault();
  if (event.key === "Escape") return choose();
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  const [moves, here] = [all(MOVES), moveAt(event.target)];
  if (!step || !here) return;
  event.preventDefault();
  moves[(moves.indexOf(here) + step + moves.length) % moves.length].focus();
});

// Making it takes several frames, so it is not left until a touch.
const audio = new AudioContext();
// A browser allows sound only after the visitor has done something.
addEventListener("click", () => audio.resume());

function chime() {
  if (audio.state !== "running" || !settings.sound) return;
  const [tone, volume, now] = [audio.createOscillator(), audio.createGain(), audio.currentTime];
  tone.frequency.value = 660;
  volume.gain.setValueAtTime(0.15, now);
  volume.gain.exponentialRampToValueAtTime(0.001, now + 0.4);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(now + 0.4);
}

let [wasTurn, lastStatus] = [false, ""];

function noticeTurn() {
  const status = byId("status");
  const isTurn = "turn" in status.dataset;
  document.title = isTurn ? `● Your turn · ${TITLE}` : TITLE;
  if (isTurn && !wasTurn) chime();
  wasTurn = isTurn;
  if (status.textContent !== lastStatus) {
    lastStatus = status.textContent ?? "";
    choose();
  }
  // The button that had the focus has just been used up.
  const focused = document.activeElement;
  const isLost = focused === document.body || (focused instanceof HTMLButtonElement && focused.disabled);
  if (device === "keyboard" && isLost) (all("[data-due]")[0] ?? all(MOVES)[0])?.focus();
}

/** When the turn began is kept through a reload. */
function showClock() {
  const [timed, now] = [all("[data-clock]")[0]?.dataset, Date.now()];
  const [turn, kept] = [timed?.clockFor, JSON.parse(sessionStorage.getItem("clock") ?? "{}")];
  const began = kept.turn === turn && now - kept.now < AWAY_MS ? kept.began : now;
  sessionStorage.setItem("clock", JSON.stringify({ turn, began, now }));
  const seconds = Number(timed?.clock) - (now - began) / 1000;
  const clock = byId("clock");
  clock.hidden = !(seconds <= WARNING_SECONDS);
  clock.textContent = `${Math.max(0, Math.floor(seconds))} s`;
}

const lastSaid = () => all("#log :is(.speech, .private, .urgent)").pop();
let [lastRead, lastShown, latestTimer] = [lastSaid(), lastSaid(), 0];

/** On a phone the talk lies over the table, so it opens only when asked, and a new line shows briefly. */
function noticeTalk() {
  const [line, latest] = [lastSaid(), byId("latest")];
  if (byId("talk").offsetParent) lastRead = lastShown = line;
  byId("unread").hidden = line === lastRead;
  if (!line || line === lastShown) return;
  lastShown = line;
  latest.replaceChildren(Object.assign(document.createElement("p"), { textContent: line.textContent }));
  clearTimeout(latestTimer);
  latestTimer = setTimeout(() => latest.replaceChildren(), line.matches(".urgent") ? URGENT_MS : LATEST_MS);
}

byId("talk-button").addEventListener("click", () => {
  const isOpen = byId("table").classList.toggle("talking");
  byId("talk-button").setAttribute("aria-expanded", String(isOpen));
  byId("log").scrollTop = byId("log").scrollHeight;
  noticeTalk();
});

document.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a");
  if (!link) return;
  // Leaving the page would leave the table waiting.
  if (link.closest("[data-new-tabs]")) link.target = "_blank";
  if (!("share" in link.dataset)) return;
  event.preventDefault();
  const show = () => prompt("Copy this link, and send it to your friend:", link.href);
  // There is a clipboard only over HTTPS.
  if (navigator.clipboard) navigator.clipboard.writeText(link.href).then(() => (link.textContent = "Copied"), show);
  else show();
});

/** Someone whose link came during a ranked board watches it, and sits down when it ends. */
function takeWantedSeat() {
  const seat = new URLSearchParams(location.search).get("seat");
  const button = all("button[name=sit]").find(({ value }) => value === seat);
  if (!button) return;
  history.replaceState(null, "", location.pathname);
  button.click();
}

document.addEventListener("changed", () => {
  takeWantedSeat();
  noticeTurn();
  noticeTalk();
});
noticeTurn();
setInterval(showClock, 500);
