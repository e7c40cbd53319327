// The heat map of authors by problems: sorted, searched, filtered and walked by keyboard.

const grid = byId("grid");
const search = byId("search");
const filterChip = byId("filter");
const chosenKind = byId("show");
const collator = new Intl.Collator(undefined, { numeric: true });
const byName = (a, b) => collator.compare(a.name, b.name);
/** What is not known comes first, and then what is missing. */
const rank = (author, problem) => {
  const { points } = gradeIn(author, problem);
  return points === null ? -2 : points - (countedIn(author, problem).length ? 0 : 1);
};
const byGrade = (problem) => (a, b) => rank(a, problem) - rank(b, problem);
const showsTotal = overview.hasTotal && problems.length > 1;

/** `key` names a column in the address. No slug starts with a dot. */
const columns = [
  { key: "", title: "Author", compare: byName },
  ...problems.map(({ slug, worth }, index) => ({ key: slug, title: slug, worth, compare: byGrade(index) })),
  ...(showsTotal ? [{ key: ".total", title: "Total", worth: fullTotal, compare: byGrade(-1) }] : []),
];
const KINDS = [
  { key: "", title: "Everyone", keeps: () => true },
  { key: "person", title: "Needs a person", keeps: needsPerson },
  { key: "failing", title: "With a failure", keeps: (author) => fails(author, -1) },
  { key: "late", title: "Late", keeps: (author) => author.counted.some((it) => it.late) },
  { key: "identical", title: "Identical programs", keeps: (author) => author.work.flat().some((it) => it.copies) },
  { key: "none", title: "With no result", keeps: (author) => author.counted.length === 0 },
].filter(({ key, keeps }) => !key || authors.some(keeps));
/** Rows are made as the reader nears them, as laying out thousands would stall every sort and search. */
const ROWS_AHEAD = 100;
const authorOfRow = new Map();
/** The authors in the grid, in its order. */
let shown = [];
let tabStop;

