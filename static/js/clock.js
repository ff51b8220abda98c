// The shootout's clock. The server keeps it; this counts it down, and obeys the taps that are still on their way.
import { serverNow } from "./server-time.js";
import * as queue from "./taps/queue.js";

const TICK_MS = 100;

const secondsLeft = ({ left, since }, now) => left - (since ? Math.max(now - since, 0) : 0);

// Each move adds the clock that it leaves, and each Undo takes one away, as on the server.
function afterWaitingTaps({ left, since, history }) {
  const { earlier, counted, full } = JSON.parse(history);
  const clocks = [...earlier, { left, since }];
  for (const tap of queue.inLine().filter(({ id, url }) => url === location.pathname && !counted.includes(id))) {
    const fields = new URLSearchParams(tap.body);
    const move = fields.get("do");
    const at = Number(fields.get("at"));
    const clock = clocks.at(-1);
    const stopped = { left: secondsLeft(clock, at), since: null };
    if (fields.has("undo")) clocks.length = Math.max(clocks.length - 1, 1);
    else if (move === "start") clocks.push({ left: clock.left, since: clock.since || at });
    else if (move === "stop") clocks.push(stopped);
    else if (move === "attempt") clocks.push(...(clock.since ? [stopped] : []), { left: full, since: null });
    else clocks.push(clock);
  }
  return clocks.at(-1);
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
