// The visitor's own settings at a table, which this browser keeps.

const KEY = "table settings";

/** @type {Record<string, string | boolean>} */
export const settings = { sound: true, confirm: false, colours: false, pace: "100", ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };

function apply() {
  document.body.classList.toggle("four-colours", Boolean(settings.colours));
  // The server paces the robots' moves.
  const stream = /** @type {HTMLElement} */ (document.querySelector("[data-stream]"));
  const address = `${stream.dataset.stream?.split("?")[0]}?pace=${settings.pace}`;
  if (stream.dataset.stream === address) return;
  stream.dataset.stream = address;
  stream.dispatchEvent(new Event("moved"));
}

for (const field of document.querySelectorAll("[data-setting]")) {
  const name = field.getAttribute("data-setting") ?? "";
  if (field instanceof HTMLInputElement) field.checked = Boolean(settings[name]);
  if (field instanceof HTMLSelectElement) field.value = String(settings[name]);
  field.addEventListener("change", () => {
    settings[name] = field instanceof HTMLInputElement ? field.checked : /** @type {HTMLSelectElement} */ (field).value;
    localStorage.setItem(KEY, JSON.stringify(settings));
    apply();
  });
}
apply();
