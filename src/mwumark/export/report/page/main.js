// Unpacks the data, and shows the view that the address names.

const data = JSON.parse(byId("data").textContent);
const text = new Text(data.text, await unpackAll(data.arrays), await unpackAll(data.units));
const views = makeViews(data, text);
const review = new Review(data, text);

function route() {
  const view = views.find(({ id }) => location.hash === `#/${id}`);
  const tab = (id, label, size) =>
    element(
      "a",
      { href: `#/${id}`, ariaCurrent: id === (view?.id ?? "overview") },
      label,
      size && element("small", {}, size),
    );
  const tabs = views.map(({ id, label, sheet }) => tab(id, label, count(sheet.rows.length)));
  byId("tabs").replaceChildren(tab("overview", "Overview"), ...tabs);
  byId("overview").hidden = Boolean(view);
  byId("review").hidden = !view;
  if (view) review.open(view);
}

drawOverview(byId("overview"), data);
window.onhashchange = route;
route();
