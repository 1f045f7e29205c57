"use strict";
// Students' text only ever reaches the page as textContent.
const ROWS_AT_A_TIME = 200;
const { students, failures } = JSON.parse(document.getElementById("data").textContent);
const headers = [...document.querySelectorAll("#students thead th")];
const search = document.getElementById("search");
const more = document.getElementById("more");
const scroller = document.querySelector(".scroller");
const collator = new Intl.Collator(undefined, { numeric: true });
let ordered = students;
let limit = ROWS_AT_A_TIME;

const spoken = (status) => status.replace("_", " ");
// An LMS may turn "Sørby-O'Neil, José" into "sorbyoneiljose", so accents and punctuation are dropped.
const PLAIN = { ø: "o", ł: "l", đ: "d", ð: "d", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th" };
const folded = (text) => text.normalize("NFKD").toLowerCase()
  .replace(/[^\p{L}\p{N}\s]/gu, "").replace(/[^ -~]/g, (letter) => PLAIN[letter] ?? letter);
const searchable = new Map(students.map((s) => [
  s, folded([s.student, s.name, s.aliases, spoken(s.status), s.late ? "late" : "", s.notes].join(" ")),
]));

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text ?? "", className });
}

function link(student, text) {
  return Object.assign(element("a", text), { href: "staff/" + student.page + ".html" });
}

function valueOf(student, header) {
  const { field, place } = header.dataset;
  return place ? student[field][place] : student[field];
}

function cell(student, header) {
  const { field, place } = header.dataset;
  const td = element("td", "", header.classList.contains("number") ? "number" : "");
  td.classList.add(field);
  if (field === "student") {
    td.append(link(student, student.student));
  } else if (field === "status") {
    td.append(element("span", spoken(student.status), "badge " + student.status));
    if (student.late) td.append(element("span", "late", "badge"));
  } else {
    td.textContent = valueOf(student, header) ?? "";
    if (place && student.verdicts[place]) td.classList.add(student.verdicts[place]);
  }
  return td;
}

function draw() {
  const words = folded(search.value.replaceAll(",", " ")).split(/\s+/);
  const found = ordered.filter((s) => words.every((word) => searchable.get(s).includes(word)));
  const rows = found.slice(0, limit).map((student) => {
    const row = element("tr");
    row.append(...headers.map((header) => cell(student, header)));
    return row;
  });
  document.querySelector("#students tbody").replaceChildren(...rows);
  document.getElementById("shown").textContent = "Showing " + rows.length + " of " + found.length;
  more.hidden = rows.length === found.length;
}

function sortBy(header, sign) {
  headers.forEach((other) => other.removeAttribute("aria-sort"));
  header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const blank = (value) => value === null || value === "";
  ordered = [...students].sort((one, other) => {
    const [a, b] = [valueOf(one, header), valueOf(other, header)];
    if (blank(a) || blank(b)) return blank(a) - blank(b); // no score is not a low score
    return sign * (typeof a === "number" ? a - b : collator.compare(a, b));
  });
}

// The view is kept for this tab, so that it is the same after a visit to a student's page.
function remember() {
  const column = headers.findIndex((header) => header.hasAttribute("aria-sort"));
  const sign = headers[column]?.getAttribute("aria-sort") === "descending" ? -1 : 1;
  const view = { words: search.value, column, sign, limit, top: scroller.scrollTop };
  sessionStorage.setItem(location.pathname, JSON.stringify(view));
}

function restore() {
  const view = JSON.parse(sessionStorage.getItem(location.pathname));
  if (!view) return;
  search.value = view.words;
  limit = view.limit;
  if (headers[view.column]) sortBy(headers[view.column], view.sign);
  draw();
  scroller.scrollTop = view.top;
}

for (const header of headers) {
  header.addEventListener("click", () => {
    sortBy(header, header.getAttribute("aria-sort") === "ascending" ? -1 : 1);
    limit = ROWS_AT_A_TIME;
    draw();
  });
}
addEventListener("pagehide", remember);
search.addEventListener("input", () => { limit = ROWS_AT_A_TIME; draw(); });
more.addEventListener("click", () => { limit += ROWS_AT_A_TIME; draw(); });
for (const details of document.querySelectorAll("[data-failure]")) {
  details.addEventListener("toggle", () => {
    const sharers = failures[details.dataset.failure].map((place) => students[place]);
    details.querySelector(".sharers").append(...sharers.map((s) => link(s, s.name || s.student)));
  }, { once: true });
}
draw();
restore(); // last, as a browser may refuse storage
