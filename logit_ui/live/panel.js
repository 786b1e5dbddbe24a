// One panel: its heading, legend and note, a canvas of marks, and Plotly's axes over it.

import { Chart, homeRanges, layoutOf, margins, scaleOf } from "./axes.js";
import { element, iconButton, setText, showPickers } from "./dom.js";
import { drawHandles } from "./handles.js";
import { keysOf } from "./keyboard.js";
import { drawMark, sample } from "./marks.js";
import { saveImage } from "./image.js";
import { listen } from "./pointer.js";
import { showTable } from "./table.js";
import { atFrame, moves } from "./values.js";

/** @typedef {import("./types").PanelSpec} PanelSpec */
/** @typedef {import("./types").Mark} Mark */
/** @typedef {import("./types").View} View */

const FAILED = "This chart could not be drawn. Reload the page to try again.";
const SAVE_ICON = "M11 4h2v8l3-3 1.4 1.4L12 15.8 6.6 10.4 8 9l3 3zM5 18h14v2H5z";

/** A sharp canvas of a size in CSS pixels, cleared. @param {HTMLCanvasElement} canvas @param {number} width @param {number} height */
function fresh(canvas, width, height) {
  const ratio = Math.min(2, devicePixelRatio);
  const size = [width, height].map((length) => Math.max(1, Math.round(length * ratio)));
  if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.setTransform(size[0] / width, 0, 0, size[1] / height, 0, 0);
  context.clearRect(0, 0, width, height);
  return context;
}

export class Panel {
  /** @param {string} name @param {import("./types").Emit} emit */
  constructor(name, emit) {
    this.name = name;
    this.emit = emit;
    this.root = element("section", "lab-panel lab-waiting");
    this.root.dataset.testid = this.root.style.gridArea = name;
    this.root.dataset.drawn = "0";
    const head = element("div", "lab-head", this.root);
    this.title = element("h2", "lab-title", head);
    this.pickers = element("div", "lab-pickers", head);
    this.legend = element("div", "lab-legend", this.root);
    this.plot = element("div", "lab-plot", this.root);
    this.canvas = element("canvas", "", this.plot);
    this.canvas.role = "img";
    this.canvas.ariaLabel = "Loading";
    this.chart = new Chart(element("div", "lab-chart", this.plot), (ranges) => this.setZoom(ranges), (error) => this.fail(error));
    this.message = element("p", "lab-message", this.plot);
    this.table = element("div", "lab-table", this.plot);
    this.table.tabIndex = 0;
    const tools = element("div", "lab-tools", this.plot);
    this.unzoom = element("button", "lab-button", tools);
    this.unzoom.textContent = "Reset zoom";
    this.unzoom.hidden = true;
    this.unzoom.onclick = () => this.setZoom(null);
    iconButton(tools, "Save as an image", SAVE_ICON).onclick = () => saveImage(this);
    this.note = element("p", "lab-note", this.root);

    /** @type {PanelSpec | null} */
    this.spec = null;
    /** @type {import("./types").Theme | null} */
    this.theme = null;
    /** @type {View | null} */
    this.view = null;
    /** @type {import("./types").Span[] | null} */
    this.zoom = null;
    /** @type {import("./types").Span[]} */
    this.ranges = [];
    /** The handles' places, from the start of a drag until the server has answered its end. @type {{places: number[][], released: boolean} | null} */
    this.drag = null;
    /** @type {Mark[]} */
    this.shownMarks = [];
    /** Still marks that are slow to draw, painted once. @type {Map<number, HTMLCanvasElement>} */
    this.painted = new Map();
    this.frame = this.sentAt = this.stamp = 0;
    this.size = this.zoomKey = this.legendKey = this.family = "";
    this.isStale = false;
    listen(this);
    this.observer = new ResizeObserver(() => this.size !== this.measure().join() && this.attempt(() => this.redraw()));
    this.observer.observe(this.plot);
  }

  measure() {
    return [this.plot.clientWidth, this.plot.clientHeight];
  }

  /** A panel that fails says so, and the others are still drawn. @param {() => void} draw */
  attempt(draw) {
    try {
      draw();
    } catch (error) {
      this.fail(error);
    }
  }

  /** @param {unknown} error */
  fail(error) {
    this.root.classList.remove("lab-waiting");
    this.root.classList.add("lab-failed");
    this.message.role = "alert";
    setText(this.message, FAILED);
    reportError(error);
  }

  /** @param {PanelSpec} spec @param {import("./types").Theme} theme @param {number} frame */
  update(spec, theme, frame) {
    const zoomKey = JSON.stringify([spec.zoom_key, spec.x?.title, spec.y?.title]);
    if (zoomKey !== this.zoomKey) this.zoom = null;
    Object.assign(this, { spec, theme, frame, zoomKey });
    if (this.drag?.released) this.drag = null;
    this.root.classList.remove("lab-waiting", "lab-failed");
    this.message.role = null;
    this.root.classList.toggle("lab-drags", Boolean(spec.on_drag));
    this.root.classList.toggle("lab-tabular", spec.marks[0]?.kind === "Table");
    this.root.classList.toggle("lab-paints", Boolean(spec.on_stroke || spec.on_drag));
    this.root.classList.toggle("lab-clicks", Boolean(spec.on_click));
    this.root.classList.toggle("lab-crowded", spec.pickers.length > 2);
    this.root.classList.toggle("lab-empty", Boolean(spec.message));
    setText(this.message, spec.message);
    showPickers(this.pickers, spec.pickers, this.emit);
    this.redraw();
    this.root.dataset.title = this.title.textContent ?? ""; // a lesson covers panels by it
    const takesKeys = this.table.hidden && !spec.message;
    this.plot.role = takesKeys ? "application" : null;
    this.plot.ariaLabel = takesKeys ? `${this.title.textContent}. ${keysOf(spec)}` : null;
    this.plot.tabIndex = takesKeys ? 0 : -1;
  }

