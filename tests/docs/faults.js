// What is visibly wrong with the open page, as a list of sentences.
(wide) => {
  const article = document.querySelector("article");
  const all = (selector) => [...article.querySelectorAll(selector)];
  const box = (element) => element.getBoundingClientRect();
  const name = (element) => `<${element.localName}> ${element.textContent.trim().slice(0, 50)}`;
  const faults = [];

  const prose = article.cloneNode(true);
  for (const element of prose.querySelectorAll("code, svg")) element.remove();
  const raw = /\\[a-zA-Z]{2,}|\$[^\s\d]|\{\{|:::|\*\*|\[(claim|standard|reading|extension)\]/g;
  for (const [found] of prose.textContent.matchAll(raw)) faults.push(`raw markup: ${found}`);

  for (const details of all("details:not(.case), details.case:first-of-type")) details.open = true;
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  for (const element of all("p, li, dd, h1, h2, h3, summary")) {
    if (element.scrollWidth > element.clientWidth + 1) faults.push(`overflow: ${name(element)}`);
  }
  for (const element of all(".formula > div" + (wide ? ", .md-typeset__scrollwrap, .drawing" : ""))) {
    if (element.scrollWidth > element.clientWidth + 1) faults.push(`too wide: ${name(element)}`);
  }
  // Only output that is set in columns may scroll.
  for (const element of all("pre > code:not(:has(.columns)), pre .line:not(.columns)")) {
    if (element.scrollWidth > element.clientWidth + 1) faults.push(`cut off: ${name(element)}`);
  }

  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
  const groups = [
    [...article.children],
    ...all(".formula").map((formula) => [...formula.children]),
    ...all(".drawing").map((drawing) => [...drawing.querySelectorAll("text")]),
  ];
  for (const group of groups) {
    const boxes = group.map(box);
    boxes.forEach((a, i) => {
      const j = boxes.findIndex((b, j) => j > i && overlap(a, b));
      if (j >= 0) faults.push(`overlap: ${name(group[i])} and ${name(group[j])}`);
    });
  }
  return faults;
}
