// A board: headline numbers, a grid of panels and a scrubber, put together from the parts that a page sends.

import { plotly } from "./axes.js";
import { element, readTheme, setText } from "./dom.js";
import { Panel } from "./panel.js";
import { Scrubber } from "./scrubber.js";
import { atFrame, decode } from "./values.js";

/** @typedef {import("./types").Part} Part */
/** @typedef {import("./types").Component} Component */

const sheet = element("link", "", document.head);
export const styled = new Promise((resolve, reject) => {
  sheet.onload = resolve;
  sheet.onerror = () => reject(new Error("board.css did not load"));
});
Object.assign(sheet, { rel: "stylesheet", href: import.meta.resolve("./board.css") });

const RUNS_IN_A_SESSION = 1e9; // at most

class Board {
  /** @param {string} name */
  constructor(name) {
    this.root = element("div", "lab-board");
    this.root.dataset.board = name;
    this.top = element("div", "lab-top", this.root);
    this.stats = element("dl", "lab-stats", this.top);
    this.reading = element("div", "lab-reading", this.top);
    this.reading.dataset.testid = "reading";
    const words = element("p", "", this.reading);
    this.verdict = element("strong", "", words);
    this.sentence = element("span", "", words);
    this.advice = element("button", "lab-advice", this.reading);
    this.advice.hidden = true;
    this.top.hidden = true;
    this.grid = element("div", "lab-grid", this.root);
    /** @type {Component | null} */
    this.host = null;
    /** @type {import("./types").Emit} */
    this.emit = (event) => {
      this.host?.setTriggerValue("event", event);
      dispatchEvent(new CustomEvent("lab-sent", { detail: () => this.emit(event) })); // for connection.js
    };
    this.scrubber = new Scrubber(this.root, () => this.requestFrame(), this.emit);
    /** @type {Map<string, Panel>} */
    this.panels = new Map();
    /** @type {Pick<Part, "stamp" | "stats" | "reading">} */
    this.headline = { stamp: 0, stats: null, reading: null };
    /** Parts of one run are shown in order, though Streamlit may deliver them in any. @type {Part[]} */
    this.queue = [];
    /** In order of arrival. A page gets a new one after a restart, and its runs are counted anew. @type {string[]} */
    this.sessions = [];
    this.stamp = this.nextIndex = this.pending = 0;
    this.theme = "";
    this.observer = new ResizeObserver(() => this.fit());
  }

  /** Streamlit repeats a part when the theme changes. @param {Component} component @param {Omit<Part, "stamp">} sent */
  take(component, sent) {
    if (!this.sessions.includes(sent.session)) this.sessions.push(sent.session);
    const part = { ...sent, stamp: this.sessions.indexOf(sent.session) * RUNS_IN_A_SESSION + sent.run };
    if (part.index === 0) {
      this.host = component;
      if (this.root.parentElement !== component.parentElement) {
        component.parentElement.append(this.root);
        this.observer.observe(this.root.closest("[data-testid=stMainBlockContainer]") ?? this.root);
      }
      if (part.stamp > this.stamp) {
        this.arrange(part.board);
        [this.stamp, this.nextIndex] = [part.stamp, 0];
      }
    }
    const theme = readTheme(this.root.isConnected ? this.root : component.parentElement);
    if (JSON.stringify(theme) !== this.theme) {
      this.theme = JSON.stringify(theme);
      for (const panel of this.panels.values()) panel.attempt(() => panel.spec && panel.update(panel.spec, theme, panel.frame));
    }
    this.queue.push(part);
    for (let next; (next = this.queue.find(({ stamp, index }) => stamp === this.stamp && index === this.nextIndex)); ) {
      this.nextIndex++;
      this.show(next, theme);
    }
    this.queue = this.queue.filter(({ stamp, index }) => stamp > this.stamp || (stamp === this.stamp && index > this.nextIndex));
  }

  /** @param {Part["board"]} layout */
  arrange({ rows, columns, height }) {
    const names = new Set(rows.join(" ").split(/\s+/).filter((name) => name !== "."));
    const widths = columns ? columns.split(" ") : rows[0].split(/\s+/).map(() => "1fr");
    this.grid.style.setProperty("--areas", rows.map((row) => `"${row}"`).join(" "));
    this.grid.style.setProperty("--columns", widths.map((width) => `minmax(0, ${width})`).join(" "));
    this.grid.style.setProperty("--height", height ? `${height}px` : "0");
    this.root.classList.toggle("lab-fills", !height);
    for (const [name, panel] of this.panels) if (!names.has(name) && this.panels.delete(name)) panel.remove();
    for (const name of names) {
      if (this.panels.has(name)) continue;
      const panel = new Panel(name, this.emit);
      this.panels.set(name, panel);
      this.grid.append(panel.root);
    }
    if (!this.stamp) this.fit();
  }

