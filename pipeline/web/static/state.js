// The page's whole state is its URL. A view reads `params()`, and changes it with `go`.

export const params = () => new URLSearchParams(location.search);
export const redraw = () => dispatchEvent(new Event("redraw"));

function query(values, base = new URLSearchParams()) {
  for (const [name, value] of Object.entries(values)) {
    base.delete(name);
    if (value != null) for (const item of [value].flat()) base.append(name, item);
  }
  return base;
}

export function go(changes, { replace = false } = {}) {
  const depth = (history.state?.depth ?? 0) + (replace ? 0 : 1);
  history[replace ? "replaceState" : "pushState"]({ depth }, "", `?${query(changes, params())}`);
  redraw();
}

// Undo is the browser's own history, as far back as this view's changes go.
export const canUndo = () => history.state?.depth > 0;
export const undo = () => canUndo() && history.back();

export async function api(path, values = {}, options = {}) {
  const address = `api/${path}?${query({ game: params().get("game"), ...values })}`;
  const response = await fetch(address, options).catch(() => {
    throw new Error("rollbook is not answering. Is rollbook serve still running?");
  });
  const answer = await response.json().catch(() => ({ detail: response.statusText }));
  if (!response.ok) throw new Error(answer.detail);
  return answer;
}

export function showError(error) {
  const banner = document.getElementById("error");
  banner.textContent = error?.message ?? "";
  banner.hidden = !error;
}

export const announce = (text) => (document.getElementById("status").textContent = text);
