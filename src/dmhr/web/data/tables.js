// Tables of results: their rows, their pages and their downloads.

const DOWNLOADS = { csv: "CSV", xlsx: "xlsx" };
const KEEP_DOWNLOAD_MS = 60_000;

// A column has a `title`, and a function that makes its `cell` from a row.
const textColumn = (title, cell) => ({ title, cell, className: "" });
const numberColumn = (title, cell) => ({ title, cell, className: "number" });
const wordColumn = () =>
  textColumn("word", ({ word }) => [link(word), small(` ${posOf(word)}`)]);
const perMillionColumn = () =>
  numberColumn("per million", (row) => decimal(row.per_million ?? 0, 2));

function table(columns, rows) {
  if (!rows.length) return make("p", {}, "There is nothing to list.");
  const titles = columns.map(({ title, className }) => make("th", { className }, title));
  const cells = (row) => columns.map(({ cell, className }) => make("td", { className }, cell(row)));
  const body = rows.map((row) => make("tr", {}, cells(row)));
  return make("table", {}, make("thead", {}, make("tr", {}, titles)), make("tbody", {}, body));
}

function paging(view, values, { page, page_size: pageSize, size, has_next: hasNext }) {
  if (page === 1 && !hasNext) return "";
  const ofPages = size ? ` of ${number(Math.ceil(size / pageSize))}` : "";
  function linkTo(otherPage, text, key) {
    const node = go(view, { ...values, page: otherPage }, `${text} (${key})`);
    node.accessKey = key;
    return node;
  }
  return make(
    "nav",
    { className: "paging" },
    page > 1 ? linkTo(page - 1, "Previous", "p") : "",
    small(`Page ${number(page)}${ofPages}`),
    hasNext ? linkTo(page + 1, "Next", "n") : "",
  );
}

// Links to the whole of the table `name`.
function downloads(name, values, caption = "Download all:") {
  const status = make("small", { role: "status" });
  const links = Object.entries(DOWNLOADS).map(([kind, text]) => {
    const href = apiAddress(`${name}.${kind}`, { ...values, page: "" });
    // Fetched here, since a browser would not show why a download was refused.
    async function onclick(event) {
      event.preventDefault();
      status.replaceChildren("Preparing…");
      try {
        save(await (await request(href)).blob(), `${name}.${kind}`);
        status.replaceChildren();
      } catch (error) {
        status.replaceChildren(mistake(error));
      }
    }
    return make("a", { href, onclick }, text);
  });
  return make("span", { className: "downloads" }, small(caption), links, status);
}

function save(blob, fileName) {
  const href = URL.createObjectURL(blob);
  make("a", { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_DOWNLOAD_MS);
}

// An error. One in a query shows the query, with its place marked.
function mistake({ message, place }) {
  const note = warning(message);
  if (!place) return note;
  const letters = [...place.query];
  const before = letters.slice(0, place.offset).join("");
  const marked = make("mark", {}, letters[place.offset] ?? " ");
  const after = letters.slice(place.offset + 1).join("");
  note.append(make("code", {}, before, marked, after), go("help", {}, "How to search"));
  return note;
}

// A view of one table, which keeps its `tools` when the table is refused, so that they can mend it.
async function tableView(name, values, title, tools, makeView) {
  let answer;
  try {
    answer = await askTable(name, values);
  } catch (error) {
    return [title, tools, mistake(error)];
  }
  return makeView(answer);
}
