// The server's time, in seconds since the epoch: a phone's own clock may be wrong. Every answer says it in data-now.
let ahead = 0;
let heard = null;

export function serverNow() {
  const source = document.querySelector("[data-now]");
  if (source !== heard) {
    heard = source;
    ahead = Number(source.dataset.now) - Date.now() / 1000;
  }
  return Date.now() / 1000 + ahead;
}

serverNow();
on("htmx:afterSettle", serverNow);
