// The shootout's clock. The server keeps it; this counts it down, and obeys the taps that are still on their way.
import { serverNow } from "./server-time.js";
import * as queue from "./taps/queue.js";

const TICK_MS = 100;

const secondsLeft = ({ left, since }, now) => left - (since ? Math.max(now - since, 0) : 0);

function afterWaitingTaps({ left, since }) {
  let clock = { left, since };
  for (const tap of queue.inLine().filter(({ url }) => url === location.pathname)) {
    const fields = new URLSearchParams(tap.body);
    const move = fields.get("do");
    const at = Number(fields.get("at"));
    if (move === "start" && !clock.since) clock.since = at;
    if (move === "stop" || move === "attempt") clock = { left: secondsLeft(clock, at), since: "" };
  }
  return clock;
}

function tick() {
  const dial = document.querySelector(".clock");
  if (!dial) return;
  const clock = afterWaitingTaps(dial.dataset);
  const seconds = Math.max(Math.ceil(secondsLeft(clock, serverNow())), 0);
  const face = dial.querySelector("b");
  if (face.textContent !== String(seconds)) face.textContent = seconds;
  dial.classList.toggle("running", Boolean(clock.since));
  dial.classList.toggle("low", seconds <= 10);
  dial.classList.toggle("expired", !seconds);
}
tick();
setInterval(tick, TICK_MS);
queue.events.addEventListener("change", tick);
on("htmx:afterSettle", tick);
