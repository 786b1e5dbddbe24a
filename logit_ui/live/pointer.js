// What a mouse or a finger does on a panel: hover for values, click, and drag to paint or to move a line.

import { element } from "./dom.js";
import { grab } from "./handles.js";
import { listenToKeys } from "./keyboard.js";
import { drawMark } from "./marks.js";

/** @typedef {import("./panel.js").Panel} Panel */
/** @typedef {import("./types").View} View */

const CLICK_PIXELS = 5;
const HOVER_PIXELS = 14;

/** The values of the mark nearest to a place, as lines of text. @param {View} view @param {import("./types").Mark[]} marks @param {number} left @param {number} top */
function tipAt(view, marks, left, top) {
  let nearest = HOVER_PIXELS;
  /** @type {string[]} */
  let lines = [];
  for (const mark of marks) {
    const tips = Object.entries(mark.tips ?? {});
    if (!tips.length || mark.hidden) continue;
    for (let i = 0; i < mark.x.length; i++) {
      const [dx, dy] = [view.x(mark.x[i]) - left, view.y(mark.y[i]) - top];
      const inside = mark.to_x && dx * (view.x(mark.to_x[i]) - left) <= 0 && dy * (view.y(mark.to_y[i]) - top) <= 0;
      const distance = mark.to_x ? (inside ? HOVER_PIXELS - 1 : Infinity) : Math.hypot(dx, dy);
      if (!(distance < nearest) || (mark.only && !mark.only[i])) continue;
      nearest = distance;
      lines = tips.map(([name, values]) => `${name}: ${shown(typeof values === "object" ? values?.[i] : values)}`);
    }
  }
  return lines;
}

/** @param {number | string | null} value */
function shown(value) {
  if (typeof value === "string") return value;
  if (value === null || Number.isNaN(value)) return "undefined";
  return String(Number.isInteger(value) && Math.abs(value) < 1e9 ? value : Number(value.toPrecision(4)));
}

/** @param {Panel} panel */
export function listen(panel) {
  const { plot, canvas } = panel;
  const tip = element("div", "lab-tip", plot);
  tip.hidden = true;

  /** @param {PointerEvent} event */
  const pixel = (event) => {
    const box = canvas.getBoundingClientRect();
    const [left, top] = [event.clientX - box.left, event.clientY - box.top];
    return { left, top, inside: left >= 0 && top >= 0 && left <= box.width && top <= box.height };
  };

  /** @param {number} left @param {number} top @param {string} hint */
  const showTip = (left, top, hint) => {
    const values = panel.view ? tipAt(panel.view, panel.shownMarks, left, top) : [];
    tip.textContent = [...values, hint].filter(Boolean).join("\n");
    tip.hidden = !tip.textContent;
    const [x, y] = [canvas.offsetLeft + left, canvas.offsetTop + top];
    tip.style.left = `${Math.max(0, x + 14 + tip.offsetWidth > plot.clientWidth ? x - 14 - tip.offsetWidth : x + 14)}px`;
    tip.style.top = `${Math.min(y + 12, plot.clientHeight - tip.offsetHeight)}px`;
  };
  listenToKeys(panel, showTip);

  // A finger cannot hover, so the values that it taps stay until the focus moves on.
  plot.onpointerleave = (event) => (tip.hidden ||= event.pointerType !== "touch");
  plot.onpointercancel = () => (tip.hidden = true);
  plot.addEventListener("blur", () => (tip.hidden = true));
  plot.onpointermove = (event) => {
    const { left, top, inside } = pixel(event);
    if (panel.view && panel.spec && inside && !event.buttons) showTip(left, top, panel.spec.hint);
    else tip.hidden = true;
  };

  plot.addEventListener("pointerdown", (down) => {
    const { view, spec } = panel;
    const start = pixel(down);
    if (!view || !spec || !start.inside || down.button || down.target instanceof HTMLButtonElement) return;
    const placeOf = (/** @type {{left: number, top: number}} */ at) => [view.x.invert(at.left), view.y.invert(at.top)];
    const stroke = [placeOf(start)];
    const dragTo = spec.on_drag && grab(panel, view, spec.handles, start);
    let last = start;
    let dragged = false;
    const over = new AbortController();
    const options = { signal: over.signal, capture: true };
    // Plotly covers the page during a drag, so the rest of the gesture is heard on the window.
    addEventListener("pointermove", (event) => {
      const now = pixel(event);
      const moved = Math.hypot(now.left - last.left, now.top - last.top) >= CLICK_PIXELS;
      dragged ||= moved;
      if (dragTo && dragged) dragTo(now, false);
      if (!moved) return;
      if (!spec.on_stroke || !now.inside) return;
      const [[x, y], [toX, toY]] = [placeOf(last), placeOf(now)];
      const trail = { kind: "Line", x: [x, toX], y: [y, toY], color: spec.brush || "ink", width: 6, opacity: 0.5 };
      drawMark(view, trail);
      stroke.push([toX, toY]);
      last = now;
    }, options);
    addEventListener("pointercancel", () => over.abort(), options);
    addEventListener("pointerup", (event) => {
      over.abort();
      if (dragTo && dragged) dragTo(pixel(event), true);
      else if (spec.on_stroke && (dragged || !spec.on_click)) panel.emit({ panel: panel.name, stroke });
      else if (spec.on_click && !dragged && !panel.isStale) panel.emit({ panel: panel.name, click: stroke[0] });
      else if (event.pointerType === "touch") showTip(start.left, start.top, "");
    }, options);
  }, true);
}
