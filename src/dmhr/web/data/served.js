const SERVED = true;
const hasEntry = () => true;
const scope = () => "";

async function ask(name, values = {}, body = null) {
  const sending = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`/api/${name}?${filled(values)}`, sending ?? {}).catch(() => {
    throw new Error("The server does not answer. Start `dmhr serve` again.");
  });
  const answer = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(answer.error ?? response.statusText);
  return answer;
}

function textField(name, label, values) {
  return make("input", { name, placeholder: label, ariaLabel: label, lang: "hr", autocapitalize: "none", value: values[name] ?? "" });
}

function choice(name, label, options, values) {
  const items = Object.entries(options).map(([value, text]) => make("option", { value, selected: value === values[name] }, text));
  return make("select", { name, ariaLabel: label, onchange: (event) => event.target.form.requestSubmit() }, items);
}

function partField(values, name = "where", all = "whole corpus") {
  const parts = Object.fromEntries(data.parts.map((part) => [part, part.replace("=", ": ")]));
  if (values[name]) parts[values[name]] ??= values[name];
  return Object.keys(parts).length ? choice(name, all, { "": all, ...parts }, values) : "";
}

// A form whose fields, with `kept`, become the view's address.
function controls(view, kept, ...fields) {
  const onsubmit = (event) => {
    event.preventDefault();
    location.hash = address(view, { ...kept, ...Object.fromEntries(new FormData(event.target)) });
  };
  return make("form", { className: "controls", onsubmit }, fields);
}
