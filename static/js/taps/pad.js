// A play screen's buttons. A form's button puts a tap in the queue, a link opens a picker, and answers are drawn.
import { DOUBLE_TAP_MS, areNear, shieldAround, shieldFinger, watchTaps } from "../double-tap.js";
import { serverNow } from "../server-time.js";
import { closer, draw, refresh } from "./live.js";
import * as queue from "./queue.js";
import { request } from "./transport.js";
import { asking, setAsking, showQueue } from "./tray.js";

const CONTROLS = ":is(#pad, #aside, #state, #log) :is(a[hx-get], form[hx-post] button[type=submit])";
const FACES = "#pad [data-faces]";
const TYPED = "input:not([type=hidden], [type=checkbox]), select";
const { screen, undo: undoWord } = byId("taps").dataset;
const isReport = !byId("screen");

const madeHere = new Map(); // The button of each tap made since a link last led elsewhere, by the tap's id.
let opening = null; // The link whose answer is awaited.
let menu = null; // The pad as it was before a picker replaced it.

const isWaiting = (id) => queue.inLine().some((tap) => tap.id === id && tap.state === "waiting");
const unanswered = () => [...madeHere].filter(([id]) => isWaiting(id)).map(([, button]) => button);

const sideOf = (button) => button.form.elements.side?.value;

function markPressed() {
  const pressed = opening ?? unanswered().at(-1);
  for (const control of document.querySelectorAll(CONTROLS)) control.classList.toggle("htmx-request", control === pressed);
  // An Undo button names the last recorded tap, which is not the one that it takes back while others wait.
  for (const button of document.querySelectorAll("[data-live] button[name=undo]")) {
    button.dataset.words ??= button.textContent;
    const words = queue.ahead(sideOf(button)).length ? undoWord : button.dataset.words;
    if (button.textContent !== words) button.textContent = words;
  }
}
queue.events.addEventListener("change", markPressed);

// An open picker is a step in the history, so that the phone's Back button closes it.
let isClosing = false; // The history is a moment behind, and another picker may have opened by then.
function followInHistory() {
  if (isClosing) return;
  if (closer() && !history.state?.picker) history.pushState({ picker: true }, "");
  isClosing = !closer() && Boolean(history.state?.picker);
  if (isClosing) history.back();
}
history.scrollRestoration = "manual";
window.addEventListener("popstate", (event) => {
  if (isClosing) {
    isClosing = false;
    followInHistory();
  } else if (!event.state?.picker && closer()) open(closer());
});

// From one die to the next of its sort, the faces stay under the finger, whatever has appeared above them.
function scrollToPad(facesWere) {
  const faces = document.querySelector(FACES)?.getBoundingClientRect();
  if (faces && Math.abs(faces.height - facesWere?.height) < 1) window.scrollBy(0, Math.round(faces.top - facesWere.top));
  else byId("pad").scrollIntoView({ block: "nearest" });
}

function show(html, { isPad = isReport, form } = {}) {
  const wasPicking = Boolean(closer());
  const facesWere = form?.querySelector("[data-faces]")?.getBoundingClientRect();
  if (!wasPicking) menu = byId("pad").innerHTML;
  shieldAround(() => {
    draw(html, isPad);
    followInHistory();
    if (isReport || closer()) scrollToPad(facesWere);
    else if (form && "rewinds" in form.dataset) window.scrollTo(0, 0);
    else if (wasPicking) byId("state").scrollIntoView({ block: "nearest" });
  }, form?.dataset.numb);
  markPressed();
  // The button that was pressed is gone: a keyboard goes on from the pad.
  if (document.activeElement === document.body) {
    byId("pad").tabIndex = -1;
    byId("pad").focus({ preventScroll: true });
  }
}

function showAnswer({ ok, text, headers }, form) {
  if (headers.has("HX-Redirect")) location.assign(headers.get("HX-Redirect"));
  else if (headers.has("HX-Refresh")) location.reload();
  else if (ok && text) show(text, { form });
  else byId("failed").hidden = ok;
}

// Back gives up the picker's question, and shows the buttons again without waiting for the network.
function closePicker() {
  const given = asking;
  setAsking(null);
  if (menu) show(menu, { isPad: true });
  if (given) queue.discard(given);
}

