// Quick fingers on a warband's shop and decisions, which send one request at a time and are redrawn by its answer.
// A tap made before that answer is held, then pressed if its button is still on offer.
import { areNear, meaningOf, shieldFinger, watchTaps } from "./double-tap.js";

const ECHO_MS = 800; // Longer than a double tap: until the answer, nothing shows that the first half was felt.
const BUTTONS = "[data-numbs] form[hx-post] button[type=submit], form[data-numbs] button[type=submit]";

let sending = null;
let held = [];
let isPressing = false;

function pressHeld() {
  while (held.length && !sending) {
    const { meaning } = held.shift();
    isPressing = true;
    [...document.querySelectorAll(BUTTONS)].find((button) => meaningOf(button) === meaning)?.click();
    isPressing = false;
  }
}

watchTaps(BUTTONS, {
  isEcho(tap, last) {
    const isUnanswered = sending || document.querySelector(".waiting");
    return isUnanswered && (tap.meaning === last.meaning || (tap.at - last.at < ECHO_MS && areNear(tap, last)));
  },
  take(tap) {
    if (isPressing || (!sending && tap.control.isConnected)) return false;
    held.push(tap);
    pressHeld();
    return true;
  },
});

on("htmx:beforeSend", ({ detail: { elt: sender, xhr } }) => {
  if (!sender.closest("[data-numbs]")) return;
  sending = xhr;
  xhr.addEventListener("loadend", () => {
    if (sending === xhr) sending = null;
    if (!isLost(xhr)) {
      shieldFinger();
      if (xhr.status >= 400 || document.querySelector("[data-numbs] .error")) held = [];
    }
    pressHeld();
  });
});
