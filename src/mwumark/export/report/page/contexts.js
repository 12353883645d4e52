// Aligned contexts: the text, with a line under each unit and the chosen row highlighted.

const CONTEXTS_AT_ONCE = 20;
const SHOWN_TOKENS = 120;
const SHOWN_SEGMENTS = 5;
const MOST_LANES = 12;

/** `query` has the row's `language` and `matcher`, and its `partner` and `translation`. */
function showContexts(box, text, tags, query) {
  const { matcher, translation, partner } = query;
  const isTranslated = (segment) =>
    text.aligned(segment, partner).some((other) => text.matchesIn(other, translation, 1).length);
  const found = text.segmentsWith(query.language, matcher);
  const translated = new Set(found.filter(isTranslated));
  const segments = [...translated, ...found.filter((segment) => !translated.has(segment))];

  const context = (segment) => {
    const others = text.aligned(segment, partner).slice(0, SHOWN_SEGMENTS);
    const own = drawSide(text, tags, segment, matcher, "");
    const theirs = others.map((other) => drawSide(text, tags, other, translation, "translation"));
    return element("article.context", {}, element("div.id", {}, text.ids[segment]), own, theirs);
  };
  let shown = 0;
  const more = element("button", {}, "More contexts");
  more.onclick = () => {
    more.before(...segments.slice(shown, (shown += CONTEXTS_AT_ONCE)).map(context));
    more.hidden = shown >= segments.length;
  };
  const summary = [
    `In ${count(found.length)} segment${found.length === 1 ? "" : "s"}`,
    text.partial ? " of the part of the corpus that this page holds" : "",
    translated.size ? `, ${count(translated.size)} with this translation` : "",
  ];
  box.replaceChildren(element("p.faint", {}, summary), more);
  box.scrollTop = 0;
  more.onclick();
}

function drawSide(text, tags, segment, matcher, kind) {
  const [low, high] = [text.bounds[segment], text.bounds[segment + 1]];
  const matches = text.matchesIn(segment, matcher, SHOWN_TOKENS);
  const centre = matches[0]?.[0] ?? low;
  const start = Math.max(low, Math.min(centre - SHOWN_TOKENS / 2, high - SHOWN_TOKENS));
  const end = Math.min(high, start + SHOWN_TOKENS);
  const marked = new Set(matches.flat());
  const lanes = inLanes(text.unitsIn(segment, start, end));

  const tag = tags[text.languages[segment]];
  const line = element("div", { lang: tag, dir: "auto" }, start > low && "… ");
  for (let at = start; at < end; at++) {
    // Glued tokens are kept on one line.
    if (at === start || !text.has(at, "glued")) line.append(element("span.cluster"));
    const word = marked.has(at) ? `mark.${kind}.${marked.has(at + 1) ? "onward" : ""}` : "span";
    const held = lanes.map((lane) => lane.find(({ first, last }) => first <= at && at <= last));
    line.lastChild.append(
      element(
        text.has(at + 1, "glued") ? "span.token" : "span.token.spaced",
        {},
        element(word, {}, text.vocabulary[text.forms[at]]),
        held.slice(0, held.findLastIndex(Boolean) + 1).map((unit) => drawLane(text, unit, at)),
      ),
    );
  }
  if (end < high) line.append("…");
  return element("div.side", {}, element("small", {}, tag), line);
}

/** Shares out units among lanes so that none overlap. Inner ones lie nearest to the words. */
function inLanes(units) {
  const lanes = [];
  units.sort((one, other) => one.last - one.first - (other.last - other.first));
  for (const unit of units) {
    const clashes = (lane) =>
      lane.some((held) => held.first <= unit.last && unit.first <= held.last);
    const depth = lanes.findLastIndex(clashes) + 1;
    if (depth < MOST_LANES) (lanes[depth] ??= []).push(unit);
  }
  return lanes;
}

function drawLane(text, held, at) {
  if (!held) return element("i.lane.empty");
  const drawn = element("i.lane", { title: text.unitText(held.unit) });
  drawn.classList.add(at === held.last ? "last" : "onward");
  drawn.classList.toggle("first", at === held.first);
  drawn.classList.toggle("gapped", held.places.length <= held.last - held.first);
  drawn.classList.toggle("gap", !held.places.includes(at));
  return drawn;
}
