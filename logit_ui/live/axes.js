// The plot area's scales, and the transparent Plotly chart that draws its axes and handles zoom.

/** @typedef {import("./types").Axis} Axis */
/** @typedef {import("./types").Span} Span */
/** @typedef {import("./types").PanelSpec} PanelSpec */
/** @typedef {import("./types").Theme} Theme */

const CONFIG = { displayModeBar: false, showSendToCloud: false, showTips: false, doubleClick: false, showAxisRangeEntryBoxes: false };
const FAR = 2e4; // pixels; a canvas drops lines whose ends are astronomically far
const TOUCH = matchMedia("(pointer: coarse)");
const TURN = 0.15; // radians
const USUAL_EYE = { x: 1.25, y: 1.25, z: 1.25 }; // Plotly's

/** @type {Promise<any> | undefined} */
let loading;

export function plotly() {
  loading ??= new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = import.meta.resolve("../logit_ui.board.plotly/plotly.min.js");
    script.onload = () => resolve(/** @type {any} */ (window).Plotly);
    script.onerror = () => {
      loading = undefined; // the next change tries again
      script.remove();
      reject(new Error("plotly.min.js did not load"));
    };
    document.head.append(script);
  });
  return loading;
}

/** Fixed, so that the canvas can be painted before Plotly has run. @param {PanelSpec} spec @param {Theme} theme */
export function margins({ x, y }, { scale }) {
  // A finger turns a 3D scene, so it needs room beside it to scroll the page.
  if (!x || !y) return { l: TOUCH.matches ? 32 : 0, r: TOUCH.matches ? 32 : 0, t: 0, b: 0 };
  const room = (/** @type {Axis} */ axis, /** @type {number} */ ticks) =>
    Math.round(scale * (4 + (axis.title ? 16 : 0) + (axis.ticks && !Object.keys(axis.ticks).length ? 0 : ticks) + axis.room));
  return { l: room(y, 28), r: 8, t: 3, b: room(x, 15) };
}

/** The ranges before any zoom, as Plotly counts them: log₁₀ on a log axis. @param {Axis[]} axes @param {boolean} equal @param {number[]} size @returns {Span[]} */
export function homeRanges(axes, equal, size) {
  const ranges = axes.map(({ span, log }) => /** @type {Span} */ (Array.from(span, (end) => (log ? Math.log10(end) : end))));
  if (!equal) return ranges;
  const perPixel = Math.max(...ranges.map(([low, high], i) => (high - low) / size[i]));
  return ranges.map(([low, high], i) => [(low + high - perPixel * size[i]) / 2, (low + high + perPixel * size[i]) / 2]);
}

/** @param {Span} range @param {boolean} log @param {number} from @param {number} to pixels @returns {import("./types").Scale} */
export function scaleOf([low, high], log, from, to) {
  const slope = (to - from) / (high - low);
  const scale = (/** @type {number | null} */ value) =>
    value === null ? NaN : Math.max(-FAR, Math.min(FAR, from + slope * ((log ? Math.log10(value) : value) - low)));
  scale.invert = (/** @type {number} */ pixel) => {
    const value = low + (pixel - from) / slope;
    return log ? 10 ** value : value;
  };
  return scale;
}

/** Plotly renders tags in text. @param {string} text */
const plain = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** @param {Axis} axis @param {Span} range @param {number} length @param {Theme} theme */
function axisLayout(axis, range, length, { colors, scale }) {
  const decades = Math.abs(range[1] - range[0]);
  return {
    title: { text: plain(axis.title), standoff: 3, font: { size: 12 * scale } },
    type: axis.log ? "log" : "linear",
    range: [...range],
    showgrid: false,
    zeroline: false,
    showline: true,
    mirror: true,
    ticklabeloverflow: "allow",
    linecolor: colors.faint,
    tickangle: axis.ticks && axis.room ? "auto" : 0,
    autotickangles: [0, -30, -90], // leaning left, where the other axis leaves room
    nticks: Math.max(3, Math.round(length / (45 * scale))),
    tickformat: axis.format,
    exponentformat: axis.log ? "power" : "SI",
    ...(axis.log && decades > 1.5 && { dtick: Math.ceil((decades * 42 * scale) / (length - 50)) }),
    ...(axis.ticks && { tickvals: Object.keys(axis.ticks).map(Number), ticktext: Object.values(axis.ticks).map(plain) }),
  };
}