// Unicode does not take these letters apart into a plain one and a mark.
const LETTERS = { ł: "l", ø: "o", đ: "d", ð: "d", ħ: "h", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th" };
const SPELLED_OUT = { ä: "ae", ö: "oe", ü: "ue", ø: "oe", å: "aa" };
const respell = (text, letters) => text.toLowerCase().replace(/[^ -~]/g, (it) => letters[it] ?? it);
const fold = (text) => respell(text.normalize("NFKD"), LETTERS).replace(/[\p{M}'’ʼʻ`]/gu, "");
const searchedText = ({ name, id, signedAs }) => (
  fold(`${name} ${respell(name.normalize(), SPELLED_OUT)} ${id} ${signedAs ?? ""}`).replaceAll("-", "")
);

function scoreCell(author, work, index) {
  const [[counted], grade] = [work, author.grades[index]];
  if (!counted && !grade.needsPerson) {
    return element("td", { class: "none", tabindex: -1, title: whyEmpty(grade), "aria-label": whyEmpty(grade) }, "–");
  }
  const notes = counted ? [
    counted.verdict !== "AC" && counted.verdict, counted.late && "late", author.draft && "draft",
    work.length > 1 && `×${work.length}`, counted.copies && "≡", counted.cases.some((it) => it.reused) && "↺",
  ] : [];
  const isKnown = grade.points !== null;
  const look = isKnown ? { class: `score ${heat(counted.score)}`, title: MEANINGS[counted.verdict] } : { class: "score missed", title: grade.why };
  return element("td", { ...look, tabindex: -1 },
    element("b", {}, isKnown ? showPoints(grade.points, problems[index].worth) : "?"),
    element("small", {}, notes.filter(Boolean).map((note) => ` ${note}`)),
  );
}

function totalCell({ total: { points, why, needsPerson } }) {
  if (points === null) return element("td", { class: `total ${needsPerson ? "missed" : "none"}`, tabindex: -1, title: why }, needsPerson ? "?" : "–");
  return element("td", { class: "total", tabindex: -1 }, showPoints(points, fullTotal), meter(points / fullTotal));
}

function authorRow(author) {
  const notes = [author.signedAs !== author.name && author.signedAs, author.id, author.unmatched && "not on the roster"];
  author.row ??= element("tr", {},
    element("th", { scope: "row", tabindex: -1, title: author.name },
      author.ungraded.length > 0 && element("span", { class: "flag", title: `${plural(author.ungraded.length, "file")} not graded` }, "?"),
      element("bdi", {}, author.name),
      notes.some(Boolean) && element("small", {}, ` ${notes.filter(Boolean).join(" · ")}`),
    ),
    author.work.map((work, index) => scoreCell(author, work, index)),
    showsTotal && totalCell(author),
  );
  authorOfRow.set(author.row, author);
  return author.row;
}

function drawRowsPast(index) {
  const [body] = grid.tBodies;
  body.append(...shown.slice(body.rows.length, index + ROWS_AHEAD).map(authorRow));
}

function focusCell(author, problem) {
  drawRowsPast(shown.indexOf(author));
  author.row?.cells[problem + 1].focus();
}

function drawGrid() {
  const words = fold(view.q).split(/[^\p{L}\p{N}]+/u);
  const kind = KINDS.find((it) => it.key === view.show) ?? KINDS[0];
  const column = columns.find((it) => it.key === view.sort) ?? columns[0];
  const filter = chartFilter();
  shown = authors
    .filter((author) => words.every((word) => author.searched.includes(word)))
    .filter((author) => kind.keeps(author) && (filter?.keeps(author) ?? true))
    .sort((a, b) => (view.desc ? -1 : 1) * column.compare(a, b) || byName(a, b));
  grid.tBodies[0].replaceChildren();
  drawRowsPast(0);
  grid.setAttribute("aria-rowcount", shown.length + 1);
  for (const cell of grid.rows[0].cells) {
    const order = view.desc ? "descending" : "ascending";
    cell.setAttribute("aria-sort", columns[cell.cellIndex] === column ? order : "none");
  }
  if (!tabStop?.isConnected) setTabStop(grid.rows[0].cells[0]);
  byId("count").textContent = shown.length < authors.length ? `${shown.length} of ${authors.length}` : authors.length;
  byId("nobody").hidden = shown.length > 0;
  filterChip.hidden = !filter;
  filterChip.textContent = `${filter?.label} ✕`;
  chosenKind.value = kind.key;
  if (search.value !== view.q) search.value = view.q;
  grid.parentElement.scrollTop = 0;
}

/** The grid is one stop for the Tab key, and the arrows move within it. */
function setTabStop(cell) {
  if (tabStop) tabStop.tabIndex = -1;
  tabStop = cell;
  cell.tabIndex = 0;
}

function activate(cell) {
  const author = authorOfRow.get(cell.parentElement);
  if (author) return openPanel(author.name, cell.cellIndex - 1);
  const isAscending = cell.getAttribute("aria-sort") === "ascending";
  go({ sort: columns[cell.cellIndex].key, desc: isAscending ? 1 : "" });
  cell.scrollIntoView({ block: "nearest", inline: "nearest" });
}

const MOVES = {
  ArrowUp: [-1, 0], ArrowDown: [1, 0], PageUp: [-10, 0], PageDown: [10, 0],
  ArrowLeft: [0, -1], ArrowRight: [0, 1], Home: [0, -Infinity], End: [0, Infinity],
};

grid.addEventListener("keydown", (event) => {
  const cell = event.target;
  const pick = (list, index) => list[Math.max(0, Math.min(list.length - 1, index))];
  if (event.altKey || event.metaKey) return;
  if (event.key in MOVES) {
    const [down, right] = MOVES[event.key];
    const wanted = cell.parentElement.rowIndex + (event.ctrlKey && right ? right : down);
    drawRowsPast(Math.max(wanted, 0));
    const row = pick(grid.rows, wanted);
    pick(row.cells, cell.cellIndex + (event.ctrlKey ? 0 : right)).focus();
  } else if (event.key === "Enter" || event.key === " ") {
    activate(cell);
  } else {
    return;
  }
  event.preventDefault();
});
grid.parentElement.addEventListener("scroll", ({ target }) => {
  if (target.scrollTop + 3 * target.clientHeight > target.scrollHeight) drawRowsPast(grid.rows.length);
});
addEventListener("beforeprint", () => drawRowsPast(shown.length));
grid.addEventListener("focusin", (event) => setTabStop(event.target));
grid.addEventListener("click", (event) => {
  const cell = event.target.closest("th, td");
  if (cell) activate(cell);
});

// A search is one step of the history, however many keys it takes.
search.addEventListener("input", () => go({ q: search.value }, Boolean(view.q && search.value)));
search.addEventListener("keydown", (event) => {
  if (event.key !== "ArrowDown" && event.key !== "Enter") return;
  event.preventDefault();
  grid.rows[1]?.cells[Math.min(1, problems.length)].focus();
});
chosenKind.addEventListener("change", () => go({ show: chosenKind.value }));
filterChip.addEventListener("click", () => {
  go({ score: "", case: "" });
  search.focus();
});
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === search || panel.open) return;
  event.preventDefault();
  search.focus();
  search.select();
});

grid.tHead.append(element("tr", {}, columns.map(({ title, worth }) => (
  element("th", { scope: "col", tabindex: -1, title: `Sort by ${title}` },
    title,
    (hasPoints || showsTotal) && worth !== undefined && element("small", {}, ` of ${showPoints(worth, worth)}`),
  )
))));
grid.style.setProperty("--columns", columns.length - 1);
chosenKind.append(...KINDS.map(({ key, title }) => element("option", { value: key }, title)));
for (const author of authors) author.searched = searchedText(author);
watch(["q", "sort", "desc", "show", "score", "case"], drawGrid);
// After the grid, whose order the panel follows.
watch(KEYS, drawPanel);
