// The row of pages, and the buttons beside the page's question. Streamlit inlines this file.

/** In a narrow window the row scrolls, and the pages on both sides must show. @param {Element} nav */
function centerCurrent(nav) {
  const [row, link] = [nav, nav.querySelector("[aria-current]") ?? nav].map((node) => node.getBoundingClientRect());
  nav.scrollLeft += (link.left + link.right - row.left - row.right) / 2;
}

/**
 * @typedef {{pages: [string, string][], current: string, tools: [string, string][]}} Navigation
 * @param {Omit<import("./types").Component, "data"> & {data: Navigation}} component
 */
export default function ({ data, parentElement, setTriggerValue }) {
  if (!parentElement.querySelector("nav")) {
    parentElement.insertAdjacentHTML("beforeend", '<nav class="lab-nav" aria-label="Pages"></nav><div class="lab-actions"></div>');
    // The styles may arrive after the links, and narrow the row.
    new ResizeObserver(([{ target }]) => centerCurrent(target)).observe(parentElement.querySelectorAll("nav")[0]);
  }
  const [nav, actions] = parentElement.querySelectorAll(".lab-nav, .lab-actions");

  /** @param {"page" | "tool"} kind @param {string} name */
  function send(kind, name) {
    setTriggerValue(kind, name);
    dispatchEvent(new CustomEvent("lab-sent", { detail: () => send(kind, name) })); // for connection.js
  }

  data.pages.forEach(([name, title], index) => {
    const link = /** @type {HTMLAnchorElement} */ (nav.children[index] ?? nav.appendChild(document.createElement("a")));
    const path = name === "playground" ? "./" : name;
    if (link.textContent !== title) Object.assign(link, { textContent: title, href: path });
    const current = name === data.current ? "page" : null;
    if (link.ariaCurrent !== current && (link.ariaCurrent = current)) requestAnimationFrame(() => centerCurrent(nav));
    // A new tab starts a new session, which needs the settings from the address.
    link.onpointerdown = () => (link.href = path + location.search);
    link.onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      send("page", name);
    };
  });

  while (actions.children.length > data.tools.length) actions.lastChild?.remove();
  data.tools.forEach(([name, label], index) => {
    const button = /** @type {HTMLElement} */ (actions.children[index] ?? actions.appendChild(document.createElement("button")));
    if (button.textContent !== label) [button.textContent, button.dataset.tool] = [label, name];
    button.onclick = () => send("tool", name);
  });
}
