// Shows times in the visitor's own zone, and fills in what only the browser knows of a new tournament.
import "./stream.js";

const FORMAT = new Intl.DateTimeFormat(undefined, {
  weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit",
});

function showLocalTimes() {
  for (const time of document.querySelectorAll("time")) {
    if ("local" in time.dataset) time.textContent = FORMAT.format(new Date(time.dateTime));
  }
}
document.addEventListener("changed", showLocalTimes);
showLocalTimes();

const zone = document.querySelector("[name=time_zone]");
if (zone instanceof HTMLInputElement && !zone.value) zone.value = FORMAT.resolvedOptions().timeZone;

const [file, hands] = [document.getElementById("hands-file"), document.querySelector("[name=hands]")];
if (file instanceof HTMLInputElement && hands instanceof HTMLInputElement) {
  file.addEventListener("change", async () => {
    hands.value = (await file.files?.[0]?.text()) ?? "";
  });
}
