// Asking the server. Its counterpart is offline.js.

const SERVED = true;
// The statuses with which the server says that the experiment has been run again, or is being run.
const RUN_CHANGED = [409, 503];
const NO_SERVER = "The server does not answer. Start `dmhr serve` again.";

const hasEntry = () => true;
const scopeNote = () => "";

// A refusal is thrown with the server's explanation, and with the `place` of a mistake in a query.
async function request(url, options = {}) {
  const headers = { "X-Run-Version": data.version, ...options.headers };
  const response = await fetch(url, { ...options, headers }).catch(() => {
    throw new Error(NO_SERVER);
  });
  const refusal = response.ok ? {} : await response.json().catch(() => ({}));
  showNotice(RUN_CHANGED.includes(response.status) ? refusal.error : "");
  if (response.ok) return response;
  throw Object.assign(new Error(refusal.error ?? response.statusText), { place: refusal.place });
}

const apiAddress = (name, values) => `/api/${name}?${queryString(values)}`;

// With a `body`, the request is a POST.
async function ask(name, values = {}, body = null) {
  const headers = { "Content-Type": "application/json" };
  const options = body ? { method: "POST", headers, body: JSON.stringify(body) } : {};
  return (await request(apiAddress(name, values), options)).json();
}

// For a view's main table. If the user goes on to another view, the server stops the search.
async function askTable(name, values) {
  return (await request(apiAddress(name, values), { signal: leavingView.signal })).json();
}

function showNotice(text) {
  const notice = document.getElementById("notice");
  const reload = make("button", { onclick: () => location.reload() }, "Reload");
  notice.replaceChildren(`${text} `, reload);
  notice.hidden = !text;
}
