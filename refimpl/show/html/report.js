// Opens the section that the address names, and marks its node in the tree.
document.documentElement.classList.add("panes");

const all = (selector) => document.querySelectorAll(selector);

// Sections arrive as unparsed text, so that a report on thousands of nodes opens quickly.
function unfold(section) {
  const folded = section.querySelector("noscript");
  if (folded) section.innerHTML = folded.textContent;
}

function show() {
  const named = document.getElementById(location.hash.slice(1));
  const start = document.getElementById(document.body.dataset.start);
  const section = named?.matches("section") ? named : start;
  for (const old of all(".open, .lit, [aria-current]")) {
    old.classList.remove("open", "lit");
    old.removeAttribute("aria-current");
  }
  unfold(section);
  section.classList.add("open");
  section.parentElement.scrollTop = 0;

  // A node that pruning removed, such as 5.1, has no box: mark the one that took its place.
  const current = [section.id, section.id.split(".")[0]];
  const lit = new Set(section.dataset.lit?.split(" "));
  for (const link of all("header a, #tree a")) {
    const target = link.getAttribute("href").slice(1);
    if (current.includes(target)) link.setAttribute("aria-current", "true");
    if (lit.has(target)) link.classList.add("lit");
  }
  const box = document.querySelector("#tree [aria-current]") ?? document.querySelector("#tree a");
  box.querySelector("text").scrollIntoView({ block: "nearest", inline: "nearest" });
}

addEventListener("DOMContentLoaded", show);
addEventListener("hashchange", show);
addEventListener("beforeprint", () => all("section").forEach(unfold));
