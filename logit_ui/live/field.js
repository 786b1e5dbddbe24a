// Shaded grids and their contour lines. Scores arrive as polynomial coefficients or ready-made.

import { rgb } from "./dom.js";

/** @typedef {import("./types").View} View */
/** @typedef {import("./types").Mark} Mark */
/** @typedef {{values: ArrayLike<number>[], across: number, up: number, left: number, bottom: number, dx: number, dy: number}} Grid */

const scratch = document.createElement("canvas");

/** U·C·Vᵀ over the visible area, a node every few pixels. @param {View} view @param {Mark} mark @returns {Grid} */
function evaluate(view, { coefficients, center, gain, colors }) {
  const cell = (colors.length ? 4 : 6) * Math.max(1, Math.sqrt(coefficients.length / 4), view.width / 640);
  const [across, up] = [view.width, view.height].map((length) => Math.ceil(length / cell) + 1);
  const [dx, dy] = [view.width / (across - 1), -view.height / (up - 1)];
  const u = Float64Array.from({ length: across }, (_, i) => (view.x.invert(i * dx) - center[0]) * gain[0]);
  const values = coefficients.map((/** @type {Float64Array[]} */ matrix) => {
    const scores = new Float64Array(across * up);
    for (let j = 0; j < up; j++) {
      const v = (view.y.invert(view.height + j * dy) - center[1]) * gain[1];
      for (let power = matrix.length - 1; power >= 0; power--) {
        const row = matrix[power];
        let factor = 0;
        for (let k = row.length - 1; k >= 0; k--) factor = factor * v + row[k];
        for (let i = 0, at = j * across; i < across; i++, at++) scores[at] = scores[at] * u[i] + factor;
      }
    }
    return scores;
  });
  return { values, across, up, left: 0, bottom: view.height, dx, dy };
}

/** @param {View} view @param {Float32Array[][]} layers @param {number[][]} spans @returns {Grid} */
function place(view, layers, spans) {
  // With one feature there is one row, which holds at every height.
  const tall = layers.map((rows) => (rows.length > 1 ? rows : [rows[0], rows[0]]));
  const [across, up] = [tall[0][0].length, tall[0].length];
  const values = tall.map((rows) => {
    const flat = new Float32Array(across * up);
    rows.forEach((row, j) => flat.set(row, j * across));
    return flat;
  });
  const [left, right] = spans[0].map(view.x);
  const [bottom, top] = spans[1]?.map(view.y) ?? [view.height, 0];
  return { values, across, up, left, bottom, dx: (right - left) / (across - 1), dy: (top - bottom) / (up - 1) };
}

/**
 * Paint a grid, one pixel a node, and let the browser stretch it smoothly.
 * @param {View} view @param {Grid} grid @param {number[][]} palette @param {Uint8Array} which @param {Float32Array} opacity
 */
function shade({ context }, { across, up, left, bottom, dx, dy }, palette, which, opacity) {
  const image = new ImageData(across, up);
  const pixels = image.data;
  for (let node = 0, at = 0; node < which.length; node++) {
    const color = palette[which[node]];
    pixels[at++] = color[0];
    pixels[at++] = color[1];
    pixels[at++] = color[2];
    pixels[at++] = 255 * opacity[node];
  }
  [scratch.width, scratch.height] = [across, up];
  scratch.getContext("2d", { willReadFrequently: true })?.putImageData(image, 0, 0);
  context.save();
  context.transform(dx, 0, 0, dy, left, bottom);
  context.drawImage(scratch, -0.5, -0.5);
  context.restore();
}

/** Add to the path the line where `values` crosses `level` (marching squares). @param {View} view @param {Grid} grid @param {ArrayLike<number>} values @param {number} level */
function contour({ context }, { across, up, left, bottom, dx, dy }, values, level) {
  for (let j = 0; j < up - 1; j++) {
    for (let i = 0, at = j * across; i < across - 1; i++, at++) {
      const a = values[at] - level, b = values[at + 1] - level;
      const c = values[at + across + 1] - level, d = values[at + across] - level;
      if (a < 0 === b < 0 && b < 0 === c < 0 && c < 0 === d < 0) continue;
      const ends = [];
      if (a < 0 !== b < 0) ends.push(i + a / (a - b), j);
      if (b < 0 !== c < 0) ends.push(i + 1, j + b / (b - c));
      if (c < 0 !== d < 0) ends.push(i + d / (d - c), j + 1);
      if (d < 0 !== a < 0) ends.push(i, j + a / (a - d));
      for (let k = 0; k < ends.length; k += 4) {
        context.moveTo(left + ends[k] * dx, bottom + ends[k + 1] * dy);
        context.lineTo(left + ends[k + 2] * dx, bottom + ends[k + 3] * dy);
      }
    }
  }
}

/** At each node, which score is largest and by how much. One score competes with zero. @param {Grid} grid */
function leaders({ values, across, up }) {
  const layers = values.length > 1 ? values : [new Float32Array(across * up), values[0]];
  const which = new Uint8Array(across * up);
  const best = Float64Array.from(layers[0]);
  const second = new Float64Array(across * up).fill(-Infinity);
  for (let k = 1; k < layers.length; k++) {
    const layer = layers[k];
    for (let node = 0; node < which.length; node++) {
      const value = layer[node];
      if (value > best[node]) {
        second[node] = best[node];
        best[node] = value;
        which[node] = k;
      } else if (value > second[node]) second[node] = value;
    }
  }
  return { which, best, second };
}

/** @param {View} view @param {Mark} mark */
export function Field(view, mark) {
  const { context } = view;
  const grid = mark.grid ? place(view, mark.grid, mark.spans) : evaluate(view, mark);
  const { which, best, second } = leaders(grid);
  const work = new Float32Array(which.length);
  if (mark.colors.length) {
    const { ramp, lead } = mark;
    const last = ramp.length - 1;
    for (let node = 0; node < work.length; node++) {
      work[node] = ramp[Math.min(last, Math.round(((best[node] - second[node]) / lead) * last))];
    }
    context.fillStyle = view.theme.colors.neutral;
    context.fillRect(0, 0, view.width, view.height);
    shade(view, grid, mark.colors.map(rgb), which, work);
  }
  if (!mark.width) return;
  context.beginPath();
  if (grid.values.length === 1) contour(view, grid, grid.values[0], mark.level);
  else {
    grid.values.forEach((layer, k) => {
      for (let node = 0; node < work.length; node++) work[node] = layer[node] - (which[node] === k ? second : best)[node];
      contour(view, grid, work, 0);
    });
  }
  // A contour is many short pieces, each of which would start the dashes anew; so they are thinned instead.
  context.setLineDash(mark.dash.length ? [2, 100] : []);
  context.lineCap = mark.opacity < 1 || mark.dash.length ? "butt" : "round";
  context.stroke();
}

/** @param {View} view @param {Mark} mark */
export function Relief(view, mark) {
  const { context, theme } = view;
  const grid = place(view, [mark.grid], mark.spans);
  const heights = grid.values[0];
  const opacity = Float32Array.from(heights, (height) => 0.55 * (1 - height));
  shade(view, grid, [rgb(theme.colors[mark.color] ?? mark.color)], new Uint8Array(heights.length), opacity);
  context.beginPath();
  for (const level of mark.levels) contour(view, grid, heights, level);
  context.strokeStyle = theme.colors[mark.line_color] ?? mark.line_color;
  context.lineWidth = 0.6;
  context.lineCap = "butt";
  context.stroke();
}
