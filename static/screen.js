// A screen used during play, on top of pad.js. A tap redraws all of it; a poll, only what another phone has changed.
"use strict";

on("htmx:beforeSwap", (event) => {
  const request = event.detail.requestConfig;
  const overtaken = request.formData.get("edits") !== byId("edits").value;
  const busy = document.querySelector("#screen :is(.waiting, .htmx-request)");
  if (polled && (overtaken || busy)) event.detail.shouldSwap = false;
});

on("htmx:oobBeforeSwap", (event) => {
  const { target, fragment } = event.detail;
  if (!target.hasAttribute("data-live")) return;
  const picking = target.contains(closer());
  if (polled && picking) event.detail.shouldSwap = false;
  else if (!hasChanged(target, fragment) && polled) event.detail.shouldSwap = false;
  else if (polled) numb(target);
});

on("htmx:afterRequest", (event) => {
  if (isPoll(event.detail.requestConfig.elt) || !event.detail.successful) return;
  const wasPicking = history.state?.picker;
  const { rewinds } = event.detail.requestConfig.elt.dataset;
  padRedrawn();
  const refusal = document.querySelector("#refusal p");
  if (refusal) refusal.scrollIntoView({ block: "nearest" });
  else if (closer()) showPad();
  else if (rewinds !== undefined) window.scrollTo(0, 0);
  else if (wasPicking) byId("state").scrollIntoView({ block: "nearest" });
  // The button that was pressed is gone: a keyboard goes on from the pad.
  if (document.activeElement === document.body) {
    byId("pad").tabIndex = -1;
    byId("pad").focus({ preventScroll: true });
  }
});
