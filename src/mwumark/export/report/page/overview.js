// Each language's counts and plots.

const PLOT_HEIGHT = 140;

function drawOverview(box, data) {
  const notes = [...data.notes, `Made by ${data.signature}.`].map((note) => element("p", {}, note));
  // A plot has one scale in all languages, so that they can be compared by eye.
  const shares = (plot) =>
    data.languages.flatMap((one) => one[plot].map((bin) => (bin[1] + bin[2]) / (one.units || 1)));
  const tallest = (plot) => Math.max(...shares(plot)) || 1;
  const cards = element(
    "div.cards",
    {},
    data.languages.map((one) => drawCard(one, tallest)),
  );
  box.replaceChildren(cards, element("div.notes", {}, notes));
}

function drawCard(language, tallest) {
  const { units, gapped } = language;
  const counts = {
    segments: count(language.segments),
    words: count(language.words),
    "distinct words": count(language.types),
    terms: count(language.terms),
    units: count(units),
    contiguous: count(units - gapped),
    gapped: count(gapped),
    "words in a unit": language.mean_length.toFixed(1),
  };
  const entry = ([label, value]) =>
    element("div", {}, element("dt", {}, label), element("dd", {}, value));
  const legend = [element("i.swatch"), "contiguous", element("i.swatch.gapped"), "gapped"];
  return element(
    "section.card",
    {},
    element("h2", {}, languageName(language.tag), element("small", {}, language.tag)),
    element("dl.counts", {}, Object.entries(counts).map(entry)),
    element(
      "div.plots",
      {},
      drawPlot(
        "Units by frequency",
        ["occurrences"],
        language.frequencies,
        units,
        tallest("frequencies"),
      ),
      drawPlot(
        "Units by length",
        ["words", ...legend],
        language.lengths,
        units,
        tallest("lengths"),
      ),
    ),
    language.translated && drawShare(language.translated),
  );
}

/** Each bin is a label, then its numbers of contiguous and of gapped units. */
function drawPlot(caption, axis, bins, units, tallest) {
  const block = (selector, size) =>
    element(selector, { style: `height: ${(PLOT_HEIGHT * size) / (tallest * units || 1)}px` });
  const bar = ([label, contiguous, gapped]) =>
    element(
      "div.bar",
      { title: `${count(contiguous)} contiguous, ${count(gapped)} gapped` },
      element(
        "div.stack",
        {},
        percent(contiguous + gapped, units),
        block("i.gapped", gapped),
        block("i", contiguous),
      ),
      element("span.faint", {}, label),
    );
  const bars = element("div.bars", {}, bins.map(bar));
  return element(
    "figure",
    {},
    element("figcaption", {}, caption),
    bars,
    element("p.axis", {}, axis),
  );
}

function drawShare({ into, sampled, whole, units, words, phrases }) {
  const basis = whole ? `all ${count(sampled)}` : `an even sample of ${count(sampled)}`;
  const rest = sampled - units - words - phrases;
  return element(
    "div.share",
    {},
    element(
      "p",
      {},
      element("strong", {}, percent(units, sampled)),
      `of contiguous units are translated by a unit in ${languageName(into)}`,
    ),
    element(
      "p.faint",
      {},
      `${percent(words, sampled)} by one word, ${percent(phrases, sampled)} by a phrase that is no unit, `,
      `${percent(rest, sampled)} unclear. Estimated by word alignment, from ${basis}.`,
    ),
  );
}
