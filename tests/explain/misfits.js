// Every label in a picture that leaves its box or the picture, or runs into another label.
() => {
  const faults = [];
  const inside = (a, b) => a.left >= b.left && a.right <= b.right && a.top >= b.top && a.bottom <= b.bottom;
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top + 3 < b.bottom && b.top + 3 < a.bottom;
  for (const picture of document.querySelectorAll("svg")) {
    const labels = [...picture.querySelectorAll("text")];
    const boxes = labels.map((label) => label.getBoundingClientRect());
    labels.forEach((label, i) => {
      const frame = label.closest("[data-kind]")?.querySelector("rect") ?? picture;
      if (!inside(boxes[i], frame.getBoundingClientRect())) faults.push(`outside: ${label.textContent}`);
      if (boxes.slice(0, i).some((other) => meet(boxes[i], other))) faults.push(`overlap: ${label.textContent}`);
    });
  }
  return faults;
}
