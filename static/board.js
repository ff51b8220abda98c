// The assignment board by keyboard. Tab and Enter do it all without this file.
"use strict";

const all = (selector) => [...document.querySelectorAll(selector)];
const chosenPost = () => document.querySelector("[data-post][aria-current]");
const firstCandidate = () => document.querySelector(".holds [data-candidate]") ?? document.querySelector("[data-candidate]");
let afterSwap = null;

// Open the focused fixture's referees if they are not the ones shown, then go on.
function withPanel(post, next) {
  if (post === chosenPost() && !document.querySelector(".unasked")) return next();
  afterSwap = next;
  post.click();
}

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const here = event.target;
  const post = here.closest("[data-post]");
  if (!post && !here.closest(".panel")) return;
  const list = all(post ? "[data-post]" : "[data-candidate]");
  const clear = () => document.querySelector("#clear")?.click();
  const moves = {
    ArrowDown: () => list[list.indexOf(here) + 1]?.focus(),
    ArrowUp: () => list[list.indexOf(here) - 1]?.focus(),
    ArrowRight: () => post && withPanel(post, () => firstCandidate()?.focus()),
    ArrowLeft: () => chosenPost().focus(),
    Delete: () => (post ? withPanel(post, clear) : clear()),
  };
  if (!(event.key in moves)) return;
  event.preventDefault();
  moves[event.key]();
});

// On a phone the referees open under their fixture, which must not jump away from the finger.
let topBefore = null;
document.addEventListener("htmx:beforeSwap", (event) => {
  const source = event.detail.requestConfig.elt;
  topBefore = source.matches("[data-post]") ? source.getBoundingClientRect().top : null;
});

document.addEventListener("htmx:afterSettle", () => {
  const post = chosenPost();
  if (post && topBefore !== null) window.scrollBy(0, post.getBoundingClientRect().top - topBefore);
  if (document.activeElement === document.body || document.activeElement.disabled) post?.focus({ preventScroll: true });
  document.querySelector("#desk .error")?.scrollIntoView({ block: "nearest" });
  const next = afterSwap;
  afterSwap = null;
  next?.();
});
