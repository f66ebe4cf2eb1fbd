// Forms whose fields become a view's address.

const button = (text) => make("button", {}, text);
const captioned = (caption, field) => make("label", {}, small(`${caption} `), field);
const hiddenFields = (name, values) =>
  listOf(values[name]).map((value) => make("input", { type: "hidden", name, value }));

function textField(name, label, values, properties = {}) {
  return make("input", {
    name,
    defaultValue: values[name] ?? "",
    placeholder: label,
    ariaLabel: label,
    lang: "hr",
    autocapitalize: "none",
    ...properties,
  });
}

// `options` is an object or a list of pairs, from value to text. It gains the address's own value.
function menu(name, label, options, values) {
  const texts = new Map(Array.isArray(options) ? options : Object.entries(options));
  const chosen = values[name] ?? "";
  if (!texts.has(chosen)) texts.set(chosen, chosen);
  const items = [...texts].map(([value, text]) =>
    make("option", { value, defaultSelected: value === chosen }, text));
  return make("select", { name, ariaLabel: label }, items);
}

// A menu that submits its form when it is changed.
function choice(name, label, options, values) {
  const field = menu(name, label, options, values);
  field.onchange = () => field.form.requestSubmit();
  return field;
}

// The fields replace the values of the same names in `kept`. A changed table starts at its top.
function controls(view, kept, ...fields) {
  function onsubmit(event) {
    event.preventDefault();
    navigate(address(view, { ...kept, page: "", ...valuesOf(new FormData(event.target)) }));
  }
  return make("form", { className: "controls", onsubmit }, fields);
}

const toolbar = (...tools) => make("div", { className: "toolbar" }, tools);

// A button of a toolbar, which opens its content below. One is open at a time.
function panel(title, ...content) {
  const body = make("div", {}, content);
  const details = make("details", { className: "panel" }, make("summary", {}, title), body);
  details.firstChild.onclick = () => closePanels(details);
  return details;
}

function closePanels(except = null) {
  for (const details of document.querySelectorAll(".panel[open]")) {
    if (details !== except) details.open = false;
  }
}

addEventListener("click", (event) => closePanels(event.target.closest(".panel")));
addEventListener("keydown", (event) => event.key === "Escape" && closePanels());
