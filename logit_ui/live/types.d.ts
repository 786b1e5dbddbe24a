// What Python sends. The fields are those of the dataclasses in logit_ui/charts.

export type Numbers = ArrayLike<number>;
export type Span = [number, number];
export type Mark = Record<string, any>;
export type Emit = (event: object) => void;

export interface Component {
  data: { part: string };
  parentElement: HTMLElement;
  setTriggerValue(name: string, value: unknown): void;
}

export interface Axis {
  title: string;
  span: Span;
  log: boolean;
  ticks: Record<string, string> | null;
  format: string;
  room: number;
}

export interface Picker {
  setting: string;
  value: string;
  options: [string, string][];
  label: string;
  obstacles: Record<string, string>;
}

export interface PanelSpec {
  title: string;
  x: Axis | null;
  y: Axis | null;
  marks: Mark[];
  traces: object[];
  layout: Record<string, any>;
  note: string;
  hint: string;
  message: string;
  summary: string;
  pickers: Picker[];
  equal_scales: boolean;
  zoom_key: string;
  lags: boolean;
  brush: string;
  on_click: true | null;
  on_stroke: true | null;
  handles: number[][];
  on_drag: true | null;
}

export interface Scrub {
  family: string;
  title: string;
  labels: string[];
  index: number;
  setting: string;
  values: string[];
  picker: Picker | null;
  locked: boolean;
  also: Record<string, string>;
}

export interface Reading {
  verdict: string;
  text: string;
  tone: string;
  advice: { label: string; values: Record<string, string> } | null;
}

export interface Part {
  board: { name: string; rows: string[]; columns: string; height: number | null };
  session: string;
  /** Counted within the session. Parts of different runs can reach the board out of order. */
  run: number;
  /** Added by the board: a later run has a larger one. */
  stamp: number;
  index: number;
  panels: Record<string, PanelSpec>;
  scrub: Scrub | null;
  stats: { label: string; value: string; help: string }[] | null;
  reading: Reading | null;
}

export interface Theme {
  colors: Record<string, string>;
  font: string;
  scale: number;
}

/** One axis of a plot area: from the data's units to pixels, and back. */
export interface Scale {
  (value: number): number;
  invert(pixel: number): number;
}

/** A plot area ready to draw on, in CSS pixels from its top left corner. */
export interface View {
  context: CanvasRenderingContext2D;
  width: number;
  height: number;
  x: Scale;
  y: Scale;
  theme: Theme;
}
