
// Draws the outline of the dominator tree as an icicle: a node's children lie side by side under it.

const MOST_LEVELS = 12;
const NARROWEST_BOX = 3;
const NARROWEST_LABEL = 44;
const PLATFORM = /^(java|javax|jdk|sun|com\.sun|android|com\.android|dalvik|libcore)\./;
const KINDS = { own: "Application and libraries", platform: "Platform", array: "Arrays", statics: "Static fields" };

function kindOf(name) {
  if (name.startsWith("class ")) return "statics";
  if (name.endsWith("[]")) return "array";
  return PLATFORM.test(name) ? "platform" : "own";
}

function readNode(item, parent) {
  const name = parent ? item.firstElementChild.textContent : item.dataset.name;
  const node = {
    id: item.dataset.id ?? "",
    parent,
    name,
    shortName: name.replace(/[^ ]*\./, ""),
    kind: parent ? kindOf(name) : "whole",
    bytes: Number(item.dataset.bytes),
    size: item.dataset.size,
    details: item.dataset.details,
    links: [...item.querySelectorAll(":scope > a")],
  };
  node.children = [...item.querySelectorAll(":scope > ul > li")].map((child) => readNode(child, node));
  return node;
}

function lineage(node) {
  return node.parent ? [...lineage(node.parent), node] : [node];
}

function findNode(node, id) {
  return node.id === id ? node : node.children.map((child) => findNode(child, id)).find(Boolean);
}

/** Gives a group of buttons one tab stop, which the arrow keys move to what `neighbour` gives. */
function addArrowKeys(group, neighbour) {
  group.addEventListener("focusin", (event) => {
    group.querySelectorAll("button").forEach((each) => (each.tabIndex = each === event.target ? 0 : -1));
  });
  group.addEventListener("keydown", (event) => {
    if (event.key.startsWith("Arrow") && !event.altKey && !event.metaKey) {
      event.preventDefault();
      neighbour(event.target, event.key)?.focus();
    }
  });
}

function siblingOf(each, key) {
  return key === "ArrowDown" || key === "ArrowRight" ? each.nextElementSibling : each.previousElementSibling;
}

class TreePicture {
  /** Whether each zoom is an entry of the browser's history, with a URL of its own. */
  static keepsHistory = false;

  constructor(outline) {
    this.root = readNode(outline, null);
    this.crumbs = element("div", "crumbs");
    this.boxes = element("div", "boxes");
    this.about = element("div", "about");
    this.branches = element("div", "branches");
    const legend = element("div", "legend");
    legend.append(...Object.entries(KINDS).map(([kind, words]) => element("span", kind, words)));
    const card = element("div", "card tree");
    card.append(this.crumbs, this.boxes, legend, this.about, this.branches);
    outline.replaceWith(card);

    this.boxes.addEventListener("mouseleave", () => this.describe(this.top));
    addArrowKeys(this.boxes, (box, key) => this.neighbourOf(box, key));
    addArrowKeys(this.branches, siblingOf);
    card.addEventListener("keydown", (event) => event.key === "Escape" && this.zoom(this.top.parent ?? this.root));
    addEventListener("resize", () => this.drawBoxes());
    if (TreePicture.keepsHistory) addEventListener("popstate", () => this.show(this.nodeInUrl()));
    this.show(this.nodeInUrl());
  }

