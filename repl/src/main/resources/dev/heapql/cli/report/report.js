
// The report's menu.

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

addThemeSwitch(document.querySelector("nav"));
markCurrentSection(document.querySelector("nav"));
enhanceSections();
