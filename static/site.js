// Comforts only: every page works without this file.
"use strict";
document.documentElement.classList.add("js");

const RETRY_MS = 2000;
const DOUBLE_TAP_MS = 1500;
const byId = (id) => document.getElementById(id);
const on = (name, handler) => document.addEventListener(name, handler);
const isPoll = (element) => element.hasAttribute("data-poll");

on("DOMContentLoaded", () => {
  const zones = document.querySelector("[data-guess-zone]");
  const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (zones && [...zones.options].some((option) => option.value === here)) zones.value = here;
  document.querySelector(".refusal, .error")?.scrollIntoView({ block: "center" });
});

on("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const source = byId(button.dataset.copy);
  source.select();
  try {
    await navigator.clipboard.writeText(source.value);
  } catch {
    document.execCommand("copy"); // The clipboard API needs HTTPS, which a club's own network lacks.
  }
  button.textContent = button.dataset.done;
});

on("focusin", (event) => {
  if (event.target.matches("input.count")) event.target.select();
});

let lastSubmit = {};
on("submit", (event) => {
  const again = lastSubmit.button === event.submitter && event.timeStamp - lastSubmit.at < DOUBLE_TAP_MS;
  if (again) event.preventDefault();
  else lastSubmit = { button: event.submitter, at: event.timeStamp };
});

// Polling rests while the page is hidden, or while it would wipe something being written.
on("htmx:beforeRequest", (event) => {
  const writing = [...document.querySelectorAll("textarea:not([readonly])")].some((area) => area.value);
  if (isPoll(event.detail.elt) && (document.hidden || writing)) event.preventDefault();
});

// A lost connection is shown, and the request is sent again until it lands. The server counts a repeat once.
const retries = new Map();
on("htmx:afterRequest", (event) => {
  const { xhr, requestConfig: request } = event.detail;
  const source = request.elt;
  const lost = [0, 502, 503, 504].includes(xhr.status);
  byId("offline").hidden = !lost;
  byId("failed").hidden = lost || xhr.status < 400;
  if (isPoll(source)) return;
  clearTimeout(retries.get(source)?.timer);
  const button = request.triggeringEvent?.submitter ?? retries.get(source)?.button;
  retries.delete(source);
  if (!lost) return;
  const values = button?.name ? { [button.name]: button.value } : {};
  const again = () => source.isConnected && htmx.ajax(request.verb, request.path, { source, values });
  retries.set(source, { button, timer: setTimeout(again, RETRY_MS) });
});

// A part of the report that has not changed is left alone: replacing it would swallow a tap that is under way.
const drawn = new Map();
const markup = (part) => part.innerHTML.replace(/<input[^>]*csrfmiddlewaretoken[^>]*>/g, "");
on("DOMContentLoaded", () => document.querySelectorAll("[data-live]").forEach((part) => drawn.set(part, markup(part))));
on("htmx:oobBeforeSwap", (event) => {
  const { target, fragment } = event.detail;
  if (!drawn.has(target)) return;
  event.detail.shouldSwap = drawn.get(target) !== markup(fragment);
  drawn.set(target, markup(fragment));
});

on("htmx:afterSettle", (event) => {
  if (event.target.id === "pad") event.target.scrollIntoView({ block: "nearest" });
});

// The report's fields are redrawn when they change shape or another phone changes them, but never under a finger.
on("htmx:oobBeforeSwap", (event) => {
  const { target, fragment } = event.detail;
  if (target.id !== "fields") return;
  const typing = target.contains(document.activeElement) && document.activeElement.matches("input:not([type=checkbox])");
  const unsaved = target.querySelector(".conflict") || retries.has(byId("details"));
  if (typing || (unsaved && fragment.querySelector("[data-polled]"))) event.detail.shouldSwap = false;
});
