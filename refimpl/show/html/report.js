// Opens the section that the address names, and marks the way to its node in the tree.
document.documentElement.classList.add("panes");

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const unfoldAll = (selector) => all(selector).forEach((details) => (details.open = true));

// Sections arrive as unparsed text, so that a report on thousands of nodes opens quickly.
function parse(section) {
  const unparsed = section.querySelector("noscript");
  if (!unparsed) return;
  section.innerHTML = unparsed.textContent;
  for (const cell of all("td", section)) {
    cell.dataset.column = cell.closest("table").rows[0].cells[cell.cellIndex].textContent;
  }
  const row = rowOf(section);
  if (row) section.querySelector("nav").insertAdjacentHTML("beforeend", `<a href="#${row.id}">Show in the tree</a>`);
}

// A node that was removed or folded away has no row: its nearest ancestor's stands for it.
function rowOf(section) {
  const way = all(".way [href]", section).map((link) => link.hash.replace("#node-", "at-"));
  return way.map((id) => document.getElementById(id)).findLast(Boolean);
}

function fitTables() {
  for (const figure of all(".open figure")) {
    figure.classList.remove("stacked");
    figure.classList.toggle("stacked", figure.scrollWidth > figure.clientWidth);
  }
}

function show(event) {
  const name = location.hash.slice(1);
  const named = document.getElementById(name.replace(/^at-/, "node-"));
  const section = named?.matches("section") ? named : document.getElementById(document.body.dataset.start);
  all(".open").forEach((old) => old.classList.remove("open"));
  all("[aria-current]").forEach((old) => old.removeAttribute("aria-current"));
  parse(section);
  section.classList.add("open");
  fitTables();
  const row = rowOf(section);
  for (const link of [row, ...all(`header [href="#${section.id}"]`)]) link?.setAttribute("aria-current", "true");
  unfoldAll("#tree details:has([aria-current])");
  (row ?? document.querySelector("#tree .reached:not(:has(+ * .reached))"))?.scrollIntoView({ block: "nearest" });
  if (name.startsWith("at-")) return row?.focus();
  if (event.type === "hashchange" || section.id !== "overview") {
    section.focus({ preventScroll: true });
    section.scrollIntoView();
  }
}

addEventListener("DOMContentLoaded", (event) => {
  Object.assign(document.querySelector("button"), {
    hidden: !document.querySelector("#tree details:not([open])"),
    onclick: () => unfoldAll("#tree details"),
  });
  show(event);
});
addEventListener("hashchange", show);
addEventListener("resize", fitTables);
addEventListener("beforeprint", () => {
  all("section").forEach(parse);
  unfoldAll("details");
  // The paper cannot be measured from here; nine columns fit it.
  for (const figure of all("figure")) figure.classList.toggle("stacked", !!figure.querySelector("th:nth-child(10)"));
});
addEventListener("afterprint", fitTables);
