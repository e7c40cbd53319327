// The report's data, and the helpers that every part of the page uses.

const byId = (id) => document.getElementById(id);
const { overview, authors } = JSON.parse(byId("data").textContent);
const { problems } = overview;

const MEANINGS = {
  AC: "accepted",
  WA: "wrong answer",
  TLE: "time limit exceeded",
  MLE: "memory limit exceeded",
  OLE: "output limit exceeded",
  RE: "runtime error",
  CE: "did not compile",
  JE: "judge error",
  SKIP: "not run",
};

const sum = (numbers) => numbers.reduce((total, it) => total + it, 0);
const hasPoints = problems.some((it) => it.hasPoints);
const fullTotal = sum(problems.map((it) => it.worth));
/** A team's name leads to its first member. */
const authorNamed = new Map([
  ...[...authors].reverse().map((author) => [author.signedAs, author]),
  ...authors.map((author) => [author.name, author]),
]);
/** Those who have a line in the gradebook. Every figure and chart is about them. */
const students = authors.filter((author) => author.listed);
const bySignature = new Map(authors.map((author) => [author.signedAs, []]));
for (const author of authors.filter((it) => it.signedAs !== null)) bySignature.get(author.signedAs).push(author);
/** The rows that have this author's work: one, or a team's. */
const signedAs = (name) => bySignature.get(name) ?? [];

// `work[problem]` lists an author's submissions for it; the first is the one that counts, if any does.
for (const author of authors) {
  for (const submission of author.work.flat()) {
    submission.cases = submission.cases.map(([verdict, ms, kib, reused, message, detail]) => (
      { verdict, ms, kib, reused, message, detail }
    ));
  }
  author.counted = author.work.flatMap((work) => work.slice(0, 1));
  author.ungraded = [];
}
for (const file of overview.unplaced) signedAs(file.author).forEach((author) => author.ungraded.push(file));
for (const { author, reason } of overview.unmatched) signedAs(author).forEach((own) => { own.unmatched = reason; });
for (const copies of overview.identical) {
  for (const { author, problem, file } of copies) {
    const own = signedAs(author).flatMap(({ work }) => work[problem]).filter((it) => it.file === file);
    own.forEach((submission) => { submission.copies = copies; });
  }
}

// From here on, a `problem` of -1 stands for the whole assignment.

/** The page decides no grade. Its `points` are null where the gradebook's cell is empty, and `why` says why. */
const gradeIn = (author, problem) => (problem < 0 ? author.total : author.grades[problem]);
const worthOf = (problem) => (problem < 0 ? fullTotal : problems[problem].worth);
const knownPoints = (problem) => students.map((author) => gradeIn(author, problem).points).filter((it) => it !== null);
const percent = (points, worth) => (points >= worth - 1e-6 ? 100 : (100 * points) / worth);
const needsPerson = (author) => author.grades.some((grade) => grade.needsPerson);
const countedIn = (author, problem) => (problem < 0 ? author.counted : author.work[problem].slice(0, 1));
/** A checker may accept an output, and give it only a part of the points. */
const fails = (author, problem) => (
  countedIn(author, problem).some((it) => isFailure(it) || it.score < 100) || (problem < 0 && needsPerson(author))
);

/** The only way in which data enters the page: strings become text nodes, never markup. */
function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.flat(2).filter(Boolean));
  return node;
}

function button(attributes, act, ...children) {
  const node = element("button", { type: "button", ...attributes }, ...children);
  node.addEventListener("click", act);
  return node;
}

const meter = (share) => element("span", { class: "meter", style: `--share: ${100 * share || 0}%` });
const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const isFailure = (it) => it !== undefined && it.verdict !== "AC" && it.verdict !== "SKIP";

/** Rounding never makes it the full `worth`. */
function showPoints(earned, worth = 100, decimals = 2) {
  const rounded = +earned.toFixed(decimals);
  const isShort = earned < worth - 1e-6 && rounded >= worth;
  return String(isShort ? +(worth - 10 ** -decimals).toFixed(decimals) : rounded);
}

const showShare = (earned, worth) => `${showPoints(earned, worth)} of ${showPoints(worth, worth)}`;
const showGrade = ({ points }, worth) => (points === null ? "not known" : showShare(points, worth));
const showTime = (ms) => (ms < 999.5 ? `${ms.toFixed(ms < 9.95 ? 1 : 0)} ms` : `${(ms / 1e3).toFixed(2)} s`);
const showMemory = (kib) => `${(kib / 1024).toFixed(kib < 10189 ? 1 : 0)} MiB`;

/** The class that colours a score. Only 100 is cool, so that a near miss stands out. */
const heat = (score) => `heat-${score >= 100 ? 5 : Math.floor(score / 20)}`;

const badge = (verdict) =>
  element("span", { class: `badge ${verdict}`, title: MEANINGS[verdict] }, verdict);

/** Buttons that open these authors' results; only the first few of a long list. */
function authorLinks(names, problem = -1, most = 12, separator = ", ") {
  const link = (name, index) => [
    index > 0 && separator,
    button({ class: "link" }, () => openPanel(name, problem), element("bdi", {}, name)),
  ];
  return element("span", {}, names.slice(0, most).map(link), names.length > most && ` and ${names.length - most} more`);
}
