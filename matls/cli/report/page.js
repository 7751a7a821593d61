"use strict";
// Only the cards in view exist, so a library of any size scrolls alike.
const byId = (id) => document.getElementById(id);
const { title, totals, assets, pictures, pictureOf } = JSON.parse(byId("data").textContent);
const NARROWEST = 216;
const GAP = 14;
const CAPTION = 84;
const SEVERITIES = ["error", "warning", "info"];
const MOST_LISTED = 200;

/** Strings among the children stay text. */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

const number = (count) => count.toLocaleString("en");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const found = (asset, severity) => asset.findings.filter((each) => each.severity === severity).length;
const memory = (asset) => asset.gpu_bytes + asset.texture_bytes;

function bytes(count) {
  const step = Math.min(3, Math.floor(Math.log2(Math.max(count, 1)) / 10));
  return `${Number((count / 1024 ** step).toPrecision(3))} ${["B", "KiB", "MiB", "GiB"][step]}`;
}

function picture(asset) {
  if (!asset.picture) {
    return element("div", "well", element("span", "", asset.no_picture ?? ""));
  }
  const image = Object.assign(new Image(), { src: asset.picture, alt: `Picture of ${asset.name}` });
  return element("div", "well", image);
}

function summary(asset) {
  const size = asset.size && `${asset.size[0]} \u00d7 ${asset.size[1]}`;
  const own = asset.gpu_bytes && bytes(asset.gpu_bytes);
  const named = asset.texture_bytes && `${bytes(asset.texture_bytes)} of textures`;
  return [asset.kind, size, own, named].filter(Boolean).join(" \u00b7 ");
}

function marks(asset) {
  const texts = [
    ["error", asset.errors && counted(asset.errors, "error")],
    ["warning", asset.warnings && counted(asset.warnings, "warning")],
    ["info", asset.unused && "unused"],
    ["twin", asset.twins && counted(asset.twins, "twin")],
    ["", asset.used_by.length && counted(asset.used_by.length, "user")],
  ];
  // A card has room for three, and its details have the rest.
  const shown = texts.filter(([, text]) => text).slice(0, 3);
  return element("div", "marks", ...shown.map(([sort, text]) => element("span", `mark ${sort}`, text)));
}

function card(asset) {
  const caption = [element("strong", "", asset.name), element("span", "faint", summary(asset)), marks(asset)];
  const made = element("button", "card", picture(asset), ...caption);
  made.title = asset.file;
  made.onclick = () => showDetails(asset);
  return made;
}

function section(heading, lines, total = lines.length) {
  const items = lines.slice(0, MOST_LISTED).map((line) => element("li", "", ...[line].flat()));
  const rest = total > items.length ? [element("li", "faint", `and ${number(total - items.length)} more`)] : [];
  return total ? [element("h3", "", heading), element("ul", "", ...items, ...rest)] : [];
}

function showDetails(asset) {
  const dialog = byId("details");
  const close = element("button", "", "Close");
  close.onclick = () => dialog.close();
  const worstFirst = SEVERITIES.flatMap((level) => asset.findings.filter((each) => each.severity === level));
  const findings = worstFirst.map((each) => [
    element("b", each.severity, `${each.severity}: `),
    `${each.message} `,
    element("span", "faint", `${each.code}, line ${each.line}`),
  ]);
  dialog.replaceChildren(
    close,
    Object.assign(element("h2", "", asset.name), { id: "details-name" }),
    element("p", "faint", [asset.title, asset.file, asset.path].filter(Boolean).join(", ")),
    picture(asset),
    element("p", "", summary(asset) + (asset.approximate ? " \u00b7 the picture is approximate" : "")),
    ...section("Tags", asset.tags.length ? [asset.tags.join(", ")] : []),
    ...section("Findings", findings),
    ...section("Used by", asset.unused ? ["Nothing names it."] : asset.used_by),
    ...section(asset.kind === "material" ? "The same values as" : "The same pixels as", asset.same_as, asset.twins),
  );
  dialog.showModal();
}

