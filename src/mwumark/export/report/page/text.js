// The corpus as columns of integers, and searches in it. A match is a list of token places.

const GAP = -1;
const WORD_CHARACTER = /[\p{L}\p{N}]/u;
const folded = (text) =>
  text.normalize("NFC").toLowerCase().replaceAll("’", "'").replace(/\s+/g, " ");

class Text {
  constructor(data, arrays, units) {
    Object.assign(this, data, arrays, { units });
    this.keys ??= this.forms;
    this.keyVocabulary ??= this.vocabulary;
    this.lowered = this.vocabulary.map(folded);
    this.members = new Map();
    this.linksOf = new Map();
    this.links.forEach((link, index) => {
      addTo(this.members, link, this.linked[index]);
      addTo(this.linksOf, this.linked[index], link);
    });
    this.unitsByFirstWord = new Map();
    for (let unit = 0; unit < units.languages.length; unit++) {
      addTo(this.unitsByFirstWord, units.words[units.bounds[unit]], unit);
    }
  }

  has(place, flag) {
    return (this.flags[place] & this.flagBits[flag]) !== 0;
  }

  size(segment) {
    return this.bounds[segment + 1] - this.bounds[segment];
  }

  unitWords(unit) {
    return this.units.words.subarray(this.units.bounds[unit], this.units.bounds[unit + 1]);
  }

  unitText(unit) {
    const spell = (word) =>
      word === GAP ? "_" : this.keyVocabulary[word].replaceAll(" ", "\u00a0");
    return Array.from(this.unitWords(unit), spell).join(" ");
  }

  /** A function that gives the unit's match at a place, if it has one there. */
  unitMatcher(unit) {
    const words = this.unitWords(unit);
    return (start, end) => {
      if (this.keys[start] !== words[0] || start + words.length > end) return null;
      const places = [];
      for (let step = 0, at = start; step < words.length; step++, at++) {
        if ((step && this.has(at, "break")) || this.has(at, "uncounted")) return null;
        if (this.keys[at] === words[step]) places.push(at);
        else if (words[step] !== GAP) return null;
      }
      return places;
    };
  }

  /** The same for phrases as they are typed, in any case. The longest wins. */
  phraseMatcher(phrases) {
    const wanted = phrases.map((phrase) => folded(phrase).trim()).filter(Boolean);
    wanted.sort((one, other) => other.length - one.length);
    const opens = this.lowered.map((word) => wanted.some((phrase) => phrase.startsWith(word)));
    return (start, end) => {
      if (!opens[this.forms[start]]) return null;
      for (const phrase of wanted) {
        const places = this.spelt(phrase, start, end);
        if (places) return places;
      }
      return null;
    };
  }

  spelt(phrase, start, end) {
    const places = [];
    for (let at = start, read = 0; at < end; at++) {
      const word = this.lowered[this.forms[at]];
      if (!phrase.startsWith(word, read) || (at > start && this.has(at, "break"))) return null;
      places.push(at);
      read += word.length;
      if (read === phrase.length) return places;
      const withinWord = WORD_CHARACTER.test(phrase[read - 1]) && WORD_CHARACTER.test(phrase[read]);
      if (phrase[read] === " ") read++;
      else if (withinWord && !this.has(at + 1, "glued")) return null;
    }
    return null;
  }

  nextMatch(segment, matcher, start = this.bounds[segment]) {
    const end = this.bounds[segment + 1];
    for (let at = start; at < end; at++) {
      const places = matcher(at, end);
      if (places) return places;
    }
    return null;
  }

  segmentsWith(language, matcher) {
    const found = [];
    for (let segment = 0; segment < this.languages.length; segment++) {
      if (this.languages[segment] !== language) continue;
      if (this.nextMatch(segment, matcher)) found.push(segment);
    }
    return found;
  }

  /** The segments in another language that a segment is aligned with. */
  aligned(segment, language) {
    const members = (this.linksOf.get(segment) ?? []).flatMap((link) => this.members.get(link));
    return [...new Set(members.filter((member) => this.languages[member] === language))];
  }

  /** Every listed unit that lies within some places of a segment, overlapping ones too. */
  unitsIn(segment, start, end) {
    const found = [];
    for (let at = start; at < end; at++) {
      for (const unit of this.unitsByFirstWord.get(this.keys[at]) ?? []) {
        if (this.units.languages[unit] !== this.languages[segment]) continue;
        const places = this.unitMatcher(unit)(at, end);
        if (places) found.push({ unit, places, first: at, last: places.at(-1) });
      }
    }
    return found;
  }
}
