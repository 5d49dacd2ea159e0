// Plays a battle on the field that the server drew, from the API's frames.

/**
 * @typedef {{side: string, number: number, x: number, y: number, facing: number}} Ship
 * @typedef {{x: number, y: number, blast: number, text: string}} Loss
 * @typedef {{step: number, ships: Ship[], greenMissiles: number[], redMissiles: number[], losses: Loss[]}} Frame
 */

const STEP_MS = 80;
/** For how many steps a loss stays on the field. */
const AFTERGLOW = 10;

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const slider = /** @type {HTMLInputElement} */ (part("step"));
/** @type {Frame[]} */
const frames = [];
let timer = 0;

/** @param {number[]} places The x and then the y of each. */
const dots = (places) => places.map((value, at) => (at % 2 ? `${value}h0` : `M${value} `)).join("");

/** @param {Loss} loss */
function ring({ x, y, blast }) {
  const radius = Math.max(blast, 10);
  const half = `a${radius} ${radius} 0 1 0`;
  return `M${x - radius} ${y}${half} ${2 * radius} 0${half} ${-2 * radius} 0`;
}

/** @param {number} wanted */
function draw(wanted) {
  const step = Math.min(wanted, frames.length - 1);
  const frame = frames[step];
  for (const shape of document.querySelectorAll(".ship")) {
    const ship = frame.ships.find(({ side, number }) => `${side}-${number}` === shape.id);
    shape.setAttribute("visibility", ship ? "visible" : "hidden");
    if (ship) shape.setAttribute("transform", `translate(${ship.x} ${ship.y}) rotate(${ship.facing})`);
  }
  part("green-missiles").setAttribute("d", dots(frame.greenMissiles));
  part("red-missiles").setAttribute("d", dots(frame.redMissiles));
  const past = frames.slice(0, step + 1);
  part("blasts").setAttribute("d", past.slice(-AFTERGLOW).flatMap(({ losses }) => losses.map(ring)).join(""));
  const latest = past.filter(({ losses }) => losses.length > 0).pop();
  const news = latest && `Step ${latest.step}: ${latest.losses.map(({ text }) => text).join(". ")}.`;
  part("news").textContent = news || "No ship is lost yet.";
  slider.value = part("clock").textContent = String(step);
}

function pause() {
  clearInterval(timer);
  timer = 0;
  part("play").textContent = "Play";
}

function play() {
  if (slider.value === slider.max) draw(0);
  part("play").textContent = "Pause";
  timer = setInterval(() => (slider.value === slider.max ? pause() : draw(slider.valueAsNumber + 1)), STEP_MS);
}

/** @param {string} address */
async function watch(address) {
  let token = "";
  do {
    const answer = await fetch(`${address}&pageToken=${encodeURIComponent(token)}`);
    if (!answer.ok) throw new Error(answer.statusText);
    /** @type {{frames: Frame[], nextPageToken: string}} */
    const page = await answer.json();
    frames.push(...page.frames);
    part("controls").hidden = false;
    if (!token && !matchMedia("(prefers-reduced-motion: reduce)").matches) play();
    token = page.nextPageToken;
  } while (token);
}

part("play").addEventListener("click", () => (timer ? pause() : play()));
slider.addEventListener("input", () => {
  pause();
  draw(slider.valueAsNumber);
});
watch(part("battle").dataset.frames || "").catch(() => {
  pause();
  part("news").textContent = "The battle could not be fetched. Reload the page to try again.";
});

export {};
