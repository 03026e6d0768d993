// To select the whole of a listing and copy it gives what its copy button gives.
document.addEventListener("copy", (event) => {
  const selection = getSelection();
  const listing = selection.anchorNode?.parentElement?.closest("[data-copy]");
  if (!listing) return;
  const code = listing.querySelector("code").cloneNode(true);
  for (const prompt of code.querySelectorAll(".gp")) prompt.remove(); // which cannot be selected
  const bare = (text) => text.replace(/\s/g, "");
  if (!bare(selection.toString()).endsWith(bare(code.textContent))) return;
  event.clipboardData.setData("text/plain", listing.dataset.copy);
  event.preventDefault();
});
