// Draws the marks of charts/marks.py on a canvas.

import { Field, Relief } from "./field.js";

/** @typedef {import("./types").View} View */
/** @typedef {import("./types").Mark} Mark */
/** @typedef {import("./types").Numbers} Numbers */

/** The corners of a shape of radius 1. @param {number} count @param {number} turn @param {(corner: number) => number} radius */
function corners(count, turn, radius) {
  return Array.from({ length: count }, (_, i) => {
    const angle = 2 * Math.PI * (i / count + turn);
    return [radius(i) * Math.sin(angle), -radius(i) * Math.cos(angle)];
  });
}

/** @type {Record<string, number[][]>} */
const SHAPES = {
  square: corners(4, 1 / 8, () => 1.25),
  diamond: corners(4, 0, () => 1.3),
  triangle: corners(3, 0, () => 1.4),
  down: corners(3, 1 / 2, () => 1.4),
  plus: corners(12, -1 / 24, (i) => (i % 3 === 2 ? 0.55 : 1.35)),
  cross: corners(12, 1 / 12, (i) => (i % 3 === 2 ? 0.55 : 1.35)),
  star: corners(10, 0, (i) => (i % 2 ? 0.65 : 1.5)),
};

/** Add a line to the path, broken where a place is missing. @param {View} view @param {Numbers} x @param {Numbers} y @param {number} count */
function trace(view, x, y, count) {
  let down = false;
  for (let i = 0; i < count; i++) {
    const [left, top] = [view.x(x[i]), view.y(y[i])];
    if (down) view.context.lineTo(left, top);
    else view.context.moveTo(left, top);
    down = !Number.isNaN(left + top);
  }
}

/** @param {View} view @param {Mark} mark */
function Line(view, mark) {
  const { context } = view;
  context.beginPath();
  trace(view, mark.x, mark.y, Math.min(mark.upto ?? Infinity, mark.x.length));
  if (mark.halo) {
    context.save();
    context.strokeStyle = view.theme.colors.paper;
    context.lineWidth += 2;
    context.stroke();
    context.restore();
  }
  context.stroke();
}

/** @param {View} view @param {Mark} mark */
function Points(view, { x, y, shape, size, style, only }) {
  const { context, theme } = view;
  const radius = size * theme.scale * (style === "hollow" ? 0.9 : 1);
  if (style === "solid") context.strokeStyle = theme.colors.paper;
  else context.fillStyle = theme.colors.paper;
  context.lineWidth = theme.scale * (style === "solid" ? 0.8 : style === "hollow" ? 0.45 * size : 1.2);
  for (let i = 0; i < x.length; i++) {
    if (only && !only[i]) continue;
    const [left, top] = [view.x(x[i]), view.y(y[i])];
    context.beginPath();
    if (shape === "circle") context.arc(left, top, radius, 0, 2 * Math.PI);
    else for (const [dx, dy] of SHAPES[shape]) context.lineTo(left + radius * dx, top + radius * dy);
    context.closePath();
    if (style !== "ring") context.fill();
    context.stroke();
  }
}

/** @param {View} view @param {Mark} mark */
function Band(view, { x, low, high }) {
  view.context.beginPath();
  for (let i = 0; i < x.length; i++) view.context.lineTo(view.x(x[i]), view.y(high[i]));
  for (let i = x.length - 1; i >= 0; i--) view.context.lineTo(view.x(x[i]), view.y(low[i]));
  view.context.fill();
}

/** @param {View} view @param {Mark} mark */
function Rule({ context, width, height, x, y }, mark) {
  const upright = mark.x !== null;
  context.beginPath();
  context.moveTo(upright ? x(mark.x) : 0, upright ? 0 : y(mark.y));
  context.lineTo(upright ? x(mark.x) : width, upright ? height : y(mark.y));
  context.stroke();
}

/** @param {View} view @param {Mark} mark */
function Segments({ context, x, y }, mark) {
  context.beginPath();
  for (let i = 0; i < mark.x.length; i++) {
    const [left, top, toLeft, toTop] = [x(mark.x[i]), y(mark.y[i]), x(mark.to_x[i]), y(mark.to_y[i])];
    if (Number.isNaN(left + top + toLeft + toTop)) continue;
    context.moveTo(left, top);
    context.lineTo(toLeft, toTop);
    const angle = Math.atan2(toTop - top, toLeft - left);
    const head = Math.min(4 * context.lineWidth, Math.hypot(toLeft - left, toTop - top) / 2);
    for (const side of mark.arrows ? [-0.45, 0.45] : []) {
      context.moveTo(toLeft, toTop);
      context.lineTo(toLeft - head * Math.cos(angle + side), toTop - head * Math.sin(angle + side));
    }
  }
  context.stroke();
}

/** @param {View} view @param {Mark} mark */
function Boxes({ context, x, y, theme }, mark) {
  for (let i = 0; i < mark.x.length; i++) {
    if (mark.colors) context.fillStyle = theme.colors[mark.colors[i]] ?? mark.colors[i];
    if (mark.strengths) context.globalAlpha = mark.opacity * (mark.strengths[i] || 0);
    const [left, top] = [x(mark.x[i]), y(mark.y[i])];
    context.fillRect(left, top, x(mark.to_x[i]) - left, y(mark.to_y[i]) - top);
  }
}

/** @param {View} view @param {Mark} mark */
function Labels({ context, x, y, theme }, mark) {
  context.font = `${mark.bold ? 600 : 400} ${mark.size * theme.scale}px ${theme.font}`;
  context.textAlign = mark.align;
  context.textBaseline = "middle";
  for (let i = 0; i < mark.x.length; i++) {
    context.fillText(mark.texts[i], x(mark.x[i]) + mark.shift[0] * theme.scale, y(mark.y[i]) + mark.shift[1] * theme.scale);
  }
}

/** @type {Record<string, (view: View, mark: Mark) => void>} */
const PAINTERS = { Line, Points, Band, Rule, Segments, Boxes, Labels, Field, Relief };

/** @param {View} view @param {Mark} mark one frame of it */
export function drawMark(view, mark) {
  if (mark.hidden) return;
  const { context, theme } = view;
  context.save();
  context.fillStyle = context.strokeStyle = theme.colors[mark.color] ?? mark.color;
  context.globalAlpha = mark.opacity;
  context.lineWidth = (mark.width ?? 1) * theme.scale;
  context.lineJoin = "round";
  context.setLineDash(Array.from(mark.dash ?? []));
  PAINTERS[mark.kind](view, mark);
  context.restore();
}

/** The mark in small, for a legend whose area runs from 0 to 1. @param {Mark} mark @returns {Mark} */
export function sample(mark) {
  const shown = { ...mark, hidden: false };
  if (mark.kind === "Points") return { ...shown, x: [0.5], y: [0.5], only: null, size: Math.min(Math.max(mark.size, 4), 4.8) };
  if (["Boxes", "Band", "Relief"].includes(mark.kind)) {
    return { ...shown, kind: "Boxes", x: [0.15], to_x: [0.85], y: [0.15], to_y: [0.85], colors: null, strengths: null };
  }
  return { ...shown, kind: "Line", x: [0, 1], y: [0.5, 0.5], upto: null, halo: false };
}
