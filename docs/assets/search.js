// The site's search. It stands in for the theme's worker, which a page opened from the disk cannot
// start, and which would read `--valid-only` as "without valid". docs/live/search.py makes the index.
(() => {
  const [SETUP, READY, QUERY, RESULT] = [0, 1, 2, 3]; // the theme's messages
  const TEASER = 160;

  // "Min_Support" and "--min-support" are both " min support ".
  const spaced = (text) => ` ${(text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join(" ")} `;
  const stem = (word) => word.replace(/(?<=\p{L}{4})(ing|ed|es|e|s)$/u, "");
  const count = (text, part) => text.split(part).length - 1;
  const escape = (text) => text.replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);

  function prepare({ location, names = [], title = names[0], kind, about }) {
    const heading = spaced([title, ...names].join(" "));
    const body = spaced(`${kind} ${about}`);
    return { location, names, title, kind, about, heading, body, keys: names.map(spaced) };
  }

  // A whole name comes first, then part of a name if the query is spelt like one, then words.
  function score(entry, query, phrase, words) {
    const { names, keys, heading, body } = entry;
    if (names.includes(query)) return 5000;
    if (keys.includes(phrase)) return 4000;
    if (!words.every((word) => heading.includes(word) || body.includes(word))) return 0;
    const begun = phrase.trimEnd();
    if (/^\S*[-._/]\S*$/.test(query) && keys.some((key) => key.includes(begun))) {
      const nearness = (100 * phrase.length) / keys[0].length;
      return (names.some((name) => name.startsWith(query)) ? 3000 : 2000) + nearness;
    }
    let total = 20 * heading.includes(begun) + 4 * body.includes(begun) + 30 * (heading === phrase);
    for (const word of words) total += 10 * heading.includes(word) + Math.log2(1 + count(body, word));
    return names.length ? total / 4 : total; // a section explains; a rule or a case only states
  }

  function marked(text, pattern) {
    const parts = text.split(pattern).map(escape);
    return parts.map((part, i) => (i % 2 ? `<mark>${part}</mark>` : part)).join("");
  }

  function teaser({ about, names }, query, pattern) {
    const asTyped = about.toLowerCase().indexOf(query.toLowerCase());
    const found = asTyped < 0 ? about.search(pattern) : asTyped;
    const start = names.length ? 0 : about.lastIndexOf(" ", found - 40) + 1;
    const end = about.indexOf(" ", start + TEASER);
    return (start ? "… " : "") + (end < 0 ? about.slice(start) : `${about.slice(start, end)} …`);
  }

  function search(entries, query) {
    const phrase = spaced(query);
    if (!phrase.trim()) return [];
    const stems = phrase.trim().split(" ").map(stem);
    const words = stems.map((word) => ` ${word}`);
    const pattern = new RegExp(`(?<![\\p{L}\\p{N}])((?:${stems.join("|")})\\p{L}*)`, "iu");
    return entries
      .map((entry) => ({ entry, score: score(entry, query, phrase, words) }))
      .filter((found) => found.score > 0)
      .sort((a, b) => b.score - a.score)
      .map(({ entry, score }) => {
        const title =
          `${marked(entry.title, pattern)} <span class="kind">${escape(entry.kind)}</span>` +
          `<small>${marked(teaser(entry, query, pattern), pattern)}</small>`;
        return [{ location: entry.location, title, text: "", score, terms: {} }];
      });
  }

  window.Worker = class extends EventTarget {
    postMessage({ type, data }) {
      if (type === SETUP) {
        this.entries = data.docs.map(prepare);
        this.reply(READY);
      }
      if (type === QUERY) this.reply(RESULT, { items: search(this.entries, data.trim()) });
    }

    reply(type, data) {
      setTimeout(() => this.dispatchEvent(new MessageEvent("message", { data: { type, data } })));
    }
  };

  // The theme listens only for keys, and so would miss a name pasted with a finger or a mouse.
  document.addEventListener("input", ({ target }) => {
    if (target.name === "query") target.dispatchEvent(new Event("keyup"));
  });
})();
