// The assignment board without page loads, and by arrow keys. Links and forms do it all without it.
import { shieldFinger } from "./double-tap.js";

const desk = document.getElementById("desk");
const all = (selector) => [...desk.querySelectorAll(selector)];
const chosenPost = () => desk.querySelector("[data-post][aria-current]");
const isWide = () => matchMedia("(min-width: 56rem)").matches;
const isOpen = (post) => post === chosenPost() && (isWide() || !desk.querySelector(".unasked"));

// Every answer redraws the desk, so taps wait their turn here, with what they said when they were made.
const jobs = [];
function send() {
  desk.setAttribute("aria-busy", jobs.length > 0);
  const [job] = jobs;
  if (job) htmx.ajax(job.values ? "POST" : "GET", job.url, { source: desk, values: job.values }).catch(() => {});
}
function enqueue(job) {
  if (jobs.push(job) === 1) send();
}

function open(post, then) {
  enqueue({ url: post.href.split("#")[0], anchor: post.id, then });
}

function act(post, what) {
  const values = { csrfmiddlewaretoken: desk.dataset.token, fixture: post.dataset.post, seen: post.dataset.seen, do: what };
  enqueue({ url: location.pathname, values });
}

desk.addEventListener("click", (event) => {
  const post = event.target.closest("[data-post]");
  const button = event.target.closest(".panel button[name=do]");
  if (!(post || button) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (button) {
    act(chosenPost(), button.value);
    shieldFinger();
  } else if (!isOpen(post) || jobs.length) open(post);
  else if (!isWide()) desk.querySelector(".panel").classList.add("unasked");
});

desk.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const here = event.target;
  const post = here.closest("[data-post]");
  if (!post && !here.closest(".panel")) return;
  const list = all(post ? "[data-post]" : "[data-candidate]");
  const enter = () => (desk.querySelector(".holds [data-candidate]") ?? desk.querySelector("[data-candidate]"))?.focus();
  const moves = {
    ArrowDown: () => list[list.indexOf(here) + 1]?.focus(),
    ArrowUp: () => list[list.indexOf(here) - 1]?.focus(),
    ArrowRight: () => post && (isOpen(post) && !jobs.length ? enter() : open(post, enter)),
    ArrowLeft: () => chosenPost().focus(),
    Delete: () => desk.querySelector("#clear") && act(post ?? chosenPost(), "clear"),
  };
  if (!(event.key in moves)) return;
  event.preventDefault();
  moves[event.key]();
});

// On a phone the referees open under their fixture, which must not jump away from the finger.
const anchorTop = () => document.getElementById(jobs[0]?.anchor)?.getBoundingClientRect().top ?? 0;
let topBefore = 0;
desk.addEventListener("htmx:beforeSwap", () => (topBefore = anchorTop()));

desk.addEventListener("htmx:afterRequest", (event) => {
  if (isLost(event.detail.xhr)) return; // It is sent again until it lands.
  window.scrollBy(0, event.detail.successful ? anchorTop() - topBefore : 0);
  const post = chosenPost();
  if (post) history.replaceState(null, "", `?fixture=${post.dataset.post}`);
  if (document.activeElement === document.body || document.activeElement.disabled) post?.focus({ preventScroll: true });
  const error = desk.querySelector(".error");
  error?.scrollIntoView({ block: "nearest" });
  jobs.shift().then?.();
  if (error) jobs.length = 0; // The taps behind a refusal would wipe it from the screen.
  if (jobs.length) setTimeout(send);
  else send();
});

if (isWide()) chosenPost()?.focus({ preventScroll: true });
