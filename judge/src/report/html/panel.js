// The panel with one author's results: all of them, or those for one problem.

const panel = byId("detail");
const closePanel = () => go({ author: "", problem: "" });
/** What the panel shows, or last showed. */
let opened;
/** Where the mouse last went down since the panel opened: "panel" or "backdrop". */
let pressed;

function drawPanel() {
  const author = authorNamed.get(view.author);
  byId("unknown").hidden = Boolean(author) || !view.author;
  byId("unknown").replaceChildren("This report has nobody called ", element("bdi", {}, `“${view.author}”`), ".");
  if (!author) {
    if (!panel.open) return;
    panel.close();
    // The reader may have stepped on to other authors since.
    if (!document.activeElement.closest("#concerns, #attention")) focusCell(opened.author, opened.problem);
    return;
  }
  const problem = problemAt(view.problem);
  opened = { author, problem };
  byId("detail-title").replaceChildren(
    element("bdi", {}, author.name),
    element("span", { class: "quiet" }, ` · ${problems[problem]?.title ?? "all results"}`),
  );
  byId("detail-body").replaceChildren(...(problem < 0 ? [authorView(author)] : workView(author, problem)));
  byId("all").hidden = problem < 0;
  byId("previous").disabled = !failingNeighbour(-1);
  byId("next").disabled = !failingNeighbour(1);
  if (!panel.open) {
    pressed = undefined;
    panel.showModal();
  }
  // The button that led here may be gone or disabled.
  if (!panel.querySelector(":focus:not(:disabled, [hidden])")) byId("close").focus();
  panel.scrollTop = 0;
  if (chosenCase()?.problem === problem) panel.querySelector("details[open]")?.scrollIntoView({ block: "nearest" });
}

function workView(author, problem) {
  const [work, chosen] = [author.work[problem], chosenCase()];
  const grade = author.grades[problem];
  const doubt = (work.length === 0 || grade.why) && element("article", {},
    element("p", grade.needsPerson ? { class: "notice" } : {}, whyEmpty(grade)),
    ungradedView(author),
  );
  const views = work.map((it) => submissionView(it, work, author, problem, chosen?.problem === problem ? chosen.index : -1));
  return [doubt, ...views].filter(Boolean);
}

const whyEmpty = (grade) => grade.why ?? "nothing handed in";

function authorView(author) {
  const rows = problems.map(({ title, worth }, index) => {
    const [[counted], grade] = [author.work[index], author.grades[index]];
    return button({ class: "case" }, () => openPanel(author.name, index),
      counted ? badge(counted.verdict) : element("span", { class: "badge SKIP" }, "–"),
      element("span", {},
        element("bdi", {}, title), counted?.late && [" ", tag("late")], counted?.copies && [" ", tag("identical")],
        element("small", {}, counted && !grade.why ? counted.reason : whyEmpty(grade)),
      ),
      element("b", {}, showGrade(grade, worth)),
    );
  });
  return element("article", {},
    author.unmatched && element("p", { class: "notice" }, `Not matched to the roster: ${author.unmatched}`),
    author.draft && element("p", { class: "notice" }, "This is a draft, which was never submitted."),
    element("dl", { class: "figures" },
      overview.hasTotal && figure("Total", showGrade(author.total, fullTotal)),
      figure("Accepted", `${author.counted.filter((it) => it.verdict === "AC").length} of ${problems.length}`),
      author.id && figure("Id", author.id),
      author.signedAs && author.signedAs !== author.name && figure("Team", author.signedAs),
    ),
    element("div", { class: "cases results" }, rows),
    ungradedView(author),
  );
}

function ungradedView({ ungraded }) {
  const item = ({ path, reason }) => element("li", {}, element("code", {}, path), element("p", { class: "quiet" }, reason));
  return ungraded.length > 0 && [
    element("h3", {}, `Not graded (${ungraded.length})`),
    element("ul", { class: "cases files" }, ungraded.map(item)),
  ];
}

/** The nearest author who fails what the panel shows, in the grid's order. */
function failingNeighbour(step) {
  const order = step > 0 ? shown : [...shown].reverse();
  return order.slice(order.indexOf(opened.author) + 1).find((author) => fails(author, opened.problem));
}

function stepPanel(step) {
  const author = failingNeighbour(step);
  if (author) openPanel(author.name, opened.problem);
}

byId("close").addEventListener("click", closePanel);
byId("all").addEventListener("click", () => go({ problem: "" }));
byId("previous").addEventListener("click", () => stepPanel(-1));
byId("next").addEventListener("click", () => stepPanel(1));
// A phone's back gesture closes a dialog without asking.
panel.addEventListener("close", () => panel.open || closePanel());
document.addEventListener("keydown", (event) => {
  const act = { Escape: closePanel, n: () => stepPanel(1), p: () => stepPanel(-1), a: () => go({ problem: "" }) }[event.key];
  if (!panel.open || !act || event.ctrlKey || event.altKey || event.metaKey) return;
  event.preventDefault();
  act();
});

// The second half of the double click that opened the panel lands on it, and must do nothing.
const placeOf = (event) => (event.clientX < panel.getBoundingClientRect().left ? "backdrop" : "panel");
panel.addEventListener("mousedown", (event) => {
  if (event.detail > 1 && !pressed) event.preventDefault();
  else pressed = placeOf(event);
});
panel.addEventListener("click", (event) => {
  if (event.detail > 1 && !pressed) {
    event.preventDefault();
    event.stopPropagation();
  } else if (event.target === panel && pressed === "backdrop" && placeOf(event) === "backdrop") {
    closePanel();
  }
}, { capture: true });
