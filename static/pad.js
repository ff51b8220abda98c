// A pad of buttons that writes to a draft, on top of taps.js.
"use strict";

const TAPPED = ":is(#pad, #aside, #state, #log)";

// A tap that waits to be sent again must land before any other, Back included.
on("htmx:beforeRequest", (event) => {
  const waiting = document.querySelector(`${TAPPED} .waiting`);
  if (waiting && waiting !== event.detail.elt && event.detail.elt.closest(TAPPED)) event.preventDefault();
});

// An open picker is a step in the history, so that the phone's Back button closes it.
const closer = () => document.querySelector("#pad [data-close]");
let isClosing = false; // The history is a moment behind, and another picker may have opened by then.
function padRedrawn() {
  if (isClosing) return;
  if (closer() && !history.state?.picker) history.pushState({ picker: true }, "");
  isClosing = !closer() && Boolean(history.state?.picker);
  if (isClosing) history.back();
}
history.scrollRestoration = "manual";
window.addEventListener("popstate", (event) => {
  if (!isClosing) return event.state?.picker || closer()?.click();
  isClosing = false;
  padRedrawn();
});

// From one die to the next of its sort, the faces stay under the finger, whatever has appeared above them.
const FACES = "#pad [data-faces]";
let facesWere = null;
on("htmx:beforeSwap", ({ detail: { requestConfig: { elt: sender } } }) => {
  if (!isPoll(sender)) facesWere = sender.querySelector(FACES)?.getBoundingClientRect();
});
function showPad() {
  const faces = document.querySelector(FACES)?.getBoundingClientRect();
  if (faces && Math.abs(faces.height - facesWere?.height) < 1) window.scrollBy(0, Math.round(faces.top - facesWere.top));
  else byId("pad").scrollIntoView({ block: "nearest" });
}

// What another phone has just changed must not take a tap that was aimed at what stood there.
let polled = false;
on("htmx:beforeSwap", (event) => (polled = isPoll(event.detail.requestConfig.elt)));
const numbTimers = new Map();
function numb(part) {
  part.classList.add("numb");
  clearTimeout(numbTimers.get(part));
  numbTimers.set(part, setTimeout(() => part.classList.remove("numb"), DOUBLE_TAP_MS));
}

// A part that has not changed is left alone: replacing it would swallow a tap that is under way.
const drawn = new WeakMap();
const markup = (part) => part.innerHTML.replace(/<input[^>]*name="(csrfmiddlewaretoken|token|last)"[^>]*>/g, "");
document.querySelectorAll("[data-live]").forEach((part) => drawn.set(part, markup(part)));
function hasChanged(part, fragment) {
  const changed = drawn.get(part) !== markup(fragment);
  drawn.set(part, markup(fragment));
  return changed;
}
