// The Table mark, which is page text and not canvas, so that it can scroll and be read aloud.

import { element, setText } from "./dom.js";

/** Cells are kept from frame to frame. @param {HTMLElement} holder @param {import("./types").Mark | undefined} mark one frame of it */
export function showTable(holder, mark) {
  holder.hidden = !mark;
  if (!mark) return;
  /** @type {string[][]} */
  const rows = [mark.header, ...mark.rows];
  const shape = JSON.stringify([rows.length, mark.header.length, mark.colors, mark.text_columns]);
  if (holder.dataset.shape !== shape) {
    holder.dataset.shape = shape;
    holder.replaceChildren();
    const table = element("table", "", holder);
    rows.forEach((texts, i) => {
      const row = element("tr", "", table);
      texts.forEach((text, j) => element(i || !text ? "td" : "th", j < mark.text_columns ? "lab-words" : "", row));
      if (mark.colors[i - 1]) row.style.setProperty("--swatch", mark.colors[i - 1]);
    });
  }
  const texts = rows.flat();
  holder.querySelectorAll("th, td").forEach((cell, at) => setText(cell, texts[at]));
}
