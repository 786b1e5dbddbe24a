// Streamlit inlines this file with every part. The rest loads once, from the folder that board.py declares.
// No module may await at its top level: WebKit would hand it to a second importer before it is ready.

/** @param {import("./types").Component} component */
export default async function (component) {
  const { parentElement } = component;
  try {
    /** @type {typeof import("./board.js")} */
    const board = await import(new URL("component/logit_ui.board.live/board.js", document.baseURI).href);
    await board.styled;
    board.receive(component);
    parentElement.querySelector(":scope > .lab-banner")?.remove();
    return board.release;
  } catch (error) {
    const banner = parentElement.querySelector(":scope > .lab-banner") ?? parentElement.appendChild(document.createElement("p"));
    Object.assign(banner, { className: "lab-banner", role: "alert", textContent: "Some charts could not be loaded. Reload the page to try again." });
    reportError(error);
  }
}