async function open(link) {
  opening = link;
  madeHere.clear();
  if (link === closer()) closePicker();
  markPressed();
  const isBehind = queue.isBusy();
  let answer = null;
  while (opening === link && !(answer = await request(link.getAttribute("hx-get")))) {
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  if (opening !== link) return;
  opening = null;
  showAnswer(answer);
  markPressed();
  if (isBehind) refresh();
}

function labelOf(button) {
  const question = button.form.querySelector("h2")?.textContent;
  const group = button.closest("fieldset")?.querySelector("legend strong")?.textContent;
  const die = button.form.querySelector("input.count")?.value;
  const words = [question, group, button.getAttribute("aria-label") ?? button.textContent, die];
  return words.filter(Boolean).join(" · ").replace(/\s+/g, " ").trim();
}

// A button that still shows as pressed is not counted again, unless it `data-repeats`. A picker asks one question,
// and takes one answer to it, unless it takes `data-several`.
function isAnswered(button) {
  const { form, dataset } = button;
  const takesOne = form.querySelector("[data-close]") && !("several" in form.dataset);
  const earlier = unanswered();
  if (takesOne) return earlier.some((other) => other.form === form);
  return earlier.at(-1) === button && !("repeats" in dataset) && queue.inLine().at(-1).label === labelOf(button);
}

function press(button) {
  const { form } = button;
  const isUndo = button.name === "undo";
  const undone = isUndo ? queue.undoable(sideOf(button)) : null;
  const isRepeat = !isUndo && isAnswered(button);
  byId("not-again").hidden = !isRepeat;
  if (isRepeat || !(form.noValidate || form.reportValidity())) return;
  const fields = new URLSearchParams(new FormData(form));
  if (button.name) fields.append(button.name, button.value);
  fields.set("at", serverNow());
  if (undone) fields.set("undoes", undone.id);
  else if (isUndo && queue.ahead(sideOf(button)).length) fields.set("further", "on");
  const label = undone ? `${undoWord} (${undone.label})` : labelOf(button);
  const isPicker = Boolean(form.querySelector("[data-close]"));
  // Another answer to the same question mends a refused one.
  const mended = isPicker || form.querySelector(TYPED) ? queue.taps().filter(({ id }) => madeHere.get(id)?.form === form) : [];
  mended.filter((tap) => tap.state === "refused" && tap.mend === "retry").forEach((tap) => queue.discard(tap.id));
  const finishes = isPicker ? asking : null;
  if (finishes) setAsking(null);
  opening = null;
  madeHere.set(queue.add({ url: form.getAttribute("hx-post"), fields, label, finishes }), button);
  markPressed();
}

watchTaps(CONTROLS, {
  isEcho: (tap, last) =>
    (opening || queue.isBusy()) && tap.at - last.at < DOUBLE_TAP_MS && (tap.meaning === last.meaning || areNear(tap, last)),
  take({ control }) {
    if (control.form) press(control);
    else if (control !== opening) open(control);
    return true;
  },
});

// A double tap on a refused tap's button must not press the next one's.
byId("held-taps").addEventListener("click", (event) => event.target.matches("button") && shieldFinger());

queue.events.addEventListener("answer", (event) => {
  const { tap, answer } = event.detail;
  const form = madeHere.get(tap.id)?.form;
  const isForThisScreen = tap.screen === screen && Boolean(byId("pad"));
  const hasMovedOn = form ? queue.inLine().some(({ id }) => id === asking) : Boolean(opening || closer());
  if (answer.outcome === "unfinished" && isForThisScreen && !document.hidden) {
    event.preventDefault();
    opening = null;
    setAsking(tap.id);
    if (queue.inLine().length > 1) showQueue(); // Its notice moves the pad, so it comes first.
    showAnswer(answer, form);
  } else if (answer.outcome === "counted" && isForThisScreen && !hasMovedOn) {
    showAnswer(answer, form);
    if (isReport) byId("edits").value = ""; // The answer has the preview. The next poll brings the fields up to date.
  } else {
    // A picker whose question is out of date has no answer that would count.
    const isStale = queue.taps().some(({ id, state, mend }) => id === tap.id && state === "refused" && mend !== "retry");
    if (isStale && form?.contains(closer())) open(closer());
    shieldAround(showQueue);
    refresh();
  }
});
