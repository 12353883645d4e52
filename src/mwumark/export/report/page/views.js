// The three lists: what each shows, and what a chosen row looks for in the text.

const STATUS = { column: "status", label: "Status", width: "82px" };
const LANGUAGE = { column: "lang", label: "Lang", width: "58px" };
const words = (column, label, width = "minmax(0, 1fr)") => ({ column, label, width });
const figure = (column, label, decimals) => ({ column, label, width: "68px", decimals });

function makeViews(data, text) {
  const tags = data.languages.map((language) => language.tag);
  const [source, target] = data.pair ?? [];
  const partnerOf = (language) => (language === source ? target : source);
  const sheet = (spec) => new Sheet(spec, data.store);
  const listed = ({ columns, headings, rows }) => ({
    columns,
    headings,
    rows: rows.map((cells) => Object.fromEntries(columns.map((name, at) => [name, cells[at]]))),
  });

  const pairs =
    data.pairs &&
    sheet({
      ...listed(data.pairs),
      name: `glossary-${tags[source]}-${tags[target]}`,
      identity: ["source_lang", "target_lang", "source"],
      wording: ["source", "target"],
    });
  const terms = sheet({
    ...listed(data.terms),
    name: "terms",
    identity: ["lang", "term"],
    wording: ["term"],
  });
  const units = sheet({
    ...unitRows(data, text, tags),
    name: "units",
    identity: ["lang", "unit", "shape", "key"],
    wording: [],
  });

  /** A side's forms. Those of the proposed wording do not hold for other words. */
  const formsOf = (list, row, column, variants) => {
    const forms = [(list.proposed.get(row) ?? row)[column], ...parted(row[variants])];
    const related = forms.some((form) => folded(form ?? "") === folded(row[column] ?? ""));
    return related ? forms : parted(row[column]);
  };
  const sideOf = (row, side) => formsOf(pairs, row, side, `${side}_variants`);
  const translationsOf = (language, phrases) => {
    if (!pairs || ![source, target].includes(language)) return [];
    const [own, other] = language === source ? ["source", "target"] : ["target", "source"];
    const wanted = new Set(phrases.map(folded));
    const found = pairs.rows.filter(
      (row) => row.status !== "rejected" && wanted.has(folded(row[own])),
    );
    return found.flatMap((row) => sideOf(row, other));
  };
  const query = (language, matcher, translations) => ({
    language,
    matcher,
    partner: partnerOf(language),
    translation: text.phraseMatcher(translations),
  });

  const views = [
    {
      id: "pairs",
      label: "Pairs",
      sheet: pairs,
      shown: [
        STATUS,
        words("source", tags[source]),
        words("target", tags[target]),
        figure("source_freq", "Freq", 0),
        figure("score", "Score", 2),
      ],
      searched: ["source", "target", "alternatives", "source_variants", "target_variants", "note"],
      query: (row) =>
        query(source, text.phraseMatcher(sideOf(row, "source")), sideOf(row, "target")),
    },
    {
      id: "terms",
      label: "Terms",
      sheet: terms,
      shown: [
        STATUS,
        LANGUAGE,
        words("term", "Term"),
        words("variants", "Variants"),
        figure("freq", "Freq", 0),
        figure("score", "Score", 2),
      ],
      searched: ["term", "variants", "note"],
      query(row) {
        const [language, forms] = [tags.indexOf(row.lang), formsOf(terms, row, "term", "variants")];
        return query(language, text.phraseMatcher(forms), translationsOf(language, forms));
      },
    },
    {
      id: "units",
      label: "Units",
      sheet: units,
      shown: [
        STATUS,
        LANGUAGE,
        words("unit", "Unit"),
        words("shape", "Shape", "84px"),
        figure("freq", "Freq", 0),
        figure("score", "Score", 2),
      ],
      searched: ["unit"],
      placeholder:
        data.languages.reduce((sum, one) => sum + one.units, 0) > data.unitScores.length
          ? `Search the best ${count(data.unitScores.length)}`
          : undefined,
      query(row) {
        const language = tags.indexOf(row.lang);
        const matcher =
          row.number === undefined ? text.phraseMatcher([row.unit]) : text.unitMatcher(row.number);
        return query(
          language,
          matcher,
          data.translations[row.number] ?? translationsOf(language, [row.unit]),
        );
      },
    },
  ];
  return views.filter((view) => view.sheet);
}

function unitRows(data, text, tags) {
  const columns = ["lang", "unit", "shape", "freq", "score", "key", "status"];
  const rows = data.unitScores.map((score, number) => ({
    number,
    lang: tags[text.units.languages[number]],
    unit: text.unitText(number),
    shape: text
      .unitWords(number)
      .map((word) => word !== GAP)
      .join(""),
    freq: text.units.freqs[number],
    score,
    key: data.key,
    status: "",
    // That of a gapped unit holds whatever happened to fill the gap.
    translation: text.unitWords(number).includes(GAP) ? "" : data.translations[number]?.[0],
  }));
  return { columns, headings: columns, rows };
}
