// Small helpers. The scripts are joined into one module, in the order that page.py gives.

const byId = (id) => document.getElementById(id);
const count = (number) => number.toLocaleString("en");
const percent = (part, whole) => `${whole ? Math.round((100 * part) / whole) : 0}%`;

/** Makes an element. Strings among the children become text, never markup. */
function element(selector, properties = {}, ...children) {
  const [name, ...classes] = selector.split(".");
  const made = Object.assign(document.createElement(name), properties);
  made.classList.add(...classes.filter(Boolean));
  made.append(...children.flat().filter(Boolean));
  return made;
}

/** An array of 32-bit integers from its compressed text. */
async function unpack(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Int32Array(await new Response(stream).arrayBuffer());
}

async function unpackAll(arrays) {
  const names = Object.keys(arrays);
  const unpacked = await Promise.all(names.map((name) => unpack(arrays[name])));
  return Object.fromEntries(names.map((name, index) => [name, unpacked[index]]));
}

function addTo(map, key, value) {
  if (map.has(key)) map.get(key).push(value);
  else map.set(key, [value]);
}

/** The items of a cell that lists several. */
const parted = (cell = "") =>
  cell
    .split(" | ")
    .filter(Boolean)
    .map((item) => item.replaceAll("\\|", "|"));

function languageName(tag) {
  try {
    return tag === "und"
      ? "Language not stated"
      : new Intl.DisplayNames("en", { type: "language" }).of(tag);
  } catch {
    return tag; // Not every corpus keeps to BCP 47.
  }
}
