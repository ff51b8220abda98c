// A pad of buttons that writes to a draft, on top of site.js.
"use strict";

const TAPPED = ":is(#pad, #aside, #state, #log)";

// A tap that waits to be sent again must land before any other, Back included.
on("htmx:beforeRequest", (event) => {
  const waiting = document.querySelector(`${TAPPED} .waiting`);
  if (waiting && waiting !== event.detail.elt && event.detail.elt.closest(TAPPED)) event.preventDefault();
});

// An open picker is a step in the history, so that the phone's Back button closes it.
const closer = () => document.querySelector("#pad [data-close]");
function padRedrawn(numbMs = DOUBLE_TAP_MS) {
  numb(byId("main"), numbMs);
  if (closer() && !history.state?.picker) history.pushState({ picker: true }, "");
  if (!closer() && history.state?.picker) history.back();
}
history.scrollRestoration = "manual";
window.addEventListener("popstate", (event) => event.state?.picker || closer()?.click());

// A part that has not changed is left alone: replacing it would swallow a tap that is under way.
const drawn = new WeakMap();
const markup = (part) => part.innerHTML.replace(/<input[^>]*name="(csrfmiddlewaretoken|token|last)"[^>]*>/g, "");
document.querySelectorAll("[data-live]").forEach((part) => drawn.set(part, markup(part)));
function hasChanged(part, fragment) {
  const changed = drawn.get(part) !== markup(fragment);
  drawn.set(part, markup(fragment));
  return changed;
}
