// Quick fingers, on top of site.js. A double tap does nothing twice, and a quick tap on another button is not lost.
"use strict";

const DOUBLE_TAP_MS = 400;
const ECHO_MS = 800; // As DOUBLE_TAP_MS, while no answer has come to show that the first half was felt.
const FINGER_PX = 24; // How far the second half of a double tap may stray.
const PADS = ":is(#screen, #pad, #log, [data-numbs])"; // Each sends one request at a time, and is redrawn by its answer.
const SENDERS = `${PADS} :is(a[hx-get], form[hx-post] button[type=submit]), form[data-numbs] button[type=submit]`;
const REDRAWN = ["csrfmiddlewaretoken", "token", "batch", "last"]; // Fields that differ at every drawing.
const ASKED = ["about", "question"];

// The same for a button and for the one that is drawn in its place, unless that one answers another question.
function meaningOf(control) {
  if (!control.form) return control.getAttribute("hx-get");
  const { form, name, value, dataset } = control;
  const fields = [...new FormData(form)].filter(([each]) => !REDRAWN.includes(each));
  const question = form.querySelector("h2")?.textContent ?? (name === "do" || fields.filter(([each]) => ASKED.includes(each)));
  const said = fields.filter(([each]) => !ASKED.includes(each));
  return JSON.stringify([form.getAttribute("hx-post"), question, said, dataset.means ?? [name, value]]);
}

let lastTap = { at: 0 };
function tapOf(event) {
  const control = event.target.closest?.(SENDERS);
  const isKey = event.type === "click" && !event.detail;
  return { control, meaning: control && meaningOf(control), at: Date.now(), spot: isKey ? null : [event.clientX, event.clientY] };
}
const areNear = ({ spot: one }, { spot: other }) => one && other && Math.hypot(one[0] - other[0], one[1] - other[1]) < FINGER_PX;

// The finger's spot is covered for a moment, and so is whatever has appeared under it. The rest stays live.
let shieldTimer;
const lowerShields = () => document.querySelectorAll(".shield").forEach((each) => each.remove());
function shieldFinger(ms = DOUBLE_TAP_MS) {
  lowerShields();
  clearTimeout(shieldTimer);
  if (!lastTap.spot) return;
  const [x, y] = lastTap.spot;
  const under = document.elementFromPoint(x, y)?.closest("a, button, label, summary");
  for (const box of [new DOMRect(x - FINGER_PX, y - FINGER_PX, 2 * FINGER_PX, 2 * FINGER_PX), under?.getBoundingClientRect()]) {
    if (!box) continue;
    const shield = Object.assign(document.createElement("div"), { className: "shield" });
    for (const side of ["left", "top", "width", "height"]) shield.style[side] = `${box[side]}px`;
    shield.onmousedown = (event) => event.preventDefault(); // With no listener, a phone would give the touch to a button nearby.
    document.body.append(shield);
  }
  shieldTimer = setTimeout(lowerShields, ms);
}

// A tap made before the last one's answer is held, then pressed if its button is still on offer.
let sending = null;
let held = [];
let heldMs = 0; // How long the tap that is being pressed has waited.
let pressing = false;
function pressHeld() {
  while (held.length && !sending) {
    const tap = held.shift();
    const twin = [...document.querySelectorAll(SENDERS)].find((each) => meaningOf(each) === tap.meaning);
    [pressing, heldMs] = [true, Date.now() - tap.at];
    twin?.click();
    [pressing, heldMs] = [false, 0];
  }
}

const isOffline = () => document.querySelector(`${PADS} .waiting`);
function isEcho(tap) {
  const isSame = tap.meaning === lastTap.meaning;
  if (isOffline()) return tap.at - lastTap.at < ECHO_MS && (isSame || areNear(tap, lastTap));
  return sending && (isSame || (tap.at - lastTap.at < ECHO_MS && areNear(tap, lastTap)));
}

// A button that is redrawn while a finger is on it gets no click, or gives it to another.
let touch = null;
let isSpent = false;
on("pointerdown", (event) => {
  const tap = tapOf(event);
  [touch, isSpent] = [tap.control && !event.button ? { ...tap, isEcho: isEcho(tap) } : null, false];
});
on("pointerup", (event) => {
  const tap = touch;
  touch = null;
  if (!tap || tap.control.isConnected || !areNear(tap, tapOf(event))) return;
  isSpent = true;
  if (tap.isEcho) return;
  held.push((lastTap = tap));
  pressHeld();
});

window.addEventListener("click", (event) => {
  if (pressing || event.target.matches(".shield")) return;
  const tap = tapOf(event);
  const isVoid = (isSpent && tap.spot) || (tap.control && isEcho(tap));
  const waits = tap.control && sending && !isOffline();
  isSpent = false;
  if (!isVoid) lastTap = tap;
  if (!isVoid && waits) held.push(tap);
  if (!isVoid && !waits) return;
  event.preventDefault();
  event.stopPropagation();
}, true);

// Not htmx's own event, which is lost if a poll has redrawn the sender. By now the page has scrolled and sent its backlog.
on("htmx:beforeSend", ({ detail: { elt: sender, xhr } }) => {
  if (!sender.closest(PADS)) return;
  const isRetry = sender.matches(".waiting");
  sending = xhr;
  xhr.addEventListener("loadend", () => {
    if (sending === xhr) sending = null;
    if (isLost(xhr)) {
      if (!isRetry) lastTap.at = Date.now();
    } else {
      shieldFinger(sender.dataset.numb);
      if (xhr.status >= 400 || document.querySelector("#refusal p, [data-numbs] .error")) held = [];
    }
    pressHeld();
  });
});
