// Choosing parts of the corpus. A part is a condition on documents, such as `source=news`.

// After other conditions, this stands for the documents that do not meet them.
const THE_REST = "(the rest)";
const PARTS_RULE = "Values of one field are alternatives. Different fields must all hold.";

// Its field, and its value with any sign of comparison. A bare name is a source's.
function splitCondition(condition) {
  const [, field = "source", sign = "", value = condition] =
    condition.match(/^([^=<>]*)(==|>=|<=|=|>|<)(.*)$/s) ?? [];
  return [field, sign.startsWith("=") ? value : `${sign} ${value}`.trim()];
}

// `excluded` are the conditions up to the last THE_REST, together with it.
function splitAtTheRest(where) {
  const conditions = listOf(where);
  const after = conditions.lastIndexOf(THE_REST) + 1;
  return { excluded: conditions.slice(0, after), required: conditions.slice(after) };
}

function partsInWords(where, withoutParts = "the whole corpus") {
  const { excluded, required } = splitAtTheRest(where);
  const named = required.map((condition) => splitCondition(condition).join(": "));
  if (excluded.length) named.push(`all but ${partsInWords(excluded.slice(0, -1))}`);
  return named.join(", ") || withoutParts;
}

// Sets the value `name` of the view's address, and keeps its other values.
function partsPanel(view, values, name = "where", withoutParts = "the whole corpus") {
  const { excluded, required } = splitAtTheRest(values[name]);
  const another = textField(name, "field=value", {}, { ariaLabel: "Another condition" });
  const form = controls(
    view,
    { ...values, [name]: [] },
    exclusionBox(name, excluded),
    partBoxes(name, required),
    data.dated_fields.map((field) => dateRange(name, field)),
    fieldset("another condition", another, small(`Fields: ${data.fields.join(", ")}`)),
    make("p", { className: "apply" }, button("Apply"), small(` ${PARTS_RULE}`)),
  );
  const preposition = name === "where" ? "In" : "Against";
  return panel(`${preposition} ${partsInWords(values[name], withoutParts)}`, form);
}

const fieldset = (title, ...fields) => make("fieldset", {}, make("legend", {}, title), fields);

// One box for several conditions, whose order matters.
function exclusionBox(name, excluded) {
  if (!excluded.length) return "";
  const conditions = make("fieldset", { hidden: true }, hiddenFields(name, { [name]: excluded }));
  const onchange = (event) => (conditions.disabled = !event.target.checked);
  const box = make("input", { type: "checkbox", defaultChecked: true, onchange });
  return [make("label", {}, box, ` ${partsInWords(excluded)}`), conditions];
}

// A box to tick for each part that the corpus offers, and for each other one that is chosen.
function partBoxes(name, chosen) {
  const byField = new Map();
  for (const condition of new Set([...data.parts, ...chosen])) {
    const [field, value] = splitCondition(condition);
    const defaultChecked = chosen.includes(condition);
    const box = make("input", { type: "checkbox", name, value: condition, defaultChecked });
    if (!byField.has(field)) byField.set(field, []);
    byField.get(field).push(make("label", {}, box, ` ${value}`));
  }
  return [...byField].map(([field, boxes]) => fieldset(field.replace(":", ", by "), boxes));
}

// Two dates that make one condition. Either may be left empty.
function dateRange(name, field) {
  const condition = make("input", { name, hidden: true });
  const dateField = (label, placeholder) =>
    make("input", { ariaLabel: `${field} ${label}`, placeholder, size: 11, oninput });
  const [from, to] = [dateField("from", "2019"), dateField("to", "15. 3. 2021.")];
  function oninput() {
    const range = `${from.value.trim()}..${to.value.trim()}`;
    condition.value = range === ".." ? "" : `${field}=${range}`;
  }
  return fieldset(`${field} range`, captioned("from", from), captioned("to", to), condition);
}