  nodeInUrl() {
    return findNode(this.root, location.hash.match(/^#group-(\d+)$/)?.[1]) ?? this.root;
  }

  zoom(node) {
    if (TreePicture.keepsHistory && node !== this.top) history.pushState(null, "", node.id ? `#group-${node.id}` : "#");
    this.show(node);
    // The button that was pressed is gone, and the keyboard needs a place to go on from.
    this.boxes.firstChild.focus({ preventScroll: true });
  }

  show(node) {
    this.top = node;
    const crumbs = lineage(node).map((each) => button("", each.shortName, () => this.zoom(each)));
    this.crumbs.replaceChildren(...crumbs.flatMap((crumb) => [" › ", crumb]).slice(1));
    this.branches.replaceChildren(...node.children.map((child) => this.branch(child)));
    this.branches.firstChild?.setAttribute("tabindex", 0);
    this.drawBoxes();
    this.describe(node);
  }

  neighbourOf(box, key) {
    const node = [...this.boxOf].find(([, each]) => each === box)[0];
    if (key === "ArrowUp") return this.boxOf.get(node.parent);
    if (key === "ArrowDown") return this.boxOf.get(node.children[0]);
    const level = (each) => each.style.getPropertyValue("--level");
    const row = [...this.boxOf.values()].filter((each) => level(each) === level(box));
    return row[row.indexOf(box) + (key === "ArrowRight" ? 1 : -1)];
  }

  drawBoxes() {
    this.pixelsPerByte = this.boxes.clientWidth / Math.max(1, this.top.bytes);
    this.boxOf = new Map();
    this.boxes.replaceChildren();
    this.boxes.style.setProperty("--rows", this.drawFrom(this.top, 0, 0));
  }

  /** Draws a node so many bytes from the left, and what is under it. Returns the rows in use. */
  drawFrom(node, start, level) {
    this.place(this.box(node), start, node.bytes, level);
    let rows = level + 1;
    if (rows === MOST_LEVELS) return rows;
    let drawn = 0;
    for (const child of node.children.filter((each) => this.spans(each.bytes, NARROWEST_BOX))) {
      rows = Math.max(rows, this.drawFrom(child, start + drawn, level + 1));
      drawn += child.bytes;
    }
    // Under any other node, the gap is mostly that node's own bytes.
    if (node === this.root && this.spans(node.bytes - drawn, NARROWEST_BOX)) {
      this.place(element("div", "box rest", "Smaller groups"), drawn, node.bytes - drawn, 1);
      rows = Math.max(rows, 2);
    }
    return rows;
  }

  spans(bytes, pixels) {
    return bytes * this.pixelsPerByte >= pixels;
  }

  place(box, start, bytes, level) {
    box.style.left = `${(100 * start) / this.top.bytes}%`;
    box.style.width = level === 0 ? "100%" : `${(100 * bytes) / this.top.bytes}%`;
    box.style.setProperty("--level", level);
    if (level > 0 && !this.spans(bytes, NARROWEST_LABEL)) box.textContent = "";
    this.boxes.append(box);
  }

  box(node) {
    const label = `${node.shortName} · ${node.size}`;
    const target = node === this.top ? (node.parent ?? node) : node;
    const box = button(`box ${node.kind}`, label, () => this.zoom(target));
    box.ariaLabel = label;
    box.tabIndex = node === this.top ? 0 : -1;
    this.boxOf.set(node, box);
    box.addEventListener("mouseenter", () => this.describe(node));
    box.addEventListener("focus", () => this.describe(node));
    return box;
  }

  branch(node) {
    const row = button(node.kind, "", () => this.zoom(node));
    row.tabIndex = -1;
    row.append(this.nameOf(node), element("span", "figure", this.sizeText(node)));
    return row;
  }

  describe(node) {
    const title = element("div", "");
    title.append(this.nameOf(node), " ", element("strong", "", this.sizeText(node)));
    const links = element("div", "actions");
    links.append(...node.links);
    this.about.replaceChildren(title, element("div", "", node.details), links);
  }

  nameOf(node) {
    const [, keyword, packageName, simpleName] = node.name.match(/^(class |)(.*\.|)(.*)$/s);
    const name = element("span", "name");
    name.append(element("span", "keyword", keyword), element("span", "package", packageName), simpleName);
    return name;
  }

  sizeText(node) {
    return `${node.size} · ${((100 * node.bytes) / Math.max(1, this.root.bytes)).toFixed(1)}%`;
  }
}

enhancers.set(".outline", (outline) => new TreePicture(outline));
