// Streamlit inlines this file with every part. The rest loads once, from the folder that board.py declares.

/** @type {typeof import("./board.js")} */
const board = await import(new URL("component/logit_ui.board.live/board.js", document.baseURI).href);

/** @param {import("./types").Component} component */
export default function (component) {
  board.receive(component);
  return board.release;
}
