// Asking the server, and the forms that only a served page has. Its counterpart is offline.js.

const SERVED = true;
// The statuses with which the server says that the experiment has been run again, or is being run.
const RUN_CHANGED = [409, 503];

const hasEntry = () => true;
const scopeNote = () => "";

// With a `body`, the request is a POST. A refusal is thrown, with the server's explanation.
async function ask(name, values = {}, body = null) {
  const request = { headers: { "X-Run-Version": data.version } };
  if (body) {
    request.method = "POST";
    request.headers["Content-Type"] = "application/json";
    request.body = JSON.stringify(body);
  }
  const response = await fetch(`/api/${name}?${queryString(values)}`, request).catch(() => {
    throw new Error("The server does not answer. Start `dmhr serve` again.");
  });
  const answer = await response.json().catch(() => ({}));
  showNotice(RUN_CHANGED.includes(response.status) ? answer.error : "");
  if (!response.ok) throw new Error(answer.error ?? response.statusText);
  return answer;
}

function showNotice(text) {
  const notice = document.getElementById("notice");
  const reload = make("button", { onclick: () => location.reload() }, "Reload");
  notice.replaceChildren(`${text} `, reload);
  notice.hidden = !text;
}

function textField(name, label, values) {
  return make("input", {
    name,
    value: values[name] ?? "",
    placeholder: label,
    ariaLabel: label,
    lang: "hr",
    autocapitalize: "none",
  });
}

// A menu of `options`, from value to text, that submits its form when it is changed.
function choice(name, label, options, values) {
  const items = Object.entries(options).map(([value, text]) =>
    make("option", { value, selected: value === values[name] }, text));
  const onchange = (event) => event.target.form.requestSubmit();
  return make("select", { name, ariaLabel: label, onchange }, items);
}

// A menu of the corpus's parts, if it has any. A part that the address names is among them.
function partField(values, name = "where", noPartLabel = "whole corpus") {
  const parts = Object.fromEntries(data.parts.map((part) => [part, part.replace("=", ": ")]));
  if (values[name]) parts[values[name]] ??= values[name];
  if (!Object.keys(parts).length) return "";
  return choice(name, noPartLabel, { "": noPartLabel, ...parts }, values);
}

// A form whose fields, with the values in `kept`, become the view's address.
function controls(view, kept, ...fields) {
  function onsubmit(event) {
    event.preventDefault();
    const entered = Object.fromEntries(new FormData(event.target));
    location.hash = address(view, { ...kept, ...entered });
  }
  return make("form", { className: "controls", onsubmit }, fields);
}
