// The scrubber: it picks a frame while it is dragged or played, and adopts the value on release.

import { element, iconButton, setIcon, setText, showPickers } from "./dom.js";

/** @typedef {import("./types").Scrub} Scrub */

const ICONS = {
  play: "M8 5v14l11-7z",
  pause: "M6 5h4v14H6zM14 5h4v14h-4z",
  back: "M6 6h2v12H6zM18 6v12l-9-6z",
  forward: "M16 6h2v12h-2zM6 6v12l9-6z",
};
const PLAY_SECONDS = 6;
const SLOWEST_FRAMES_PER_SECOND = 2;
const ANSWER_MS = 3000; // how long the server's older positions are overruled by the user's newest

export class Scrubber {
  /** @param {HTMLElement} parent @param {() => void} onFrame @param {import("./types").Emit} emit */
  constructor(parent, onFrame, emit) {
    this.onFrame = onFrame;
    this.emit = emit;
    this.root = element("div", "lab-scrubber", parent);
    this.root.hidden = true;
    this.back = iconButton(this.root, "Step back", ICONS.back);
    this.play = iconButton(this.root, "Play", ICONS.play);
    this.play.classList.add("lab-play");
    this.forward = iconButton(this.root, "Step forward", ICONS.forward);
    this.pickers = element("div", "lab-pickers", this.root);
    this.range = element("input", "lab-range", this.root);
    this.range.type = "range";
    this.range.ariaLabel = "Scrub";
    this.readout = element("span", "lab-readout", this.root);

    /** @type {Scrub | null} */
    this.scrub = null;
    this.index = this.animation = this.heldUntil = 0;
    this.dragging = false;

    this.range.onpointerdown = () => (this.dragging = true);
    this.range.onpointerup = this.range.onpointercancel = () => (this.dragging = false);
    this.range.oninput = () => {
      this.halt();
      this.move(Number(this.range.value));
    };
    this.range.onchange = () => this.adopt();
    this.back.onclick = () => this.step(-1);
    this.forward.onclick = () => this.step(1);
    this.play.onclick = () => this.toggle();
  }

  get last() {
    return (this.scrub?.labels.length ?? 0) - 1;
  }

  /** @param {Scrub} scrub */
  update(scrub) {
    const sameSweep = scrub.family === this.scrub?.family && this.last >= 0;
    const userIsAhead = this.dragging || this.animation || (performance.now() < this.heldUntil && scrub.index !== this.index);
    this.scrub = scrub;
    this.root.hidden = false;
    showPickers(this.pickers, scrub.picker ? [scrub.picker] : [], this.emit);
    // Not `disabled`, which would drop the keyboard's focus at every change.
    this.root.classList.toggle("lab-stale", this.last < 0);
    this.range.ariaDisabled = String(this.last < 1);
    for (const control of [this.back, this.play, this.forward, this.range]) control.disabled = scrub.locked;
    this.root.title = scrub.locked ? "The task locks this setting." : "";
    if (!sameSweep) this.halt();
    if (this.last < 0 || (sameSweep && userIsAhead)) return;
    this.heldUntil = 0;
    this.range.max = String(this.last);
    this.move(scrub.index);
  }

  /** @param {number} index */
  move(index) {
    if (!this.scrub || this.last < 0) return;
    this.index = Math.max(0, Math.min(this.last, index));
    this.range.value = String(this.index);
    this.range.ariaValueText = this.scrub.labels[this.index];
    setText(this.readout, this.scrub.labels[this.index]);
    this.onFrame();
  }

  adopt() {
    if (!this.scrub?.setting || this.last < 0) return;
    this.heldUntil = performance.now() + ANSWER_MS;
    this.emit({ set: { ...this.scrub.also, [this.scrub.setting]: this.scrub.values[this.index] }, scrubbed: true });
  }

  /** @param {number} by */
  step(by) {
    this.halt();
    this.move(this.index + by);
    this.adopt();
  }

  toggle() {
    if (this.animation) return this.step(0);
    if (this.last < 1) return;
    const from = this.index === this.last ? 0 : this.index;
    const perMs = Math.max(SLOWEST_FRAMES_PER_SECOND, this.last / PLAY_SECONDS) / 1000;
    const began = performance.now();
    const tick = () => {
      this.move(from + Math.floor((performance.now() - began) * perMs));
      if (this.index === this.last) this.step(0);
      else this.animation = requestAnimationFrame(tick);
    };
    setIcon(this.play, "Pause", ICONS.pause);
    tick();
  }

  /** In presenter mode, space plays and the arrows step, unless another control needs the key. @param {KeyboardEvent} event */
  press(event) {
    const button = { " ": this.play, ArrowLeft: this.back, ArrowRight: this.forward }[event.key];
    const target = /** @type {Element} */ (event.target);
    const taken = target === this.range ? event.key !== " " : target.closest("input, textarea, select, [role=dialog], [role=radiogroup], .lab-aimed");
    const presenting = getComputedStyle(this.root).getPropertyValue("--lab-presenting");
    if (!button || taken || !presenting || this.root.hidden || !this.root.isConnected || event.defaultPrevented) return;
    event.preventDefault();
    // Or the release of space would press whichever button was clicked last.
    if (target instanceof HTMLButtonElement) target.blur();
    button.click();
  }

  /** The server's next position counts, even right after the user's own. */
  letGo() {
    this.halt();
    this.heldUntil = 0;
  }

  halt() {
    if (!this.animation) return;
    cancelAnimationFrame(this.animation);
    this.animation = 0;
    setIcon(this.play, "Play", ICONS.play);
  }
}
