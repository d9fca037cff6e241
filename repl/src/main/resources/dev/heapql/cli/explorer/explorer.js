
// The explorer's query box, and the way to cancel a page. All else is links.

const COMPLETION_DELAY_MILLIS = 80;

class QueryBox {
  constructor(form) {
    this.form = form;
    this.input = form.querySelector("textarea");
    this.list = Object.assign(element("ul", "choices"), { id: "choices", role: "listbox" });
    Object.assign(this.input, { role: "combobox", ariaAutoComplete: "list" });
    this.input.setAttribute("aria-controls", this.list.id);
    form.append(this.list);
    this.close();
    this.fit();

    this.input.addEventListener("keydown", (event) => this.press(event));
    this.input.addEventListener("blur", () => this.close());
    this.input.addEventListener("input", () => {
      this.fit();
      this.close();
      if (/[\p{L}\p{N}_$.]$/u.test(this.input.value.slice(0, this.input.selectionStart))) {
        this.timer = setTimeout(() => this.complete(), COMPLETION_DELAY_MILLIS);
      }
    });
    addEventListener("resize", () => this.fit());
  }

  fit() {
    this.input.style.height = "auto";
    this.input.style.height = `${this.input.scrollHeight}px`;
  }

  press(event) {
    const action = event.isComposing ? undefined : this.actionFor(event);
    if (action) {
      event.preventDefault();
      event.stopPropagation();
      action();
    }
  }

  actionFor({ key, shiftKey, ctrlKey }) {
    if (key === " " && ctrlKey) return () => this.complete();
    if (key === "Enter" && !shiftKey) return this.chosen < 0 ? () => this.form.requestSubmit() : () => this.accept(this.chosen);
    if (this.list.hidden || shiftKey) return undefined;
    return {
      ArrowDown: () => this.choose(this.chosen + 1),
      ArrowUp: () => this.choose(Math.max(0, this.chosen) - 1),
      Tab: () => this.accept(Math.max(0, this.chosen)),
      Escape: () => this.close(),
    }[key];
  }

  async complete() {
    const [q, cursor] = [this.input.value, this.input.selectionStart];
    const reply = await fetch(`./complete?${new URLSearchParams({ q, cursor })}`);
    const found = reply.ok ? await reply.json() : { choices: [] };
    const isCurrent = q === this.input.value && document.activeElement === this.input;
    if (isCurrent && found.choices.length > 0) this.open({ ...found, end: cursor });
  }

  open(found) {
    this.found = found;
    this.list.replaceChildren(...found.choices.map((choice, index) => this.option(choice, index)));
    this.list.hidden = false;
    this.input.ariaExpanded = true;
  }

  option(choice, index) {
    const option = Object.assign(element("li", "", choice.label), { id: `choice-${index}`, role: "option" });
    option.append(element("span", "remark", choice.remark));
    option.addEventListener("mousedown", (event) => {
      // A click would take the focus from the box, and so close the list first.
      event.preventDefault();
      this.accept(index);
    });
    return option;
  }

  choose(index) {
    const options = [...this.list.children];
    this.chosen = (index + options.length) % options.length;
    options.forEach((option, each) => (option.ariaSelected = each === this.chosen));
    options[this.chosen].scrollIntoView({ block: "nearest" });
    this.input.setAttribute("aria-activedescendant", options[this.chosen].id);
  }

  accept(index) {
    this.input.setRangeText(this.found.choices[index].text, this.found.start, this.found.end, "end");
    this.fit();
    this.close();
  }

  close() {
    clearTimeout(this.timer);
    this.chosen = -1;
    this.list.hidden = true;
    this.input.ariaExpanded = false;
    this.input.removeAttribute("aria-activedescendant");
  }

  /** Selects what an error is about. Lines and columns count from 1, in code points. */
  select(line, column, length) {
    const lines = this.input.value.split("\n");
    const before = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
    const offset = (characters) => before + [...(lines[line - 1] ?? "")].slice(0, characters).join("").length;
    this.input.focus();
    this.input.setSelectionRange(offset(column - 1), offset(column - 1 + length));
  }
}

/** The server stops a page's query when the browser stops loading the page. */
function addCancelButton(form) {
  const cancel = button("cancel", "Cancel", () => {
    stop();
    cancel.remove();
    document.querySelector("main").append(Object.assign(element("p", "nothing cancelled", "Cancelled."), { role: "status" }));
  });
  form.querySelector(".run").after(cancel);
  addEventListener("keydown", (event) => event.key === "Escape" && cancel.isConnected && cancel.click());
  addEventListener("DOMContentLoaded", () => cancel.remove());
}

function focusOnSlash(input) {
  addEventListener("keydown", (event) => {
    if (event.key === "/" && !event.target.matches("input, textarea")) {
      event.preventDefault();
      input.select();
    }
  });
}

function keepTheme(nav) {
  if (sessionStorage.theme) document.documentElement.dataset.theme = sessionStorage.theme;
  addThemeSwitch(nav, (theme) => (sessionStorage.theme = theme));
}

const queryBox = new QueryBox(document.querySelector(".ask"));
addCancelButton(queryBox.form);
focusOnSlash(queryBox.input);
keepTheme(document.querySelector("nav"));
document.querySelector("nav [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
TreePicture.keepsHistory = true;
TableTools.rowsAtFirst = 100;
// The event does not bubble, and may come before the section's end has arrived.
addEventListener(
  "error",
  ({ target }) => target.matches?.("img.picture") && target.replaceWith(element("p", "picture nothing", "The dump lacks its pixels.")),
  { capture: true },
);
enhancers.set("[data-position]", (error) => {
  if (queryBox.input.value) queryBox.select(...error.dataset.position.split(" ").map(Number));
});
