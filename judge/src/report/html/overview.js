// The figures and charts above the grid. A click on a bar shows who is in it.

const HARDEST_SHOWN = 5;
/** With those that tie with the last of them. */
const HARDEST_AT_MOST = 20;
const chosenProblem = byId("problem");

const bin = (points, problem) => Math.floor(percent(points, worthOf(problem)) / 10 + 1e-9);
const binName = (index) => (index < 10 ? `${index * 10} to under ${index * 10 + 10}` : "100");

/** The address has a filter as a number and a slug: `7.knight`. */
const filterKey = (number, problem) => `${number}.${problems[problem]?.slug ?? ""}`;
function readFilter(key) {
  const [, number, slug] = /^(\d+)\.(.*)$/.exec(key) ?? [];
  return number && { index: Number(number), problem: problemAt(slug) };
}

function chosenCase() {
  const chosen = readFilter(view.case);
  return problems[chosen?.problem]?.cases[chosen.index] && chosen;
}

/** The authors whom a click on a chart has chosen. */
function chartFilter() {
  const [failed, scored] = [chosenCase(), readFilter(view.score)];
  const { problem, index } = failed ?? scored ?? {};
  if (failed) {
    const keeps = (author) => author.work[problem].some((it) => !it.aside && isFailure(it.cases[index]));
    return { label: `Failed “${problems[problem].cases[index].name}”`, keeps };
  }
  const keeps = (author) => {
    const { points } = gradeIn(author, problem);
    return author.listed && points !== null && bin(points, problem) === index;
  };
  return scored && { label: `Scored ${binName(index)}${problem < 0 ? "" : ` in ${problems[problem].slug}`}`, keeps };
}

function setFilter(filter) {
  go({ score: "", case: "", ...filter });
  filterChip.focus();
}

/** Every mean and chart on the page is over the gradebook's cells that are not empty. */
function drawFigures() {
  const totals = knownPoints(-1).sort((a, b) => a - b);
  const counted = authors.flatMap((author) => author.counted);
  const median = (totals[(totals.length - 1) >> 1] + totals[totals.length >> 1]) / 2;
  const average = (label, value) => (
    figure(label, totals.length ? showPoints(value, fullTotal, 1) : "–", totals.length > 0 && `of ${showPoints(fullTotal, fullTotal)}`)
  );
  byId("figures").replaceChildren(
    figure("Students", students.length.toLocaleString("en")),
    figure("Accepted", counted.filter((it) => it.verdict === "AC").length.toLocaleString("en"), `of ${counted.length.toLocaleString("en")}`),
    average("Mean", sum(totals) / totals.length),
    average("Median", median),
  );
  const covered = overview.hasTotal ? `Total of ${problems.map((it) => it.slug).join(", ")}` : "No total";
  byId("conditions").textContent = [covered, `set: ${overview.set}`, ...overview.conditions].join(" · ");
}

function drawHistogram(problem) {
  const [counts, known] = [Array(11).fill(0), knownPoints(problem)];
  for (const points of known) counts[bin(points, problem)] += 1;
  const unknown = students.length - known.length;
  byId("uncharted").textContent = unknown > 0 ? `Without ${plural(unknown, "student")} whose grade is not known` : "";
  byId("scores-title").textContent = `${problem < 0 ? "Totals" : "Scores"} in %`;
  const tallest = Math.max(...counts, 1);
  byId("histogram").replaceChildren(...counts.map((count, index) => {
    const label = `Score ${binName(index)}: ${plural(count, "student")}`;
    const bar = button({ "aria-label": label, title: label }, () => setFilter({ score: filterKey(index, problem) }),
      element("b", {}, count > 0 && String(count)),
      element("span", { class: heat(index * 10), style: `--share: ${count / tallest}` }),
      element("small", {}, String(index * 10)),
    );
    bar.disabled = count === 0;
    return bar;
  }));
}

function rankedRow(title, act, name, note, share, value) {
  return element("li", {}, button({ title }, act,
    element("bdi", { title: name }, name),
    element("span", { class: "share" }, value),
    element("small", {}, note),
    meter(share),
  ));
}

function drawProblems() {
  const ranked = problems.map((problem, index) => {
    const counted = authors.flatMap((author) => countedIn(author, index));
    const known = knownPoints(index);
    const mean = sum(known) / (known.length || 1);
    const accepted = `${counted.filter((it) => it.verdict === "AC").length} of ${counted.length} accepted`;
    return { ...problem, mean, accepted, share: mean / problem.worth || 0 };
  });
  byId("ranking").replaceChildren(...ranked.sort((a, b) => a.share - b.share).map(({ slug, mean, worth, accepted, share }) => {
    const value = showPoints(mean, worth, 1) + (hasPoints ? ` of ${showPoints(worth, worth)}` : "");
    const choose = () => go(view.chart === slug ? { chart: "" } : { chart: slug, sort: slug, desc: "" });
    const row = rankedRow("Chart it, and sort by it", choose, slug, accepted, share, value);
    row.firstChild.value = slug;
    return row;
  }));
  byId("ranking").parentElement.hidden = problems.length < 2;
}

function drawHardest(chosen) {
  const cases = overview.hardest.filter((it) => chosen < 0 || it.problem === chosen);
  const worst = cases.filter((it) => it.failed >= (cases[HARDEST_SHOWN - 1]?.failed ?? 0));
  const items = worst.slice(0, HARDEST_AT_MOST).map(({ problem, index, failed, ran }) => {
    const { name, kind } = problems[problem]?.cases[index] ?? {};
    const choose = () => setFilter({ case: filterKey(index, problem) });
    return rankedRow("Show who failed it", choose, name, `${problems[problem]?.slug} · ${kind}`, failed / ran, `${failed} of ${ran}`);
  });
  const more = worst.length - items.length;
  if (more > 0) items.push(element("li", { class: "quiet" }, `and ${more} more, failed as often`));
  byId("hardest").replaceChildren(...(items.length ? items : [element("li", { class: "quiet" }, "No case was failed.")]));
}

watch(["chart"], () => {
  const problem = problemAt(view.chart);
  const charted = overview.hasTotal || problems.length === 0 ? problem : Math.max(problem, 0);
  chosenProblem.value = problems[charted]?.slug ?? "";
  for (const row of byId("ranking").querySelectorAll("button")) row.setAttribute("aria-pressed", row.value === view.chart);
  drawHistogram(charted);
  drawHardest(problem);
});

chosenProblem.append(
  ...(overview.hasTotal ? [element("option", { value: "" }, "All problems")] : []),
  ...problems.map(({ slug }) => element("option", { value: slug }, slug)),
);
chosenProblem.hidden = problems.length < 2;
chosenProblem.addEventListener("change", () => go({ chart: chosenProblem.value }));
byId("scale").append(...[0, 20, 40, 60, 80, 100].map((score) => element("i", { class: heat(score) })));
drawFigures();
drawProblems();
