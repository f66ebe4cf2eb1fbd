// The one search box. A word opens its entry, and anything else its lines.

const SUGGESTION_DELAY_MS = 120;
// A query's view keeps these values for the next query.
const KEPT_FOR_NEXT_QUERY = ["sort", "context", "by", "window", "pos"];

const searchBox = document.getElementById("search");
const matches = document.getElementById("matches");
let suggestionTimer;

const isQueryView = (view) => SERVED && Object.hasOwn(QUERY_TABS, view);

// In a query's view the next query opens in that view; elsewhere, as lines.
function queryAddress(text) {
  const { view, values } = currentAddress();
  if (!isQueryView(view)) return address("concordance", { text, where: values.where });
  const kept = Object.fromEntries(KEPT_FOR_NEXT_QUERY.map((name) => [name, values[name]]));
  return address(view, { text, where: values.where, ...kept });
}

// Lists what the text may mean, and returns the address that Enter opens, if any.
// A guess is never opened unasked.
async function suggest() {
  const text = searchBox.value.trim();
  let offer = { listed: [small(scopeNote())] };
  try {
    if (text) offer = offerFor(text, await ask("search", { text }));
  } catch (error) {
    offer = { listed: [warning(error.message)] };
  }
  if (text === searchBox.value.trim()) matches.replaceChildren(...offer.listed);
  return offer.opens;
}

function offerFor(text, { readings, guesses, is_query: isQuery }) {
  if (isQuery) {
    return { listed: [small("Press Enter to find its lines.")], opens: queryAddress(text) };
  }
  const listed = readings.map((word) => link(word, labelled(word), text));
  if (!readings.length) listed.push(small("Not found."));
  if (guesses.length) {
    listed.push(small("Did you mean"), ...guesses.map((word) => link(word, labelled(word))));
  }
  const [likeliest] = readings;
  if (!likeliest || !hasEntry(likeliest)) return { listed: [...listed, small(scopeNote())] };
  const staysInView = isQueryView(currentAddress().view);
  return { listed, opens: staysInView ? queryAddress(text) : wordAddress(likeliest, text) };
}

// The box shows the query of the view, ready to be edited.
function resetSearchBox({ text = "" }) {
  clearTimeout(suggestionTimer);
  searchBox.value = searchBox.defaultValue = withoutTag(String(text));
  matches.replaceChildren(small(scopeNote()));
}

function listenToSearchBox() {
  searchBox.addEventListener("input", () => {
    clearTimeout(suggestionTimer);
    suggestionTimer = setTimeout(suggest, SUGGESTION_DELAY_MS);
  });
  searchBox.form.addEventListener("submit", async (event) => {
    event.preventDefault();
    clearTimeout(suggestionTimer);
    const opens = await suggest();
    if (opens) navigate(opens);
    else matches.querySelector("a")?.focus();
  });
  searchBox.disabled = false;
}