/** @param {PanelSpec} spec @param {Span[]} ranges @param {number} width @param {number} height @param {Theme} theme */
export function layoutOf(spec, ranges, width, height, theme) {
  const { x, y } = spec;
  // On a touch screen a drag scrolls the page.
  const zooms = !spec.on_stroke && !TOUCH.matches;
  const sceneAxis = (/** @type {string} */ name) => ({
    gridcolor: theme.colors.faint,
    zeroline: false,
    showbackground: false,
    showspikes: false,
    ...spec.layout.scene[name],
  });
  return {
    width,
    height,
    margin: { ...margins(spec, theme), autoexpand: false },
    paper_bgcolor: "rgba(0,0,0,0)",
    plot_bgcolor: "rgba(0,0,0,0)",
    font: { family: theme.font, size: 11 * theme.scale, color: theme.colors.muted },
    showlegend: false,
    ...(x && y && {
      xaxis: axisLayout(x, ranges[0], width, theme),
      yaxis: axisLayout(y, ranges[1], height, theme),
      dragmode: zooms && "zoom",
    }),
    ...spec.layout,
    ...(spec.layout.scene && {
      scene: { ...spec.layout.scene, xaxis: sceneAxis("xaxis"), yaxis: sceneAxis("yaxis"), zaxis: sceneAxis("zaxis") },
    }),
  };
}

/** One Plotly chart. It redraws only what differs, after the canvases have been painted. */
export class Chart {
  /** @param {HTMLElement} holder @param {(ranges: Span[]) => void} onZoom @param {(error: unknown) => void} onFailure */
  constructor(holder, onZoom, onFailure) {
    this.holder = /** @type {any} */ (holder);
    this.onZoom = onZoom;
    this.onFailure = onFailure;
    /** @type {{traces: object[], layout: any} | null} */
    this.wanted = null;
    this.shown = "";
    this.listening = false;
    this.camera = undefined;
  }

  /** @param {object[]} traces @param {object} layout */
  show(traces, layout) {
    const signature = traces.length ? "" : JSON.stringify(layout);
    if (signature && signature === this.shown) return;
    this.shown = signature;
    const idle = !this.wanted;
    this.wanted = { traces, layout };
    this.holder.ariaBusy = "true";
    if (idle) requestAnimationFrame(() => setTimeout(() => this.draw().catch((error) => this.fail(error))));
  }

  /** @param {unknown} error */
  fail(error) {
    this.wanted = null;
    this.shown = "";
    this.holder.ariaBusy = "false";
    this.onFailure(error);
  }

  async draw() {
    const Plotly = await plotly();
    if (!this.wanted) return;
    const { traces, layout } = this.wanted;
    this.wanted = null;
    if (layout.scene && this.camera) layout.scene.camera = this.camera;
    await Plotly.react(this.holder, traces, layout, CONFIG);
    this.holder.ariaBusy = String(Boolean(this.wanted));
    if (this.listening) return;
    this.listening = true;
    this.holder.on("plotly_relayouting", (/** @type {any} */ change) => {
      this.camera = change["scene.camera"] ?? this.camera;
    });
    this.holder.on("plotly_relayout", (/** @type {any} */ change) => {
      this.camera = change["scene.camera"] ?? this.camera;
      const { xaxis, yaxis } = this.holder.layout;
      if (Object.keys(change).some((key) => key.includes("axis.range"))) this.onZoom([[...xaxis.range], [...yaxis.range]].map(([a, b]) => [a, b]));
    });
  }

  /** Turn a 3D scene by steps. @param {number} right @param {number} down */
  async turn(right, down) {
    if (!this.holder.layout?.scene) return;
    const { x, y, z } = this.holder.layout.scene.camera?.eye ?? USUAL_EYE;
    const [distance, around] = [Math.hypot(x, y, z), Math.atan2(y, x) - right * TURN];
    const above = Math.max(-1.5, Math.min(1.5, Math.asin(z / distance) + down * TURN));
    const reach = distance * Math.cos(above);
    const eye = { x: reach * Math.cos(around), y: reach * Math.sin(around), z: distance * Math.sin(above) };
    (await plotly()).relayout(this.holder, { "scene.camera": { ...this.holder.layout.scene.camera, eye } });
  }

  async remove() {
    this.wanted = null;
    if (this.listening) (await plotly()).purge(this.holder);
  }
}
