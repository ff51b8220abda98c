// Taps made on a lost connection, on top of screen.js. The first is sent again as it was. Those after it, on buttons
// marked data-queues, wait here and are pressed in turn. All of them outlive a reload.
"use strict";

const KEPT_MS = 3600 * 1000;
const STORE = `backlog:${byId("screen").dataset.user}:${location.pathname}`;
const isWaiting = () => document.querySelector("#screen .waiting");

// Storage may be switched off, in which case the backlog lasts as long as the page.
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}
let backlog = { sent: null, queued: [], savedAt: 0 };
function keep() {
  const count = backlog.queued.length + Boolean(backlog.sent);
  backlog.savedAt = Date.now();
  stored((storage) => (count ? storage.setItem(STORE, JSON.stringify(backlog)) : storage.removeItem(STORE)));
  byId("backlog").hidden = !count;
  byId("backlog").querySelector("b").textContent = count;
}

const send = (source, values) => htmx.ajax("post", location.pathname, { source, values }).catch(() => {});
function pressNext() {
  const [next] = backlog.queued;
  const button = next && document.querySelector(`[data-queues][value="${next.do}"]`);
  if (button) send(button.form, backlog.queued.shift());
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-queues]");
  if (!button || !isWaiting()) return;
  event.preventDefault();
  event.stopPropagation();
  backlog.queued.push({ do: button.value });
  document.dispatchEvent(new CustomEvent("tap-queued", { detail: backlog.queued.at(-1) }));
  keep();
}, true);

on("htmx:afterRequest", (event) => {
  const { xhr, requestConfig: request } = event.detail;
  if (request.verb !== "post") return;
  backlog.sent = isLost(xhr) ? new URLSearchParams(request.formData).toString() : null;
  // A refusal means that the other phone kept the record meanwhile.
  if (!backlog.sent && document.querySelector("#refusal p")) backlog.queued = [];
  if (!backlog.sent) queueMicrotask(() => { pressNext(); keep(); });
  keep();
});

on("DOMContentLoaded", () => {
  const found = stored((storage) => JSON.parse(storage.getItem(STORE)));
  const csrf = document.querySelector("#screen [name=csrfmiddlewaretoken]");
  if (found && csrf && Date.now() - found.savedAt < KEPT_MS) backlog = found;
  if (backlog.sent) {
    const values = new FormData();
    new URLSearchParams(backlog.sent).forEach((value, name) => values.append(name, value));
    values.set(csrf.name, csrf.value);
    send(byId("backlog"), values);
  } else pressNext();
  keep();
});
