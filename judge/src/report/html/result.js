// One submission, down to each diff.

/** Why the one that counts does, where the others are set aside. */
const KEPT = { best: "the best", latest: "the latest" };

/** `wanted` is the index of the case to unfold, if not the first that fails. */
function submissionView(submission, rivals, author, problemIndex, wanted) {
  const { cases, verdict, groups, copies } = submission;
  const problem = problems[problemIndex];
  const { reference } = problem;
  const ran = cases.some((it) => it.verdict !== "SKIP");
  const most = (key) => cases.reduce((largest, it) => Math.max(largest, it[key]), 0);
  const unfolded = isFailure(cases[wanted]) ? wanted : cases.findIndex(isFailure);
  const rows = cases.map((it, index) => caseView(it, problem, index, index === unfolded));
  const list = (title, keep) => {
    const own = rows.filter((_, index) => keep(cases[index]));
    return ran && own.length > 0 && [element("h3", {}, `${title} (${own.length})`), element("div", { class: "cases" }, own)];
  };
  const others = copies?.map((it) => it.author).filter((name) => name !== author.signedAs);
  const facts = [submission.file, submission.language, submission.attempt && rivals.length > 1 && `attempt ${submission.attempt}`];
  return element("article", {},
    element("p", { class: "verdict" }, badge(verdict), MEANINGS[verdict], submission.late && tag("late"), standing(submission, rivals, author.grades[problemIndex])),
    element("p", { class: "quiet" }, facts.filter(Boolean).join(" · ")),
    others && element("p", { class: "notice" }, "The same program came from ", authorLinks(others, problemIndex), "."),
    element("dl", { class: "figures" },
      verdict !== "JE" && (problem.hasPoints
        ? figure("Points", showShare(submission.earned, problem.worth), submission.tallies)
        : figure("Score", showPoints(submission.score), submission.tallies)),
      ran && figure("Time", showTime(most("ms")), reference && `reference ${showTime(reference.cpu_ms)}`),
      ran && figure("Memory", showMemory(most("kib")), reference && `reference ${showMemory(reference.memory_kib)}`),
    ),
    submission.error && block("It could not be judged", submission.error, "prose"),
    submission.log && block("Compiler output", submission.log),
    submission.hints.map(hint),
    ran && groups.length > 0 && groupsView(submission, problem),
    list("Failed", isFailure),
    list("Passed", (it) => it.verdict === "AC"),
    list("Not run", (it) => it.verdict === "SKIP"),
  );
}

const tag = (text, style = "") => element("span", { class: `tag ${style}` }, text);

/** Which of several submissions counts. None does while the grade is not known. */
function standing(submission, rivals, grade) {
  if (rivals.length < 2 || grade.points === null) return null;
  if (submission !== rivals[0]) return tag(submission.aside ? "set aside" : "does not count", "plain");
  if (rivals[1].aside) return tag(`counts, as ${KEPT[overview.keep] ?? "the best named"}`, "good");
  return tag(overview.keep === "lowest" ? "counts, as the lowest" : "counts", "good");
}

function groupsView({ groups, cases }, problem) {
  const row = ({ name, verdict, earned, worth }) => {
    const own = cases.filter((_, index) => problem.cases[index]?.groups.includes(name));
    return element("tr", {},
      element("th", { scope: "row" }, element("span", {}, badge(verdict), element("bdi", {}, name))),
      element("td", { class: "quiet" }, own.length > 0 && `${own.filter((it) => it.verdict === "AC").length} of ${own.length}`),
      element("td", {}, showShare(earned, worth)),
    );
  };
  const titles = ["Group", "Cases passed", "Points"].map((title) => element("th", { scope: "col" }, title));
  return element("table", { class: "groups" }, element("thead", {}, element("tr", {}, titles)), element("tbody", {}, groups.map(row)));
}

function figure(label, value, note) {
  return element("div", {},
    element("dt", {}, label),
    element("dd", {}, element("strong", {}, value), note && element("small", {}, note)),
  );
}

function caseView(result, problem, index, unfolded) {
  const { name, kind, groups = [] } = problem.cases[index] ?? {};
  const cost = result.verdict === "SKIP" ? [] : [showTime(result.ms), showMemory(result.kib)];
  const facts = [result.reused && "↺ reused", groups.join(", "), kind, ...cost].filter(Boolean);
  const title = element("span", {}, element("bdi", {}, name), problem.disputed.includes(name) && [" ", tag("answer in doubt")]);
  const line = [badge(result.verdict), title, element("small", {}, facts.join(" · "))];
  if (!isFailure(result)) return element("div", { class: "case" }, line);
  const { detail } = result;
  const body = element("div", { class: "body" },
    element("p", { class: "message" }, result.message),
    detail ? detailView(detail) : kind !== "test" && hint("its name and data are hidden; grade with --reveal to see it"),
  );
  return element("details", unfolded ? { open: "" } : {}, element("summary", { class: "case" }, line), body);
}

function detailView(detail) {
  return [
    block("Input", detail.input),
    detail.diff && diffView(detail.diff),
    detail.output !== null && block("Output", detail.output),
    detail.expected !== null && block("An expected output", detail.expected),
    detail.dialogue && block("Dialogue: < interactor, > program", detail.dialogue),
    detail.stderr && block("Standard error", detail.stderr),
    ...detail.hints.map(hint),
    detail.rest && hint(detail.rest),
  ];
}

function block(title, text, style = "") {
  const content = text || element("i", {}, "(empty)");
  return element("figure", {}, element("figcaption", {}, title), element("pre", { class: style }, content));
}

function hint(text) {
  return element("p", { class: "quiet" }, `Hint: ${text}`);
}

function diffView({ line, before, expected, actual, alike, more }) {
  const row = (number, left, right, differs) => element("tr", {},
    element("th", { scope: "row" }, String(number)),
    element("td", differs ? { class: "expected" } : {}, left),
    element("td", differs ? { class: "actual" } : {}, right),
  );
  const side = (text, other, index) => {
    if (text === undefined) return index === 0 && element("i", {}, "(end of output)");
    return alike[index] ? text : stress(text, other ?? "");
  };
  const changed = Array.from({ length: Math.max(expected.length, actual.length, 1) }, (_, index) => row(
    line + index,
    side(expected[index], actual[index], index),
    side(actual[index], expected[index], index),
    !alike[index],
  ));
  const titles = ["Line", "Expected", "Got"].map((title) => element("th", { scope: "col" }, title));
  return element("table", { class: "diff" },
    element("thead", {}, element("tr", {}, titles)),
    element("tbody", {},
      before.map((text, index) => row(line - before.length + index, text, text)),
      changed,
      more && row("…"),
    ),
  );
}

/** Marks the words of `text` that `other` does not have in the same place. */
function stress(text, other) {
  const others = other.split(/( +)/);
  return text.split(/( +)/).map((word, index) => (
    !word || word === others[index] ? word : element("mark", {}, word)
  ));
}
