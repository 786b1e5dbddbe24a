// The keyboard's pointer on a panel: a crosshair that reads values, clicks and zooms. In 3D the arrows turn the scene.

import { element } from "./dom.js";

/** @typedef {import("./panel.js").Panel} Panel */
/** @typedef {import("./types").Span} Span */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, number>} */
const ZOOMS = { "+": 0.5, "=": 0.5, "-": 2 };
const STEP = 0.02; // of the plot area; five times as far with Shift

/** @param {import("./types").PanelSpec} spec */
export function keysOf({ x, on_click, on_stroke }) {
  return x ? `Arrows move, ${on_click || on_stroke ? "Enter clicks, " : ""}+ and − zoom` : "Arrows turn";
}

/** @param {Panel} panel @param {(left: number, top: number, hint: string) => void} showTip */
export function listenToKeys(panel, showTip) {
  const { plot, canvas } = panel;
  const crosshair = element("div", "lab-crosshair", plot);
  let shares = [0.5, 0.5];

  const aim = () => {
    const [left, top] = [shares[0] * canvas.offsetWidth, shares[1] * canvas.offsetHeight];
    Object.assign(crosshair.style, { left: `${canvas.offsetLeft + left}px`, top: `${canvas.offsetTop + top}px` });
    crosshair.hidden = !panel.view;
    if (panel.spec) showTip(left, top, keysOf(panel.spec));
  };

  // A click gives the focus too, but must leave the keys to the page and to presenter mode.
  plot.onfocus = () => plot.classList.toggle("lab-aimed", plot.matches(":focus-visible")) && aim();
  plot.onblur = () => plot.classList.remove("lab-aimed");
  plot.onkeydown = (event) => {
    const { view, spec } = panel;
    if (!spec || !plot.classList.contains("lab-aimed") || event.ctrlKey || event.metaKey || event.altKey) return;
    const [arrow, zoom] = [ARROWS[event.key], ZOOMS[event.key]];
    if (arrow && !view) panel.chart.turn(arrow[0], arrow[1]);
    else if (arrow) shares = shares.map((share, i) => Math.max(0, Math.min(1, share + arrow[i] * STEP * (event.shiftKey ? 5 : 1))));
    else if (view && zoom) panel.setZoom(panel.ranges.map((range, i) => zoomed(range, i ? 1 - shares[i] : shares[i], zoom)));
    else if (view && (event.key === "Enter" || event.key === " ")) {
      const place = [view.x.invert(shares[0] * view.width), view.y.invert(shares[1] * view.height)];
      if (spec.on_click && !panel.isStale) panel.emit({ panel: panel.name, click: place });
      else if (spec.on_stroke) panel.emit({ panel: panel.name, stroke: [place] });
    } else return;
    event.preventDefault();
    aim();
  };
}

/** A range scaled around the place at a share of it. @param {Span} range @param {number} share @param {number} factor @returns {Span} */
function zoomed([low, high], share, factor) {
  const fixed = low + share * (high - low);
  return [fixed + factor * (low - fixed), fixed + factor * (high - fixed)];
}
