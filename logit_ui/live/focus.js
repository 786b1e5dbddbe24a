// When a button that was pressed by keyboard goes away, the focus moves to the control that takes its place.
// Streamlit inlines this file after navigation.js.

const REGIONS = "[data-testid=stSidebar], [data-testid=stMain]";
const CONTROLS = "a[href], button, input, select, textarea, summary, [tabindex]";

/** What Tab stops at. @param {string} region @returns {HTMLElement[]} */
function stopsIn(region) {
  const all = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(`[data-testid=${region}] :is(${CONTROLS}):not(:disabled)`));
  return [...all].filter((node) => node.tabIndex >= 0 && node.checkVisibility({ visibilityProperty: true }));
}

/** A change of page rebuilds controls, so they are also known by their text. @param {HTMLElement[]} stops @param {HTMLElement} old */
function findAgain(stops, old) {
  if (old.isConnected) return stops.indexOf(old);
  return old.textContent ? stops.findIndex((node) => node.tagName === old.tagName && node.textContent === old.textContent) : -1;
}

/** Watch a pressed button until it is gone, or the user has moved on. @param {HTMLElement} button @param {string} region */
function follow(button, region) {
  const earlier = stopsIn(region).filter((node) => node.compareDocumentPosition(button) & Node.DOCUMENT_POSITION_FOLLOWING);
  const over = new AbortController();
  const observer = new MutationObserver(() => {
    const lost = !button.isConnected || button.matches(":disabled");
    // During a run, the neighbors may be about to go too.
    if (!lost || !document.querySelector("[data-test-script-state=notRunning]")) return;
    const stops = stopsIn(region);
    const before = earlier.map((old) => findAgain(stops, old)).findLast((index) => index >= 0) ?? -1;
    const heir = stops[before + 1] ?? stops[before];
    if (!heir) return;
    heir.focus();
    follow(heir, region);
  });
  observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ["data-test-script-state", "disabled"] });
  over.signal.onabort = () => observer.disconnect();
  for (const type of ["focusin", "pointerdown", "click"]) addEventListener(type, () => over.abort(), { capture: true, signal: over.signal });
}

// A property and not a listener, so that it is set once however often this file runs.
document.onclick = ({ target, detail }) => {
  const region = target instanceof HTMLButtonElement && target.closest(REGIONS)?.getAttribute("data-testid");
  if (region && !detail && target === document.activeElement) follow(target, region);
};
