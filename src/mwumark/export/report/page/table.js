// A sortable table that draws only the rows in sight, so that its length costs nothing.

const ROW_HEIGHT = 30;
const SPARE_ROWS = 8;
const collator = new Intl.Collator("en", { numeric: true });

class Table {
  constructor(onChoose) {
    Object.assign(this, { onChoose, box: byId("table"), body: byId("rows"), rows: [], at: 0 });
    this.box.onscroll = () => this.draw();
    new ResizeObserver(() => this.draw()).observe(this.box);
    this.body.onclick = ({ target }) => {
      const line = target.closest("[role=row]");
      if (line) this.choose(line.ariaRowIndex - 2);
    };
  }

  get chosen() {
    return this.rows[this.at];
  }

  get page() {
    return Math.max(1, Math.floor(this.box.clientHeight / ROW_HEIGHT) - 1);
  }

  /** `order` is a column and a direction, or null for the list's own order. */
  show(columns, rows, order, onSort) {
    this.columns = columns;
    this.rows = order ? sorted(rows, order) : rows;
    this.box.ariaRowCount = rows.length + 1;
    this.box.style.setProperty("--columns", columns.map(({ width }) => width).join(" "));
    this.body.style.height = `${rows.length * ROW_HEIGHT}px`;
    const heading = (shown) => {
      const ariaSort =
        order?.shown === shown ? (order.sign > 0 ? "ascending" : "descending") : null;
      const properties = { role: "columnheader", ariaSort, onclick: () => onSort(shown) };
      return element(`button.${kindOf(shown)}`, properties, shown.label);
    };
    byId("head").replaceChildren(...columns.map(heading));
  }

  choose(at) {
    this.at = Math.max(0, Math.min(at, this.rows.length - 1));
    const top = this.at * ROW_HEIGHT;
    const lowest = top + 2 * ROW_HEIGHT - this.box.clientHeight;
    this.box.scrollTop = Math.min(top, Math.max(this.box.scrollTop, lowest));
    this.draw();
    this.onChoose(this.chosen);
  }

  draw() {
    const first = Math.max(0, Math.floor(this.box.scrollTop / ROW_HEIGHT) - SPARE_ROWS);
    const rows = this.rows.slice(first, first + this.page + 2 * SPARE_ROWS);
    this.body.replaceChildren(...rows.map((row, step) => this.line(row, first + step)));
  }

  line(row, at) {
    const cell = (shown) => {
      const value = row[shown.column] ?? "";
      const text = typeof value === "number" ? rounded(value, shown.decimals) : value;
      return element(`span.${kindOf(shown)}`, { role: "gridcell", title: text }, text);
    };
    const properties = { role: "row", ariaRowIndex: at + 2, ariaSelected: at === this.at };
    const line = element(
      "div",
      { ...properties, className: row.status ?? "" },
      this.columns.map(cell),
    );
    line.style.top = `${at * ROW_HEIGHT}px`;
    return line;
  }
}

const rounded = (value, decimals) =>
  value && Math.abs(value) < 0.01
    ? value.toPrecision(1)
    : value.toFixed(value < 1000 ? decimals : 0);
const isFigure = (shown) => "decimals" in shown;
const kindOf = (shown) => (isFigure(shown) ? "number" : shown.column);

function sorted(rows, { shown, sign }) {
  const { column } = shown;
  return rows.toSorted(
    isFigure(shown)
      ? (one, other) => sign * ((one[column] || 0) - (other[column] || 0))
      : (one, other) => sign * collator.compare(one[column] ?? "", other[column] ?? ""),
  );
}
