// Keeps what was typed into a form but not sent, and the place on the page, across page loads.
"use strict";

const forms = [...document.querySelectorAll("form[method=post]")];
const cards = [...document.querySelectorAll("article[data-row]")];
const pane = document.querySelector("[data-scrolls]");

// Fields can shadow a form's own properties, so its id is read as an attribute.
function draftName(form) {
  return `${location.pathname} ${form.getAttribute("id")} ${form.elements.code?.value ?? ""}`;
}

function fieldsOf(form) {
  return [...form.querySelectorAll("input:not([type=hidden], [type=file]), textarea, select")];
}

function fieldName(field) {
  return field.type === "checkbox" ? `${field.name}=${field.value}` : field.name;
}

function keepDraft(form) {
  const entries = fieldsOf(form).map((field) => [
    fieldName(field),
    field.type === "checkbox" ? field.checked : field.value,
  ]);
  sessionStorage.setItem(draftName(form), JSON.stringify(Object.fromEntries(entries)));
}

function restoreDraft(form) {
  const draft = JSON.parse(sessionStorage.getItem(draftName(form)) ?? "{}");
  for (const field of fieldsOf(form).filter((each) => fieldName(each) in draft)) {
    field[field.type === "checkbox" ? "checked" : "value"] = draft[fieldName(field)];
  }
  if (Object.keys(draft).length) form.dataset.unsaved = "";
}

// A draft is dropped only once the desk has answered that the form was taken.
const sent = JSON.parse(sessionStorage.getItem("sent") ?? "null");
sessionStorage.removeItem("sent");
if (sent && "done" in document.body.dataset) sessionStorage.removeItem(sent.draft);

for (const form of forms) {
  restoreDraft(form);
  form.addEventListener("input", () => {
    form.dataset.unsaved = "";
    keepDraft(form);
  });
  form.addEventListener("submit", (event) => {
    if (form.ariaBusy === "true") {
      event.preventDefault();
      return;
    }
    form.ariaBusy = "true";
    if (event.submitter && "slow" in event.submitter.dataset) event.submitter.append(" …");
    const row = cards.indexOf(form.closest("article[data-row]"));
    const place = { path: location.pathname, page: scrollY, pane: pane?.scrollTop, row };
    sessionStorage.setItem("sent", JSON.stringify({ draft: draftName(form), ...place }));
  });
}

addEventListener("pageshow", () => forms.forEach((form) => (form.ariaBusy = "false")));

if (sent?.path === location.pathname) {
  scrollTo(0, sent.page);
  if (pane) pane.scrollTop = sent.pane;
  // In the inbox, the matter that takes the place of a settled one is the next to deal with.
  const next = cards[Math.min(sent.row, cards.length - 1)];
  if (next && "done" in document.body.dataset) {
    next.focus();
    next.scrollIntoView({ block: "nearest" });
  }
}
