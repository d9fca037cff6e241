"use strict";

// The page is whole without its script, which adds the controls and the picture. Text from the dump
// is only ever read and set through textContent.

const ROWS_AT_FIRST = 12;

function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function button(className, text, onClick) {
  const made = element("button", className, text);
  made.addEventListener("click", onClick);
  return made;
}

function addThemeSwitch(nav) {
  const root = document.documentElement;
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  const toggle = () => {
    const dark = root.dataset.theme ? root.dataset.theme === "dark" : prefersDark.matches;
    root.dataset.theme = dark ? "light" : "dark";
  };
  nav.append(button("theme", "◐ Light or dark", toggle));
}

function markCurrentSection(nav) {
  const links = [...nav.querySelectorAll("a")];
  const hasBegun = (link) => document.querySelector(link.hash).getBoundingClientRect().top < 200;
  const mark = () => {
    const current = links.findLast(hasBegun) ?? links[0];
    links.forEach((link) => (link.ariaCurrent = link === current ? "location" : null));
  };
  addEventListener("scroll", mark, { passive: true });
  mark();
}

function addCopyButton(query) {
  const code = query.querySelector("code");
  const copy = button("", "Copy", async () => {
    try {
      await navigator.clipboard.writeText(code.textContent);
      copy.textContent = "Copied";
    } catch {
      // Pages served without TLS have no clipboard.
      getSelection().selectAllChildren(code);
    }
  });
  query.append(copy);
}

function sortRows(table, heading) {
  const numeric = heading.classList.contains("number");
  const descending = heading.ariaSort ? heading.ariaSort === "ascending" : numeric;
  const cell = (row) => row.cells[heading.cellIndex];
  const compare = numeric
    ? (a, b) => (cell(a).dataset.value ?? 0) - (cell(b).dataset.value ?? 0)
    : (a, b) => cell(a).textContent.localeCompare(cell(b).textContent);
  const body = table.tBodies[0];
  body.append(...[...body.rows].sort(descending ? (a, b) => compare(b, a) : compare));
  table.querySelectorAll("th").forEach((other) => (other.ariaSort = null));
  heading.ariaSort = descending ? "descending" : "ascending";
}

function addTableTools(table) {
  const body = table.tBodies[0];
  const filter = Object.assign(element("input", ""), { type: "search", placeholder: "Filter", ariaLabel: "Filter rows" });
  let expanded = false;
  const more = button("", "", () => {
    expanded = !expanded;
    showRows();
  });

  function showRows() {
    const wanted = filter.value.toLowerCase();
    let matches = 0;
    for (const row of body.rows) {
      const match = row.textContent.toLowerCase().includes(wanted);
      matches += match ? 1 : 0;
      row.hidden = !match || (!expanded && matches > ROWS_AT_FIRST);
    }
    more.hidden = matches <= ROWS_AT_FIRST;
    more.textContent = expanded ? "Show fewer" : `Show all ${matches}`;
  }

  for (const heading of table.querySelectorAll("th")) {
    heading.replaceChildren(
      button("", heading.textContent, () => {
        sortRows(table, heading);
        showRows();
      }),
    );
  }
  if (body.rows.length > ROWS_AT_FIRST) {
    const tools = element("div", "tools");
    tools.append(filter, more);
    table.parentElement.before(tools);
    filter.addEventListener("input", showRows);
    showRows();
  }
}

addThemeSwitch(document.querySelector("nav"));
markCurrentSection(document.querySelector("nav"));
document.querySelectorAll(".query").forEach(addCopyButton);
document.querySelectorAll("table").forEach(addTableTools);
