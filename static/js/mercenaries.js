// The skill picked for a mercenary shows its line under the list. The page holds each line once, for all positions.
for (const select of document.querySelectorAll("[data-mercenaries] select[name=skill]")) {
  const lines = [...select.closest("[data-mercenaries]").querySelectorAll("[data-skill]")];
  const shown = Object.assign(document.createElement("div"), { className: "help", ariaLive: "polite" });
  const show = () => (shown.textContent = lines.find((line) => line.dataset.skill === select.value)?.textContent ?? "");
  select.after(shown);
  select.addEventListener("change", show);
  window.addEventListener("pageshow", show); // By then, the browser has put back what was picked.
}
