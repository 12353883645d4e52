// The review screen: the toolbar, the chosen row, and the keys.

const FILTERS = {
  all: () => true,
  undecided: (row) => !row.status,
  accepted: (row) => row.status === "accepted",
  corrected: (row) => row.status === "corrected",
  rejected: (row) => row.status === "rejected",
};
const unaccented = (text) => folded(text).normalize("NFD").replace(/\p{M}/gu, "");

class Review {
  constructor(data, text) {
    this.text = text;
    this.tags = data.languages.map((language) => language.tag);
    this.table = new Table((row) => this.describe(row));
    byId("filter").append(
      ...Object.keys(FILTERS).map((name) => new Option(name === "all" ? "any status" : name, name)),
    );
    byId("language").append(
      new Option("all languages", ""),
      ...this.tags.map((tag) => new Option(tag)),
    );
    byId("search").oninput = () => this.list();
    for (const id of ["filter", "language"]) {
      byId(id).onchange = () => {
        this.list();
        this.table.box.focus();
      };
    }
    byId("lanes").onchange = () => this.table.box.focus();
    byId("download").onclick = () => this.view.sheet.download(new RegExp(data.notText, "i"));
    document.onkeydown = (event) => byId("review").hidden || this.press(event);
  }

  open(view) {
    if (this.view) this.view.left = this.table.chosen;
    this.view = view;
    byId("search").value = "";
    byId("search").placeholder = `${view.placeholder ?? "Search"} ( / )`;
    byId("language").hidden = this.tags.length < 2 || !view.shown.includes(LANGUAGE);
    for (const hint of document.querySelectorAll(".wording"))
      hint.hidden = !view.sheet.wording.length;
    this.list(view.left);
    this.table.box.focus();
  }

  list(chosen) {
    const { view, table } = this;
    const wanted = unaccented(byId("search").value).trim();
    const language = byId("language").hidden ? "" : byId("language").value;
    const found = (row) => {
      row.searched ??= unaccented(view.searched.map((column) => row[column] ?? "").join(" | "));
      return row.searched.includes(wanted);
    };
    const rows = view.sheet.rows
      .filter(FILTERS[byId("filter").value])
      .filter((row) => (!language || row.lang === language) && (!wanted || found(row)));
    table.show(view.shown, rows, view.order, (shown) => this.sort(shown));
    table.choose(table.rows.indexOf(chosen));
  }

  /** A first click sorts, a second reverses, and a third brings back the ranking. */
  sort(shown) {
    const first = isFigure(shown) ? -1 : 1;
    const sign = this.view.order?.shown === shown ? this.view.order.sign : 0;
    this.view.order = sign === -first ? null : { shown, sign: sign ? -first : first };
    this.list();
    this.table.box.focus();
  }

  describe(row) {
    const { rows } = this.view.sheet;
    const shown = this.table.rows.length;
    const decided = `${count(rows.filter((one) => one.status).length)} of ${count(rows.length)} decided`;
    byId("tally").textContent =
      shown < rows.length ? `${count(shown)} shown · ${decided}` : decided;
    byId("chosen").replaceChildren(...(row ? this.summary(row) : ["No rows to show."]));
    // Holding a key down runs through rows faster than their contexts are drawn.
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => {
      if (row) showContexts(byId("contexts"), this.text, this.tags, this.view.query(row));
      else byId("contexts").replaceChildren();
    });
  }

  summary(row) {
    const button = (label, key) => element("button", { onclick: () => this.act(key) }, label);
    const alternative = (text, at) =>
      button([element("kbd", {}, `${at + 1}`), " ", text], `${at + 1}`);
    const alternatives = parted(row.alternatives).slice(0, 9).map(alternative);
    const translation =
      "target" in row ? row.target || element("span.faint", {}, "no target") : row.translation;
    const target = translation && [element("span.faint", {}, "→"), translation];
    return [
      element("h2", {}, row.unit ?? row.term ?? row.source, target),
      row.note && element("p.faint", {}, row.note),
      element(
        "div.actions",
        {},
        button("Accept", "a"),
        button("Reject", "r"),
        this.view.sheet.wording.length && button("Correct", "c"),
        row.status && button("Clear", "u"),
        alternatives.length && [element("span.faint", {}, "or use"), ...alternatives],
      ),
    ].filter(Boolean);
  }

  edit(row, focused) {
    const field = (name) =>
      element(
        "label",
        {},
        name,
        element("input", { name, value: row[name] ?? "", autocomplete: "off" }),
      );
    const { wording } = this.view.sheet;
    const hint = element("span.faint", {}, "Enter saves, Esc cancels");
    const actions = element("div.actions", {}, element("button.primary", {}, "Save"), hint);
    const form = element("form", {}, [...wording, "note"].map(field), actions);
    form.elements[wording[0]].required = true;
    form.onsubmit = (event) => {
      event.preventDefault();
      const cells = [...new FormData(form)].map(([name, value]) => [name, value.trim()]);
      this.view.sheet.correct(row, Object.fromEntries(cells));
      this.moved(row, focused === "note" ? 0 : 1);
    };
    byId("chosen").replaceChildren(form);
    form.elements[focused].focus();
    form.elements[focused].select();
  }

  moved(row, step) {
    delete row.searched;
    this.table.choose(this.table.at + step);
    this.table.box.focus();
  }

  /** Does what a key stands for, and tells whether it stands for anything. */
  act(key) {
    const { table } = this;
    const { sheet } = this.view;
    const row = table.chosen;
    const steps = {
      ArrowDown: 1,
      j: 1,
      ArrowUp: -1,
      k: -1,
      PageDown: table.page,
      PageUp: -table.page,
      End: Infinity,
      Home: -Infinity,
    };
    const alternative = parted(row?.alternatives)[key - 1];
    if (key === "/") byId("search").focus();
    else if (!row) return false;
    else if (key in steps) this.moved(row, steps[key]);
    else if (key === "a" || key === "r") {
      sheet.decide(row, { status: key === "a" ? "accepted" : "rejected" });
      this.moved(row, 1);
    } else if (key === "u") {
      sheet.clear(row);
      this.moved(row, 0);
    } else if (alternative) {
      sheet.correct(row, { target: alternative });
      this.moved(row, 1);
    } else if (["c", "e", "n"].includes(key) && sheet.wording.length) {
      this.edit(row, key === "n" ? "note" : sheet.wording.at(-1));
    } else return false;
    return true;
  }

  press(event) {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    const leavesSearch = target.id === "search" && ["Enter", "ArrowDown"].includes(key);
    if (leavesSearch || (key === "Escape" && target.form)) this.moved({}, 0);
    else if (target.matches("input, select") || target.form) return;
    else if (!this.act(key.length === 1 ? key.toLowerCase() : key)) return;
    event.preventDefault();
  }
}
