// What a teacher must know before trusting the grades, or passing the page on.

function drawWarnings() {
  const warn = (style, title, ...text) => (
    byId("warnings").append(element("p", { class: `card ${style}` }, element("strong", {}, title), " ", ...text))
  );
  const withCode = (text) => text.split("`").map((part, index) => (index % 2 ? element("code", {}, part) : part));
  for (const { slug, dispute } of problems.filter((it) => it.dispute)) {
    warn("disputed", `The grades for ${slug} may be wrong:`, withCode(dispute), ".");
  }
  if (overview.noTotal) {
    warn("", "No total is given, as the assignment is not known.", "Grade again, and ", withCode(overview.noTotal));
  }
  if (overview.revealed) {
    warn("revealed", "This page holds hidden data.", "It was made with ", element("code", {}, "--reveal"), ", so keep it from students.");
    document.title += " (with hidden data)";
  }
}

/** The grades that are left empty, with what to do about each. */
function drawConcerns() {
  const entry = ({ names, detail }) => element("li", {},
    authorLinks(names, -1, Infinity, "; "), element("span", { class: "quiet" }, ` ${detail}`),
  );
  const box = byId("concerns");
  box.hidden = overview.concerns.length === 0;
  box.querySelector("div").append(...overview.concerns.map(({ advice, entries }) => element("section", {},
    element("h3", {}, advice),
    element("ul", {}, entries.map(entry)),
  )));
}

/** What else is out of the ordinary. */
function drawAttention() {
  // A team's work is listed once.
  const signers = authors.filter((author) => signedAs(author.signedAs)[0] === author);
  const all = signers.flatMap((author) => author.work.flatMap((work, problem) => work.map((it) => ({ it, author, work, problem }))));
  const why = (text) => element("span", { class: "quiet" }, ` ${text}`);
  const file = (path, author, problem) => (
    author ? button({ class: "link" }, () => openPanel(author, problem), element("code", {}, path)) : element("code", {}, path)
  );
  const submissions = (keep, describe) => all.filter(keep).map(({ it, author, problem }) => [file(it.file, author.name, problem), why(describe(it))]);
  const groups = [
    [overview.unplaced.map((it) => [file(it.path, it.author, -1), why(it.reason)]), (count) => `${plural(count, "file")} not graded`],
    [submissions(({ it }) => it.verdict === "JE", (it) => it.error ?? "the judge failed on a case"), (count) => `${count} not judged`],
    [overview.unmatched.map((it) => [authorLinks([it.author]), why(it.reason)]), (count) => `${count} not matched to the roster`],
    [authors.filter((it) => it.draft).map((it) => authorLinks([it.name])), (count) => `${plural(count, "draft")} never submitted`],
    [overview.absent.map((name) => element("bdi", {}, name)), (count) => `${count} handed in nothing`],
    [
      overview.identical.map((copies) => [
        authorLinks(copies.map((it) => it.author), copies[0].problem), why(`in ${problems[copies[0].problem]?.slug}`),
      ]),
      (count) => `${plural(count, "set")} of identical programs`,
    ],
    [
      submissions(({ it, work }) => !it.aside && work[1]?.aside === false, (it) => `has score ${showPoints(it.score)}`),
      (count) => plural(count, "duplicate"),
      overview.keep === "lowest" && "The lowest counts.",
    ],
    [submissions(({ it }) => it.aside, (it) => `has score ${showPoints(it.score)}`), (count) => `${count} set aside`],
  ].filter(([rows]) => rows.length > 0);
  const box = byId("attention");
  box.hidden = groups.length === 0;
  box.querySelector("summary").append(
    element("strong", {}, "Also to note: "),
    groups.map(([rows, title]) => title(rows.length)).join(" · "),
  );
  box.querySelector("div").append(...groups.map(([rows, title, advice]) => element("section", {},
    element("h3", {}, title(rows.length), advice && why(advice)),
    element("ul", {}, rows.map((row) => element("li", {}, row))),
  )));
}

drawWarnings();
drawConcerns();
drawAttention();
