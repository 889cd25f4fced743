// Axes for the two charts. They are drawn at their real width, so text stays readable on a phone.

import { range } from "../engine/lists.js";
import { svg } from "./dom.js";

/**
 * @typedef {(value: number) => number} Scale From a value to its pixel.
 *
 * @typedef {object} Chart
 * @property {string} title
 * @property {string} xName
 * @property {[number, number]} xRange
 * @property {[number, number]} yRange
 * @property {(most: number) => [number, number][]} xTicks Each as its position and its text.
 * @property {(value: number) => string} [yText]
 * @property {(x: Scale, y: Scale) => Element[]} marks
 */

const HEIGHT = 240;
const MARGIN = { left: 46, right: 12, top: 12, bottom: 38 };

/** Return at most so many round numbers in a range. @param {number} low @param {number} high @param {number} most */
export function ticks(low, high, most) {
  const power = 10 ** Math.floor(Math.log10((high - low) / most));
  const step = [1, 2, 5].map((digit) => digit * power).find((size) => (high - low) / size <= most) ?? 10 * power;
  const first = Math.ceil(low / step);
  const last = Math.floor(high / step);
  return range(last - first + 1).map((i) => Number(((first + i) * step).toPrecision(10)));
}

/** @param {[number, number]} values @param {number} from @param {number} to @returns {Scale} */
const scale =
  ([low, high], from, to) =>
  (value) =>
    from + ((value - low) / (high - low)) * (to - from);

/** @param {Chart} chart @param {number} width */
function drawn({ xName, xRange, yRange, xTicks, yText = String, marks }, width) {
  const left = MARGIN.left;
  const right = width - MARGIN.right;
  const x = scale(xRange, left, right);
  const y = scale(yRange, HEIGHT - MARGIN.bottom, MARGIN.top);
  const grid = ticks(...yRange, 5).flatMap((tick) => [
    svg("line", { class: "grid", x1: left, x2: right, y1: y(tick), y2: y(tick) }),
    svg("text", { x: left - 6, y: y(tick) + 4, "text-anchor": "end" }, yText(tick)),
  ]);
  const labels = xTicks(width / 60).map(([at, text]) =>
    svg("text", { x: x(at), y: HEIGHT - 21, "text-anchor": "middle" }, text),
  );
  const name = svg("text", { x: (left + right) / 2, y: HEIGHT - 3, "text-anchor": "middle" }, xName);
  return [...grid, ...labels, name, ...marks(x, y)];
}

/** @param {Chart} description */
export function chart(description) {
  const element = svg("svg", { class: "chart", role: "img", "aria-label": description.title, height: HEIGHT });
  const observer = new ResizeObserver(([{ contentRect }]) => {
    if (contentRect.width) element.replaceChildren(...drawn(description, contentRect.width));
  });
  observer.observe(element);
  return element;
}
