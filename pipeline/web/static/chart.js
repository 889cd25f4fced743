// Axes for the two charts. They are drawn at their real width, so text stays readable on a phone.

import { range, svg } from "./dom.js";

const [HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [240, 46, 12, 12, 38];

export function ticks(low, high, most) {
  const power = 10 ** Math.floor(Math.log10((high - low) / most));
  const step = [1, 2, 5, 10].map((n) => n * power).find((size) => (high - low) / size <= most);
  const first = Math.ceil(low / step);
  return range(Math.floor(high / step) - first + 1).map((i) => Number(((first + i) * step).toPrecision(10)));
}

// `xTicks(most)` gives [position, text] pairs. `marks(x, y)` draws with the two scales.
export function chart({ title, xName, xRange, yRange, xTicks, yText = String, marks }) {
  const element = svg("svg", { class: "chart", role: "img", "aria-label": title, height: HEIGHT });
  new ResizeObserver(([{ contentRect: { width } }]) => {
    if (!width) return;
    const x = (value) => LEFT + ((value - xRange[0]) / (xRange[1] - xRange[0])) * (width - LEFT - RIGHT);
    const y = (value) => HEIGHT - BOTTOM - ((value - yRange[0]) / (yRange[1] - yRange[0])) * (HEIGHT - TOP - BOTTOM);
    element.replaceChildren(svg("g", {},
      ticks(...yRange, 5).map((tick) => [
        svg("line", { class: "grid", x1: LEFT, x2: width - RIGHT, y1: y(tick), y2: y(tick) }),
        svg("text", { x: LEFT - 6, y: y(tick) + 4, "text-anchor": "end" }, yText(tick)),
      ]),
      xTicks(width / 60).map(([at, text]) => svg("text", { x: x(at), y: HEIGHT - 21, "text-anchor": "middle" }, text)),
      svg("text", { x: (LEFT + width) / 2, y: HEIGHT - 3, "text-anchor": "middle" }, xName),
      marks(x, y)));
  }).observe(element);
  return element;
}
