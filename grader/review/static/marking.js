// A student's page: picking the line to comment on, and the rubric's running scores.
"use strict";

function setUpComments(form) {
  document.querySelector("aside .lines").addEventListener("click", (event) => {
    const line = event.target.closest("li[data-line]");
    if (!line || String(getSelection())) return; // someone who selects code wants to copy it
    document.querySelector(".picked")?.classList.remove("picked");
    line.classList.add("picked");
    form.elements.file.value = line.id.split("-")[0];
    form.elements.line.value = line.dataset.line;
    form.elements.text.focus();
  });
}

function itemOf(fieldset) {
  const field = (name) => fieldset.querySelector(`[name^=${name}]`);
  const reasons = [...fieldset.querySelectorAll("[data-off] :checked")];
  const [full, off, points] = ["full", "off", "points"].map(field);
  const isReduced = Boolean(reasons.length || field("new").value || off.value || points.value);
  return { reasons, full, off, points, isReduced };
}

function showScore(fieldset) {
  const { reasons, full, off, points, isReduced } = itemOf(fieldset);
  const number = (field) => Number(field.value.replace(",", "."));
  const costs = reasons.map((box) => Number(box.parentElement.dataset.off));
  const left = costs.reduce((sum, cost) => sum - cost, fieldset.dataset.worth - number(off));
  const score = points.value ? number(points) : Math.max(0, left);
  const isMarked = (isReduced || full.checked) && !Number.isNaN(score);
  fieldset.querySelector("output").value = isMarked ? Math.round(score * 100) / 100 : "–";
}

function setUpRubric(form) {
  const fieldsets = [...form.querySelectorAll("fieldset")];
  for (const fieldset of fieldsets) {
    showScore(fieldset);
    fieldset.addEventListener("input", (event) => {
      const { reasons, full, off, points, isReduced } = itemOf(fieldset);
      if (event.target === full && full.checked) {
        reasons.forEach((box) => (box.checked = false));
        off.value = points.value = "";
      } else if (isReduced) {
        full.checked = false;
      }
      showScore(fieldset);
    });
  }
  document.getElementById("full-marks").addEventListener("click", () => {
    for (const { full, isReduced } of fieldsets.map(itemOf)) {
      if (!isReduced && !full.checked) full.click();
    }
  });
}

if (document.getElementById("comment")) setUpComments(document.getElementById("comment"));
if (document.getElementById("rubric")) setUpRubric(document.getElementById("rubric"));
