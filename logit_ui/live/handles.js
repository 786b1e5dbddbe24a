// A line that is dragged: by one handle to turn it, or from anywhere else to slide it.

import { drawMark } from "./marks.js";

/** @typedef {import("./panel.js").Panel} Panel */
/** @typedef {import("./types").View} View */
/** @typedef {{left: number, top: number}} Pixel */

const GRAB_PIXELS = 22;
const PATIENCE_MS = 400; // for the server's answer, before it is told of a newer place

/** @param {View} view @param {number[][]} handles @param {boolean} moving also draws the line, ahead of the server */
export function drawHandles(view, handles, moving) {
  const [x, y] = [0, 1].map((axis) => handles.map((place) => place[axis]));
  const style = { color: "ink", opacity: 1, width: 1.5, dash: [5, 4] };
  const extended = (/** @type {number[]} */ [a, b]) => [a - 15 * (b - a), b + 15 * (b - a)];
  if (moving) drawMark(view, x.length > 1 ? { ...style, kind: "Line", x: extended(x), y: extended(y) } : { ...style, kind: "Rule", x: x[0] });
  drawMark(view, { ...style, kind: "Points", x, y, shape: "circle", size: 9, style: "hollow", dash: [] });
}

/** Returns what to call at each move, and on release. @param {Panel} panel @param {View} view @param {number[][]} handles @param {Pixel} start */
export function grab(panel, view, handles, start) {
  const pixels = handles.map(([x, y]) => [view.x(x), view.y(y)]);
  const held = pixels.findIndex(([left, top]) => Math.hypot(left - start.left, top - start.top) < GRAB_PIXELS);
  let told = { spec: /** @type {unknown} */ (null), time: 0 };
  return (/** @type {Pixel} */ now, /** @type {boolean} */ released) => {
    const places = pixels.map(([left, top], i) => {
      const follows = Number(held < 0 || held === i);
      return [view.x.invert(left + follows * (now.left - start.left)), view.y.invert(top + follows * (now.top - start.top))];
    });
    panel.drag = { places, released };
    panel.paint();
    if (!released && panel.spec === told.spec && performance.now() - told.time < PATIENCE_MS) return;
    told = { spec: panel.spec, time: performance.now() };
    panel.emit({ panel: panel.name, handles: places, released });
  };
}
