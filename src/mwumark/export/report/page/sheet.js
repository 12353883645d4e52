// A list under review: its rows, the decisions that the browser keeps, and its download.

class Sheet {
  /**
   * `rows` are objects of cells by column. `identity` names the columns that tell rows apart,
   * and `wording` those that a correction may change.
   */
  constructor(spec, store) {
    Object.assign(this, spec);
    this.prefix = `mwumark ${store} ${spec.name} `;
    this.proposed = new Map(); // Of the rows that a decision has changed.
    this.restore();
  }

  keyOf(row) {
    const proposed = this.proposed.get(row) ?? row;
    return this.prefix + JSON.stringify(this.identity.map((column) => proposed[column]));
  }

  /** Each decision is stored apart, so that two windows do not undo each other's. */
  decide(row, cells) {
    this.apply(row, cells);
    const kept = ["status", "note", ...this.identity, ...this.wording];
    const decision = Object.fromEntries(kept.map((column) => [column, row[column]]));
    withStorage((storage) => storage.setItem(this.keyOf(row), JSON.stringify(decision)));
  }

  correct(row, cells) {
    const changed = this.wording.some((column) => column in cells && cells[column] !== row[column]);
    this.decide(row, changed ? { ...cells, status: "corrected" } : cells);
  }

  /** Takes back the status and any correction. A note stays. */
  clear(row) {
    const proposed = this.proposed.get(row) ?? row;
    const wording = this.wording.map((column) => [column, proposed[column]]);
    this.decide(row, { ...Object.fromEntries(wording), status: "" });
    if (!row.note && !proposed.status && !proposed.note) {
      withStorage((storage) => storage.removeItem(this.keyOf(row)));
    }
  }

  apply(row, cells) {
    if (!this.proposed.has(row)) this.proposed.set(row, { ...row });
    Object.assign(row, cells);
  }

  /** Decisions on rows that this report no longer has come back as rows of their own. */
  restore() {
    withStorage((storage) => {
      const keys = new Set(Object.keys(storage).filter((key) => key.startsWith(this.prefix)));
      const restored = (row, key) => this.apply(row, JSON.parse(storage.getItem(key)));
      for (const row of keys.size ? this.rows : []) {
        const key = this.keyOf(row);
        if (keys.delete(key)) restored(row, key);
      }
      for (const key of keys) {
        const identity = JSON.parse(key.slice(this.prefix.length));
        const row = Object.fromEntries(this.identity.map((column, at) => [column, identity[at]]));
        restored(row, key);
        this.rows.push(row);
      }
    });
  }

  /** `notText` matches what a spreadsheet would not keep as text. */
  download(notText) {
    const cell = (value = "") => {
      if (typeof value === "number") return value;
      const guarded = notText.test(value) ? `'${value}` : value;
      return /[",;\r\n]/.test(guarded) ? `"${guarded.replaceAll('"', '""')}"` : guarded;
    };
    const rows = this.rows.map((row) => this.columns.map((column) => row[column] ?? ""));
    const lines = [this.headings, ...rows].map((cells) => `${cells.map(cell).join(",")}\r\n`);
    const href = URL.createObjectURL(new Blob(["\ufeff", lines.join("")], { type: "text/csv" }));
    element("a", { href, download: `${this.name}.csv` }).click();
  }
}

function withStorage(action) {
  try {
    action(localStorage);
  } catch {
    const message = "This browser cannot keep your decisions. Download the sheet before you leave.";
    Object.assign(byId("warning"), { hidden: false, textContent: message });
  }
}