  /** @param {import("./types").Span[] | null} ranges */
  setZoom(ranges) {
    this.zoom = ranges;
    this.attempt(() => this.redraw());
  }

  /** @param {boolean} outdated by a newer run @param {boolean} behind the scrubber */
  setStale(outdated, behind) {
    this.isStale = outdated || behind;
    this.root.classList.toggle("lab-stale", this.isStale);
    this.root.classList.toggle("lab-behind", behind);
  }

  /** @param {number} frame */
  showFrame(frame) {
    if (frame === this.frame || !this.spec) return;
    this.frame = frame;
    if (!moves(this.spec)) return;
    this.writeText();
    if (moves(this.spec.traces)) this.redraw();
    else if (moves(this.spec.marks)) this.paint();
  }

  /** Everything, after a change of data, size, zoom or theme. */
  redraw() {
    const { spec, theme } = this;
    if (!spec || !theme) return;
    this.writeText();
    const [outerWidth, outerHeight] = this.measure();
    this.size = [outerWidth, outerHeight].join();
    const { l, r, t, b } = margins(spec, theme);
    const [width, height] = [outerWidth - l - r, outerHeight - t - b];
    this.view = null;
    if (width < 10 || height < 10) return;
    Object.assign(this.canvas.style, { left: `${l}px`, top: `${t}px`, width: `${width}px`, height: `${height}px` });
    const context = fresh(this.canvas, width, height);
    this.unzoom.hidden = !this.zoom;
    if (spec.x && spec.y) {
      const ranges = (this.ranges = this.zoom ?? homeRanges([spec.x, spec.y], spec.equal_scales, [width, height]));
      this.root.dataset.ranges = JSON.stringify(ranges);
      const [x, y] = [scaleOf(ranges[0], spec.x.log, 0, width), scaleOf(ranges[1], spec.y.log, height, 0)];
      this.view = { context, width, height, x, y, theme };
    }
    this.painted.clear();
    this.paint();
    if (!spec.message && this.table.hidden) this.chart.show(atFrame(spec.traces, this.frame), layoutOf(spec, this.ranges, outerWidth, outerHeight, theme));
  }

  /** The canvas alone: all that a frame needs. */
  paint() {
    const { view, spec } = this;
    this.root.dataset.drawn = String(Number(this.root.dataset.drawn) + 1);
    if (!view || !spec) return;
    const { marks } = spec;
    this.shownMarks = atFrame(marks, this.frame);
    view.context.clearRect(0, 0, view.width, view.height);
    for (let first = 0, end = 1; first < marks.length; first = end++) {
      while (!moves(marks[first]) && end < marks.length && !moves(marks[end])) end++;
      const run = this.shownMarks.slice(first, end);
      const isSlow = run.reduce((count, mark) => count + (mark.x?.length ?? (mark.kind === "Rule" ? 0 : Infinity)), 0) > 100;
      if (moves(marks[first]) || !isSlow || !moves(marks)) run.forEach((mark) => drawMark(view, mark));
      else view.context.drawImage(this.layer(view, first, run), 0, 0, view.width, view.height);
    }
    if (spec.on_drag) drawHandles(view, this.drag?.places ?? spec.handles, Boolean(this.drag));
  }

  /** @param {View} view @param {number} key @param {Mark[]} marks */
  layer(view, key, marks) {
    let canvas = this.painted.get(key);
    if (!canvas) {
      this.painted.set(key, (canvas = document.createElement("canvas")));
      const context = fresh(canvas, view.width, view.height);
      marks.forEach((mark) => drawMark({ ...view, context }, mark));
    }
    return canvas;
  }

  writeText() {
    const { spec, theme, frame } = this;
    if (!spec || !theme) return;
    setText(this.title, atFrame(spec.title, frame));
    setText(this.note, atFrame(spec.note, frame));
    showTable(this.table, atFrame(spec.marks.find((mark) => mark.kind === "Table"), frame));
    const entries = spec.marks.filter((mark) => atFrame(mark.label, frame)).map((mark) => sample(atFrame(mark, frame)));
    const axes = spec.x && spec.y ? `${spec.y.title || "values"} against ${spec.x.title || "position"}` : "a 3D view";
    const described = [`${this.title.textContent}: ${axes}`, entries.map((mark) => mark.label).join(", "), this.note.textContent];
    const summary = spec.message || atFrame(spec.summary, frame) || described.filter(Boolean).join(". ");
    if (this.canvas.ariaLabel !== summary) this.canvas.ariaLabel = summary;
    this.canvas.hidden = !this.table.hidden;
    const key = JSON.stringify([theme, entries.map((mark) => [mark.kind, mark.color, mark.shape, mark.style, mark.dash])]);
    if (key !== this.legendKey) {
      this.legendKey = key;
      this.legend.replaceChildren();
      for (const mark of entries) {
        const item = element("span", "", this.legend);
        const [width, height] = [14 * theme.scale, 14 * theme.scale];
        const context = fresh(element("canvas", "", item), width, height);
        drawMark({ context, width, height, x: scaleOf([0, 1], false, 0, width), y: scaleOf([0, 1], false, height, 0), theme }, mark);
        element("span", "", item);
      }
    }
    entries.forEach((mark, i) => setText(this.legend.children[i].children[1], mark.label));
  }

  remove() {
    this.observer.disconnect();
    this.chart.remove();
    this.root.remove();
  }
}
