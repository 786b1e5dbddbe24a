// Small pieces of page. Text always goes in as text, never as markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} className @param {Element | null} [parent]
 */
export function element(tag, className, parent) {
  const made = document.createElement(tag);
  made.className = className;
  parent?.append(made);
  return made;
}

/** @param {Element} node @param {string} text */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @param {Element} parent @param {string} label @param {string} path an SVG path in a 24 × 24 box */
export function iconButton(parent, label, path) {
  const button = element("button", "lab-button", parent);
  button.type = "button";
  setIcon(button, label, path);
  return button;
}

/** @param {HTMLElement} button @param {string} label @param {string} path */
export function setIcon(button, label, path) {
  button.title = button.ariaLabel = label;
  button.innerHTML = `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${path}"/></svg>`;
}

/**
 * Fill `holder` with menus. A menu that stays keeps its element, and so its focus.
 * @param {HTMLElement} holder @param {import("./types").Picker[]} pickers @param {import("./types").Emit} emit
 */
export function showPickers(holder, pickers, emit) {
  const signature = JSON.stringify(pickers);
  if (holder.dataset.shown === signature) return;
  holder.dataset.shown = signature;
  while (holder.children.length > pickers.length) holder.lastChild?.remove();
  pickers.forEach((picker, index) => {
    const menu = /** @type {HTMLSelectElement} */ (holder.children[index] ?? element("select", "lab-picker", holder));
    menu.title = menu.ariaLabel = picker.label;
    menu.replaceChildren(
      ...picker.options.map(([value, label]) => {
        const option = new Option(label, value);
        option.disabled = Object.hasOwn(picker.obstacles, value);
        if (option.disabled) option.title = picker.obstacles[value];
        return option;
      }),
    );
    menu.value = picker.value;
    menu.onchange = () => emit({ set: { [picker.setting]: menu.value } });
  });
}

/** Colors and type as the page has them now. @param {HTMLElement} root @returns {import("./types").Theme} */
export function readTheme(root) {
  const style = getComputedStyle(root);
  const ink = style.getPropertyValue("--st-text-color");
  const paper = style.getPropertyValue("--st-background-color");
  const mix = (/** @type {number} */ share) =>
    `rgb(${rgb(ink).map((value, i) => Math.round(share * value + (1 - share) * rgb(paper)[i]))})`;
  const colors = { ink, paper, muted: mix(0.68), faint: mix(0.3), neutral: mix(0.045) };
  return { colors, font: style.fontFamily, scale: Number(style.getPropertyValue("--lab-scale")) || 1 };
}

/** @param {string} hex such as "#2f7ed8" */
export function rgb(hex) {
  return [1, 3, 5].map((at) => parseInt(hex.trim().slice(at, at + 2), 16));
}