const collator = new Intl.Collator("en", { numeric: true });
const ORDERS = {
  file: () => 0,
  name: (a, b) => collator.compare(a.name, b.name),
  memory: (a, b) => memory(b) - memory(a),
  users: (a, b) => b.used_by.length - a.used_by.length,
  findings: (a, b) => b.errors - a.errors || b.warnings - a.warnings || b.findings.length - a.findings.length,
};
const sorted = {};
let shown = [];
let cards = new Map();

function filter() {
  const words = byId("search").value.toLowerCase().split(/\s+/);
  const [kind, tag, order] = ["kind", "tag", "sort"].map((id) => byId(id).value);
  const [faulty, unused, twins] = ["faulty", "unused", "twins"].map((id) => byId(id).checked);
  sorted[order] ??= [...assets].sort(ORDERS[order]);
  shown = sorted[order].filter(
    (each) =>
      (!kind || each.kind === kind) &&
      (!tag || each.tags.includes(tag)) &&
      (!faulty || each.errors + each.warnings) &&
      (!unused || each.unused) &&
      (!twins || each.twins) &&
      words.every((word) => each.words.includes(word)),
  );
  const total = shown.reduce((sum, each) => sum + each.gpu_bytes, 0);
  byId("count").textContent = `${number(shown.length)} of ${number(assets.length)}, ${bytes(total)}`;
  byId("nothing").hidden = shown.length > 0;
  cards = new Map();
  byId("grid").replaceChildren();
  layOut();
}

function layOut() {
  const grid = byId("grid");
  const columns = Math.max(1, Math.floor((grid.clientWidth + GAP) / (NARROWEST + GAP)));
  const width = (grid.clientWidth + GAP) / columns - GAP;
  const pitch = Math.round(width / 2) + CAPTION + GAP;
  grid.style.height = `${Math.ceil(shown.length / columns) * pitch}px`;
  const above = -grid.getBoundingClientRect().top;
  const first = Math.max(0, Math.floor(above / pitch) - 2) * columns;
  const end = Math.min(shown.length, (Math.ceil((above + innerHeight) / pitch) + 2) * columns);
  const before = cards;
  cards = new Map();
  // From the last, so that each new card can go before its successor, in the order of the Tab key.
  for (let index = end - 1; index >= first; index--) {
    const made = before.get(index) ?? grid.insertBefore(card(shown[index]), cards.get(index + 1) ?? null);
    const [left, top] = [(index % columns) * (width + GAP), Math.floor(index / columns) * pitch];
    Object.assign(made.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${pitch - GAP}px` });
    cards.set(index, made);
  }
  before.forEach((made, index) => cards.has(index) || made.remove());
}

function offer(id, values) {
  const choices = [...new Set(values)].filter(Boolean).sort(collator.compare);
  byId(id).append(...choices.map((each) => new Option(each, each)));
  byId(id).hidden = choices.length === 0;
}

assets.forEach((asset, index) => {
  asset.picture = pictures[pictureOf[index]];
  asset.errors = found(asset, "error");
  asset.warnings = found(asset, "warning");
  asset.words = [asset.name, asset.title, asset.file, ...asset.tags].join(" ").toLowerCase();
});
document.title = byId("title").textContent = title;
for (const [label, total, text] of [
  ["materials", totals.materials],
  ["textures", totals.textures],
  ["images", totals.images],
  ["GPU memory", totals.gpu_bytes, bytes(totals.gpu_bytes)],
  ["faulty", totals.faulty],
  ...(totals.faults_elsewhere ? [["faults in other files", totals.faults_elsewhere]] : []),
  ["unused", totals.unused],
  ["with twins", totals.with_twins],
]) {
  byId("totals").append(element("div", "", element("dt", "", label), element("dd", "", text ?? number(total))));
}
offer("kind", assets.map((each) => each.kind));
offer("tag", assets.flatMap((each) => each.tags));
byId("controls").oninput = () => {
  scrollTo(0, Math.min(scrollY, document.querySelector("header").offsetHeight));
  filter();
};
byId("controls").onsubmit = (event) => event.preventDefault();
byId("details").onclick = (event) => {
  const { left, right, top, bottom } = byId("details").getBoundingClientRect();
  if (event.clientX < left || event.clientX > right || event.clientY < top || event.clientY > bottom) {
    byId("details").close();
  }
};
addEventListener("scroll", layOut, { passive: true });
addEventListener("resize", layOut);
filter();
