// The shootout's clock. The server keeps it; this counts it down, by the server's time rather than the phone's.
"use strict";

const TICK_MS = 100;
let ahead = 0;
let heard = null;
function serverNow() {
  const stamp = byId("edits");
  if (stamp !== heard) [heard, ahead] = [stamp, Number(stamp.dataset.now) - Date.now() / 1000];
  return Date.now() / 1000 + ahead;
}

const secondsLeft = ({ left, since }) => left - (since ? Math.max(serverNow() - since, 0) : 0);
function tick() {
  serverNow();
  const clock = document.querySelector(".clock");
  if (!clock) return;
  const seconds = Math.max(Math.ceil(secondsLeft(clock.dataset)), 0);
  const face = clock.querySelector("b");
  if (face.textContent !== String(seconds)) face.textContent = seconds;
  clock.classList.toggle("running", Boolean(clock.dataset.since));
  clock.classList.toggle("low", seconds <= 10);
  clock.classList.toggle("expired", !seconds);
}
tick();
setInterval(tick, TICK_MS);

// A tap counts from the moment it was made, however long a bad connection holds it up.
const tappedAt = () => serverNow() - heldMs / 1000;
on("htmx:configRequest", (event) => {
  const { verb, formData } = event.detail;
  if (verb === "post" && !formData.has("at")) formData.set("at", tappedAt());
});
function press(move) {
  const clock = document.querySelector(".clock")?.dataset;
  if (!clock || !["start", "stop", "attempt"].includes(move)) return;
  clock.left = secondsLeft(clock);
  clock.since = move === "start" ? serverNow() : "";
  tick();
}
on("htmx:beforeSend", ({ detail }) => detail.elt.matches(".waiting") || press(detail.requestConfig.formData.get("do")));
on("tap-queued", ({ detail: tap }) => {
  tap.at = tappedAt();
  press(tap.do);
});
