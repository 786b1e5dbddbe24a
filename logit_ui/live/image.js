// A panel as a PNG file: heading, legend, canvas, axes and note, each where it is on screen.

import { plotly } from "./axes.js";

const SHARPNESS = 2;
const PADDING = 10;

/** @param {import("./panel.js").Panel} panel */
export async function saveImage(panel) {
  const box = panel.root.getBoundingClientRect();
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [box.width, box.height].map((length) => SHARPNESS * (length + 2 * PADDING));
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.fillStyle = panel.theme?.colors.paper ?? "white";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.scale(SHARPNESS, SHARPNESS);
  context.translate(PADDING - box.left, PADDING - box.top);

  /** @param {CanvasImageSource} image @param {Element} where */
  const copy = (image, where) => {
    const { left, top, width, height } = where.getBoundingClientRect();
    context.drawImage(image, left, top, width, height);
  };
  for (const drawn of [panel.canvas, ...panel.legend.querySelectorAll("canvas")]) copy(drawn, drawn);
  const axes = new Image();
  const [width, height] = panel.measure();
  axes.src = await (await plotly()).toImage(panel.chart.holder, { format: "png", width, height, scale: SHARPNESS });
  await axes.decode();
  copy(axes, panel.plot);

  context.textBaseline = "middle";
  for (const node of [panel.title, panel.note, ...panel.legend.querySelectorAll("span > span")]) {
    const { left, top, height } = node.getBoundingClientRect();
    const style = getComputedStyle(node);
    context.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    context.fillStyle = style.color;
    context.fillText(node.textContent ?? "", left, top + height / 2, box.right - left);
  }

  const link = document.createElement("a");
  link.href = canvas.toDataURL("image/png");
  link.download = `${panel.name}.png`;
  link.click();
}
