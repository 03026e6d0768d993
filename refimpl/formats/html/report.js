// Opens the section that the address names, and marks its node in the tree.
document.documentElement.classList.add("panes");

function show() {
  const named = document.getElementById(location.hash.slice(1));
  const section = named?.matches("section") ? named : document.getElementById(document.body.dataset.start);
  const links = (id) => document.querySelectorAll(`a[href="#${id}"]`);
  for (const old of document.querySelectorAll(".open, .lit, [aria-current]")) {
    old.classList.remove("open", "lit");
    old.removeAttribute("aria-current");
  }
  section.classList.add("open");
  section.parentElement.scrollTop = 0;
  // A node that pruning removed, such as 5.1, has no box: mark the one that took its place.
  const inTree = section.id.split(".")[0];
  for (const link of links(inTree)) link.setAttribute("aria-current", "true");
  for (const id of section.dataset.lit?.split(" ") ?? []) {
    for (const link of links(id)) link.classList.add("lit");
  }
  const box = document.querySelector("#tree a[aria-current]") ?? document.querySelector("#tree a");
  box.querySelector("text").scrollIntoView({ block: "nearest", inline: "nearest" });
}

addEventListener("DOMContentLoaded", show);
addEventListener("hashchange", show);
