export class Problem extends Error {
  constructor({ error, kind, parameter, nearest = [] }) {
    super(error);
    Object.assign(this, { kind, parameter, nearest });
  }
}

/** An address with these parameters. A list repeats its name, and what is null or false is left out. */
export function address(path, parameters = {}) {
  const query = new URLSearchParams();
  for (const [name, values] of Object.entries(parameters)) {
    for (const value of [values].flat()) if (value != null && value !== false) query.append(name, value);
  }
  return `${path}?${query}`.replace(/\?$/, "");
}

export const get = (name, parameters, signal) => request(address(`/api/${name}`, parameters), { signal });

export const post = (name, body, signal) =>
  request(`/api/${name}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal,
  });

async function request(url, options) {
  let response, answer;
  try {
    response = await fetch(url, options);
    answer = await response.json();
  } catch (error) {
    if (error.name === "AbortError") throw error;
    throw new Problem({ kind: "server_down", error: "The server does not answer. Start it with `wikihop serve`." });
  }
  if (!response.ok) throw new Problem(answer);
  return answer;
}

/** Each call gives a new signal and aborts the one before, so that a late answer never replaces a newer one. */
export function latest(parent) {
  let controller;
  parent?.addEventListener("abort", () => controller?.abort());
  return () => {
    controller?.abort();
    controller = new AbortController();
    return controller.signal;
  };
}
