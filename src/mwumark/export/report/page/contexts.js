// Aligned contexts: the text, with a line under each unit and the chosen row highlighted.

const CONTEXTS_AT_ONCE = 20;
const SHOWN_TOKENS = 120;
const SHOWN_SEGMENTS = 5;
const MOST_LANES = 12;

/** `query` has the row's `language` and `matcher`, and its `partner` and `translation`. */
function showContexts(box, text, tags, query) {
  const { matcher, translation, partner } = query;
  const isTranslated = (segment) =>
    text.aligned(segment, partner).some((other) => text.nextMatch(other, translation));
  const found = text.segmentsWith(query.language, matcher);
  const translated = new Set(found.filter(isTranslated));
  const segments = [...translated, ...found.filter((segment) => !translated.has(segment))];

  function* contexts() {
    for (const segment of segments) {
      const others = text.aligned(segment, partner).slice(0, SHOWN_SEGMENTS);
      // A long segment gives a context for each stretch of it that has a match.
      for (
        let seen = text.bounds[segment], match;
        (match = text.nextMatch(segment, matcher, seen));
      ) {
        const [start, end] = stretchAround(text, segment, match[0]);
        const along = (match[0] - text.bounds[segment]) / text.size(segment);
        const own = drawSide(text, tags, segment, [start, end], matcher, "");
        const theirs = others.map((other) => {
          const stretch = counterpart(text, other, translation, along);
          return drawSide(text, tags, other, stretch, translation, "translation");
        });
        yield element("article.context", {}, element("div.id", {}, text.ids[segment]), own, theirs);
        seen = end;
      }
    }
  }
  const drawn = contexts();
  let next = drawn.next();
  const more = element("button", {}, "More contexts");
  more.onclick = () => {
    for (let shown = 0; shown < CONTEXTS_AT_ONCE && !next.done; shown++, next = drawn.next()) {
      more.before(next.value);
    }
    more.hidden = next.done;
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

function stretchAround(text, segment, centre) {
  const [low, high] = [text.bounds[segment], text.bounds[segment + 1]];
  const start = Math.max(low, Math.min(centre - SHOWN_TOKENS / 2, high - SHOWN_TOKENS));
  return [start, Math.min(high, start + SHOWN_TOKENS)];
}

/** The stretch of an aligned segment that lies about as far `along` it, and has the translation. */
function counterpart(text, segment, translation, along) {
  const centre = text.bounds[segment] + Math.floor(along * text.size(segment));
  const [near] = stretchAround(text, segment, centre);
  return stretchAround(text, segment, text.nextMatch(segment, translation, near)?.[0] ?? centre);
}

function drawSide(text, tags, segment, [start, end], matcher, kind) {
  const [low, high] = [text.bounds[segment], text.bounds[segment + 1]];
  const places = Array.from({ length: end - start }, (_, step) => start + step);
  const marked = new Set(places.flatMap((at) => matcher(at, high) ?? []));
  const lanes = inLanes(text.unitsIn(segment, start, end));

  // Some corpora put every token on a line of its own, full stops too.
  const attached = (at) =>
    text.has(at, "glued") || /^[.,;:!?)]$/.test(text.vocabulary[text.forms[at]]);

  const tag = tags[text.languages[segment]];
  const line = element("div", { lang: tag, dir: "auto" }, start > low && "… ");
  for (const at of places) {
    if (at === start || !attached(at)) line.append(element("span.cluster"));
    const word = marked.has(at) ? `mark.${kind}.${marked.has(at + 1) ? "onward" : ""}` : "span";
    const held = lanes.map((lane) => lane.find(({ first, last }) => first <= at && at <= last));
    line.lastChild.append(
      element(
        attached(at + 1) ? "span.token" : "span.token.spaced",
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
