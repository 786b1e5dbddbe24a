// While the server cannot hear a change, the page is dimmed and takes none. Streamlit inlines this file.
//
// After a restart or a long cut the page gets a new session, which knows no control until the page has run once.
// Streamlit would wait for the user's next change to run it, and that change would be lost.

const LOST = "The connection to the server is lost. Reconnecting…";

/** @type {() => void} */
let requestRun = () => {};
/** Repeats what a board or the navigation last sent, if the server has not begun to answer it. @type {(() => void) | null} */
let unanswered = null;
let isWatching = false;

/** @param {"stMainBlockContainer" | "stSidebarUserContent"} region @param {boolean} blocked */
function block(region, blocked) {
  document.querySelector(`[data-testid=${region}]`)?.toggleAttribute("inert", blocked);
}

/** Resolves once the page is in some state. @param {() => unknown} holds @returns {Promise<void>} */
function until(holds) {
  return new Promise((resolve) => {
    const observer = new MutationObserver(check);
    function check() {
      if (!holds()) return;
      observer.disconnect();
      resolve();
    }
    observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ["data-test-connection-state", "data-test-script-state"] });
    check();
  });
}

/** @param {HTMLElement} app Streamlit's root, whose attributes tell its state */
async function reconnect(app) {
  const isConnected = () => app.dataset.testConnectionState === "CONNECTED";
  const isIdle = () => app.dataset.testScriptState === "notRunning";
  const repeat = unanswered; // a connection can be dead for a while before the browser notices
  const focused = document.activeElement;
  const banner = Object.assign(document.createElement("p"), { className: "lab-banner", role: "alert", textContent: LOST });
  document.body.append(banner);
  block("stMainBlockContainer", true);
  block("stSidebarUserContent", true);

  // The connection may drop again before the run has begun.
  do {
    await until(isConnected);
    requestRun();
    await until(() => !isIdle() || !isConnected());
  } while (!isConnected());
  // The sidebar is drawn before a progress bar is, and is the way out of long work.
  await until(() => isIdle() || (isConnected() && document.querySelector(".st-key-progress [data-stale=false]")));
  block("stSidebarUserContent", false);
  await until(isIdle);
  block("stMainBlockContainer", false);

  if (focused instanceof HTMLElement && document.activeElement === document.body) focused.focus();
  banner.remove();
  repeat?.();
}

/** Unlike an address, this storage belongs to one tab, and is never passed on. Some embedded frames have none. */
function storage() {
  try {
    return sessionStorage;
  } catch {
    return null;
  }
}

/**
 * A new session gets the secret of this tab's earlier one, and with it the tab's data.
 * @typedef {{secret: string, heard: boolean}} Session
 * @param {Session} session @param {(secret: string) => void} tell
 */
function resume({ secret, heard }, tell) {
  const name = "logit-lab workspace";
  const stored = storage()?.getItem(name);
  const isResuming = Boolean(stored && stored !== secret && !heard);
  document.body.classList.toggle("lab-resuming", isResuming);
  if (stored && isResuming) tell(stored);
  else if (secret) storage()?.setItem(name, secret);
  else storage()?.removeItem(name);
}

/** @param {Omit<import("./types").Component, "data"> & {data: Session}} component */
export default function ({ data, setTriggerValue }) {
  resume(data, (secret) => setTriggerValue("secret", secret));
  requestRun = () => setTriggerValue("reconnected", true);
  const app = /** @type {HTMLElement | null} */ (document.querySelector("[data-test-connection-state]"));
  if (!app || isWatching) return;
  isWatching = true;
  addEventListener("lab-sent", (event) => (unanswered = /** @type {CustomEvent} */ (event).detail));
  new MutationObserver(() => (unanswered = null)).observe(app, { attributeFilter: ["data-test-script-state"] });
  let isBusy = false;
  new MutationObserver(async () => {
    if (isBusy || app.dataset.testConnectionState === "CONNECTED") return;
    isBusy = true;
    await reconnect(app);
    isBusy = false;
  }).observe(app, { attributeFilter: ["data-test-connection-state"] });
}
