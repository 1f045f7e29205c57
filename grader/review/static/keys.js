// The keyboard. An element names its own key in data-key; j and k also walk the data-row elements.
"use strict";

const TYPING = "input:not([type=checkbox], [type=radio]), textarea, select";

function walkRows(step) {
  const rows = [...document.querySelectorAll("[data-row]")];
  const current = rows.findIndex((row) => row.contains(document.activeElement));
  rows[Math.max(0, current + step)]?.focus();
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) {
    return;
  }
  if (event.target.matches(TYPING)) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  const target = document.querySelector(`[data-key="${CSS.escape(event.key)}"]`);
  if (target?.matches(TYPING)) {
    target.focus();
    target.select();
  } else if (target) {
    if (!event.repeat || target.matches("a")) target.click();
  } else if (event.key === "j" || event.key === "k") {
    walkRows(event.key === "j" ? 1 : -1);
  } else if (event.key === "Enter" && event.target.matches("article[data-row]")) {
    event.target.querySelector("a")?.click();
  } else {
    return;
  }
  event.preventDefault();
});

document.getElementById("show-keys").addEventListener("click", () => {
  document.getElementById("keys").showModal();
});

for (const pane of document.querySelectorAll("[data-to-marked]")) {
  const first = pane.querySelector(".flagged");
  if (first) {
    pane.scrollTop = first.getBoundingClientRect().top - pane.getBoundingClientRect().top - 40;
  }
}
