// How far each screen was scrolled when the player left it.

const places = new Map();

export const panesOf = (app) => [...app.querySelectorAll(".scroller, #outcome, #check")];

export function keepPlace(app, address) {
  const tops = panesOf(app).map((pane) => pane.scrollTop);
  places.set(address, tops);
}

export function restorePlace(app, address) {
  const panes = panesOf(app);
  for (const [at, top] of places.get(address)?.entries() ?? []) panes[at]?.scrollTo(0, top);
}
