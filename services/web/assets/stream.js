// Keeps a page current from its stream, and sends its forms without a reload. After each change the
// document gets the event `changed`, and after each form `answered`.

import { morph } from "./morph.js";

/** The server sends something every five seconds. */
const SILENCE_MS = 12000;
const RETRY_MS = 1000;
const PROBLEM_MS = 6000;

/** @type {Set<HTMLFormElement>} */
const sending = new Set();
/** A form's answer has sent the visitor to another page, which has yet to load. */
let isLeaving = false;
addEventListener("pageshow", () => (isLeaving = false));

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} markup */
function show(markup) {
  const logs = [...document.querySelectorAll("[role=log]")];
  const atEnd = logs.filter((log) => log.scrollHeight - log.scrollTop - log.clientHeight < 40);
  const template = document.createElement("template");
  template.innerHTML = markup;
  for (const fresh of [...template.content.children]) {
    const old = document.getElementById(fresh.id);
    if (old) morph(old, fresh);
  }
  for (const log of atEnd) log.scrollTop = log.scrollHeight;
  document.dispatchEvent(new Event("changed"));
}

/** @param {HTMLElement} stream It names the address, and gets the event `moved` if that changes. */
function follow(stream) {
  /** @type {EventSource | undefined} */
  let source;
  let heardAt = Date.now();
  let failures = 0;
  let timer = 0;

  function connect() {
    source?.close();
    source = new EventSource(stream.dataset.stream ?? "");
    source.addEventListener("message", (event) => {
      hear();
      show(event.data);
    });
    source.addEventListener("pulse", hear);
    source.addEventListener("reload", () => {
      if (!sending.size && !isLeaving) return location.reload();
      // The form that ended the stream, such as one to leave a table, says where to go next.
      source?.close();
      later(connect, RETRY_MS);
    });
    source.addEventListener("go", (event) => location.assign(event.data));
    // By itself it would give up for good on an answer that is not 200.
    source.addEventListener("error", fail);
    later(fail, SILENCE_MS);
  }

  function hear() {
    [heardAt, failures] = [Date.now(), 0];
    byId("lost").hidden = true;
    later(fail, SILENCE_MS);
  }

  // A stream also ends when its login is renewed, which is no news.
  function fail() {
    source?.close();
    byId("lost").hidden = failures === 0 && Date.now() - heardAt < SILENCE_MS;
    later(connect, failures++ === 0 ? 0 : RETRY_MS * (1 + Math.random()));
  }

  /**
   * @param {() => void} step
   * @param {number} delay
   */
  function later(step, delay) {
    clearTimeout(timer);
    timer = setTimeout(step, delay);
  }

  // A phone freezes a hidden tab, with its timers.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && Date.now() - heardAt > SILENCE_MS) fail();
  });
  addEventListener("offline", () => {
    failures += 1;
    fail();
  });
  addEventListener("online", connect);
  stream.addEventListener("moved", connect);
  connect();
}

let problemTimer = 0;

/** @param {string} text Empty if all is well. */
function tell(text) {
  const problem = byId("problem");
  [problem.textContent, problem.hidden] = [text, !text];
  clearTimeout(problemTimer);
  if (text) problemTimer = setTimeout(tell, PROBLEM_MS, "");
}

/** @param {HTMLInputElement} field */
const draftKey = (field) => `${location.pathname}#${field.id}`;

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
async function send(form, button) {
  const body = new URLSearchParams();
  new FormData(form).forEach((value, name) => body.append(name, String(value)));
  if (button instanceof HTMLButtonElement && button.name) body.append(button.name, button.value);
  const fields = [...form.elements].filter((field) => field instanceof HTMLInputElement);
  const typed = /** @type {HTMLInputElement[]} */ (fields).map((field) => ({ field, text: field.value }));
  try {
    const address = button?.getAttribute("formaction") || form.getAttribute("action") || "";
    const answer = await fetch(address, { method: "POST", body, headers: { Accept: "text/plain" } });
    if (answer.redirected) {
      isLeaving = true;
      return location.assign(answer.url);
    }
    const isOurs = answer.headers.get("Content-Type")?.startsWith("text/plain");
    if (!answer.ok) return tell(isOurs ? await answer.text() : "The server is not answering. Try again.");
    tell("");
    for (const { field, text } of typed) {
      if (field.type === "checkbox") field.checked = field.defaultChecked;
      if (field.type !== "text" || field.value !== text) continue;
      field.value = "";
      sessionStorage.removeItem(draftKey(field));
    }
    form.closest("dialog")?.close();
  } catch (error) {
    tell("That was not sent, as there is no connection. Try again.");
  }
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement && "send" in form.dataset)) return;
  event.preventDefault();
  // A double tap says it once. A form that names the last event is guarded by the server.
  if (sending.has(form) && !form.elements.namedItem("seen")) return;
  sending.add(form);
  await send(form, event.submitter);
  sending.delete(form);
  document.dispatchEvent(new Event("answered"));
});

document.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement && target.type === "text" && target.id) {
    sessionStorage.setItem(draftKey(target), target.value);
  }
});

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  const dialog = document.getElementById(target.closest("[data-opens]")?.getAttribute("data-opens") || "");
  if (dialog instanceof HTMLDialogElement) {
    target.closest("dialog")?.close();
    dialog.showModal();
  } else if (target instanceof HTMLDialogElement || target.closest("[data-closes]")) {
    // A dialog's own box is only its backdrop.
    target.closest("dialog")?.close();
  }
});

for (const field of document.querySelectorAll("input")) {
  if (field.type === "text" && field.id) field.value = sessionStorage.getItem(draftKey(field)) ?? field.value;
}
const stream = document.querySelector("[data-stream]");
if (stream instanceof HTMLElement) follow(stream);