  /** Tell the style sheet how far down the page the board starts. */
  fit() {
    const scrolled = this.root.closest("[data-testid=stMain]")?.scrollTop ?? 0;
    this.root.style.setProperty("--top", `${Math.round(this.root.getBoundingClientRect().top + scrolled)}px`);
  }

  /** @param {Part} part @param {import("./types").Theme} theme */
  show(part, theme) {
    const { scrubber } = this;
    // After a release, the frames in hand already show the model that a first, still part would.
    if (part.scrub && !part.scrub.labels.length && part.scrub.family === scrubber.scrub?.family && scrubber.last >= 0) {
      for (const panel of this.panels.values()) if (panel.family === part.scrub.family) panel.stamp = part.stamp;
      return;
    }
    if (part.scrub) scrubber.update(part.scrub);
    // A run's first headline replaces the last run's whole. A later part adds to it.
    const earlier = this.headline.stamp === part.stamp ? this.headline : { stats: null, reading: null };
    if (part.stats || part.reading) this.headline = { stamp: part.stamp, stats: part.stats ?? earlier.stats, reading: part.reading ?? earlier.reading };
    this.writeHeadline();
    for (const [name, spec] of Object.entries(part.panels)) {
      const panel = this.panels.get(name);
      if (!panel) continue;
      Object.assign(panel, { stamp: part.stamp, family: scrubber.scrub?.family, sentAt: scrubber.scrub?.index ?? 0 });
      panel.attempt(() => panel.update(spec, theme, scrubber.index));
    }
    this.dim();
    setTimeout(() => plotly().catch(() => {})); // a head start; the panels that need it report a failure
  }

  requestFrame() {
    this.pending ||= requestAnimationFrame(() => {
      this.pending = 0;
      const { scrubber } = this;
      this.writeHeadline();
      for (const panel of this.panels.values()) if (panel.family === scrubber.scrub?.family) panel.attempt(() => panel.showFrame(scrubber.index));
      this.dim();
    });
  }

  /** Nothing out of date may look current. */
  dim() {
    for (const panel of this.panels.values()) {
      panel.setStale(panel.stamp < this.stamp, Boolean(panel.spec?.lags && panel.sentAt !== this.scrubber.index));
    }
  }

  writeHeadline() {
    const stats = atFrame(this.headline.stats, this.scrubber.index) ?? [];
    const reading = atFrame(this.headline.reading, this.scrubber.index);
    this.top.hidden = !stats.length && !reading;
    while (this.stats.children.length > stats.length) this.stats.lastChild?.remove();
    stats.forEach(({ label, value, help }, index) => {
      const item = this.stats.children[index] ?? element("div", "", this.stats);
      setText(item.children[0] ?? element("dt", "", item), label);
      setText(item.children[1] ?? element("dd", "", item), value);
      if (item.getAttribute("data-title") !== label) item.setAttribute("data-title", label);
      if (item.getAttribute("title") !== help) item.setAttribute("title", help);
    });
    this.reading.hidden = !reading;
    this.reading.classList.toggle("lab-stale", reading?.tone === "pending");
    if (reading?.tone === "pending") this.advice.onclick = null;
    else if (reading) this.writeReading(reading);
  }

  /** @param {import("./types").Reading} reading */
  writeReading(reading) {
    if (this.reading.dataset.tone !== reading.tone) this.reading.dataset.tone = reading.tone;
    setText(this.verdict, reading.verdict && `${reading.verdict}. `);
    setText(this.sentence, reading.text);
    this.advice.hidden = !reading.advice;
    setText(this.advice, reading.advice?.label ?? "");
    this.advice.onclick = () => {
      this.scrubber.letGo();
      this.emit({ set: reading.advice?.values });
    };
  }

  remove() {
    this.scrubber.halt();
    this.observer.disconnect();
    this.panels.forEach((panel) => panel.remove());
  }
}

/** @type {Map<string, Board>} */
const boards = new Map();
addEventListener("keydown", (event) => boards.forEach((board) => board.scrubber.press(event)), true);

/** @param {Component} component */
export function receive(component) {
  /** @type {Omit<Part, "stamp">} */
  const part = decode(JSON.parse(component.data.part));
  const board = boards.get(part.board.name) ?? new Board(part.board.name);
  boards.set(part.board.name, board);
  board.take(component, part);
}

/** Streamlit may be moving a board, not removing it; one that is still off the page a moment later is gone. */
export function release() {
  setTimeout(() => {
    for (const [name, board] of boards) if (board.host && !board.root.isConnected && boards.delete(name)) board.remove();
  }, 200);
}
