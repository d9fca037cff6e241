
// Sorts and filters the tables that have all their rows.

class TableTools {
  /** How many rows a long table shows until it is unfolded. */
  static rowsAtFirst = 12;

  constructor(table) {
    this.table = table;
    // A row that has a line of details under it shares a body with that.
    const grouped = table.querySelector("tbody.record") !== null;
    this.parent = grouped ? table : table.tBodies[0];
    this.records = [...(grouped ? table.tBodies : this.parent.rows)];
    this.unfolded = false;
    this.filter = Object.assign(element("input", ""), { type: "search", placeholder: "Filter", ariaLabel: "Filter rows" });
    this.status = Object.assign(element("span", "status"), { role: "status" });
    this.more = button("", "", () => {
      this.unfolded = !this.unfolded;
      this.show();
    });
    for (const heading of table.querySelectorAll("th")) {
      heading.replaceChildren(button("", heading.textContent, () => this.sortBy(heading)));
    }
    if (this.records.length > TableTools.rowsAtFirst) {
      const tools = element("div", "tools");
      tools.append(this.filter, this.status, this.more);
      table.parentElement.before(tools);
      this.filter.addEventListener("input", () => this.show());
      this.show();
    }
  }

  sortBy(heading) {
    const numeric = heading.classList.contains("number");
    const descending = heading.ariaSort ? heading.ariaSort === "ascending" : numeric;
    const cell = (record) => record.querySelectorAll("td")[heading.cellIndex];
    const compare = numeric
      ? (a, b) => (cell(a).dataset.value ?? 0) - (cell(b).dataset.value ?? 0)
      : (a, b) => cell(a).textContent.localeCompare(cell(b).textContent);
    this.records.sort(descending ? (a, b) => compare(b, a) : compare);
    this.parent.append(...this.records);
    this.table.querySelectorAll("th").forEach((other) => (other.ariaSort = null));
    heading.ariaSort = descending ? "descending" : "ascending";
    this.show();
  }

  show() {
    const wanted = this.filter.value.trim().toLowerCase();
    const hasIt = (cell) => cell.textContent.toLowerCase().includes(wanted);
    let matches = 0;
    for (const record of this.records) {
      record.hidden = ![...record.querySelectorAll("td")].some(hasIt);
      matches += record.hidden ? 0 : 1;
      // Only the screen folds rows away: they are all printed.
      record.classList.toggle("folded", !this.unfolded && matches > TableTools.rowsAtFirst);
    }
    this.status.textContent = wanted && `${matches || "None"} of ${this.records.length} rows match “${wanted}”`;
    this.more.hidden = matches <= TableTools.rowsAtFirst;
    this.more.textContent = this.unfolded ? "Show fewer" : `Show all ${matches}`;
  }
}

enhancers.set(".table:not(.paged) > table", (table) => new TableTools(table));
