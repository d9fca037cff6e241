"use strict";

// A page is whole without its scripts, which add the controls and the picture. Text from the dump
// is only ever read and set through textContent.

function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function button(className, text, onClick) {
  const made = Object.assign(element("button", className, text), { type: "button" });
  made.addEventListener("click", onClick);
  return made;
}

/** By selector: what gives an element its controls. */
const enhancers = new Map();
const enhanced = new WeakSet();

function enhanceSections() {
  for (const [selector, enhance] of enhancers) {
    for (const found of document.querySelectorAll(selector)) {
      if (!enhanced.has(found)) {
        enhanced.add(found);
        enhance(found);
      }
    }
  }
}

function addThemeSwitch(nav, onSwitch = () => {}) {
  const root = document.documentElement;
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  const toggle = () => {
    const dark = root.dataset.theme ? root.dataset.theme === "dark" : prefersDark.matches;
    root.dataset.theme = dark ? "light" : "dark";
    onSwitch(root.dataset.theme);
  };
  nav.append(button("theme", "◐ Light or dark", toggle));
}

function copyButton(label, text, code) {
  const copy = button("", label, async () => {
    try {
      await navigator.clipboard.writeText(text);
      copy.textContent = "Copied";
      setTimeout(() => (copy.textContent = label), 2000);
    } catch {
      // Pages served without TLS have no clipboard.
      code.textContent = text;
      getSelection().selectAllChildren(code);
    }
  });
  return copy;
}

enhancers.set(".query", (query) => {
  const code = query.querySelector("code");
  query.append(copyButton("Copy", code.textContent, code));
  if (query.dataset.command) query.append(copyButton("Copy command", query.dataset.command, code));
});

// The style sheet opens them too, but only in the newest browsers.
addEventListener("beforeprint", () => {
  const closed = [...document.querySelectorAll("details:not([open])")];
  closed.forEach((details) => (details.open = true));
  addEventListener("afterprint", () => closed.forEach((details) => (details.open = false)), { once: true });
});
