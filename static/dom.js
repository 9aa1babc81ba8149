// The DOM work that would cost Python a call for every node.

const FRAME_MS = 17;
const KEPT_ANNOUNCEMENTS = 6;
const SLIDE_EASING = "cubic-bezier(.3,0,.2,1)";

const identity = (node) => `${node.dataset?.do}:${node.dataset?.arg}:${node.getAttribute("href")}`;
const isShown = (node) => node?.getClientRects().length > 0;

const morphing = {
  morphStyle: "innerHTML",
  callbacks: {
    // Skipping what has not changed also keeps text that is being typed.
    beforeNodeMorphed: (old, fresh) => !old.isEqualNode(fresh),
    beforeAttributeUpdated: (name, node) => !(name === "open" && node.tagName === "DETAILS"),
  },
};

const parser = document.createElement("template");
const holdsOnlyButtons = (parent) => [...parent.childNodes].every((node) => node.tagName === "BUTTON");

/** A row of buttons changes at every turn and holds no state, so it is spared the cost of morphing. */
function swapButtons(region, markup) {
  if (!holdsOnlyButtons(region) || !(markup === "" || markup.startsWith("<button"))) return false;
  parser.innerHTML = markup;
  if (!holdsOnlyButtons(parser.content)) return false;
  const [old, fresh] = [[...region.children], [...parser.content.children]];
  fresh.forEach((node, index) => {
    if (!old[index]) return region.append(node);
    if (identity(node) === identity(old[index])) old[index].disabled = node.disabled;
    if (!node.isEqualNode(old[index])) old[index].replaceWith(node);
  });
  for (const node of old.slice(fresh.length)) node.remove();
  return true;
}

window.barpointMorph = (region, markup) => {
  const focused = region.contains(document.activeElement) && document.activeElement;
  const was = focused && identity(focused);
  if (!swapButtons(region, markup)) Idiomorph.morph(region, markup, morphing);
  if (!focused || (focused.isConnected && identity(focused) === was && !focused.disabled)) return;
  // A focused button must never turn into another action: pressing Enter twice could give a game away.
  focused.blur();
  const twin = [...region.querySelectorAll("button:enabled, a")].find((node) => identity(node) === was);
  if (twin) twin.focus({ preventScroll: true });
  // Moving the focus lays the page out, which the next frame does anyway.
  else requestAnimationFrame(() => document.activeElement === document.body && focusNear(region));
};

// Only a player who goes from point to point by keys is taken back to one. For any other, Enter would move a checker.
const targets = document.getElementById("targets");
let usesPoints = false;
targets.addEventListener("keydown", ({ key }) => (usesPoints ||= /^(Arrow|Enter| )/.test(key)));
addEventListener("pointerdown", () => (usesPoints = false));

window.barpointFocusBoard = () =>
  (usesPoints ? targets.querySelector('[tabindex="0"]') : document.getElementById("board")).focus({ preventScroll: true });

function focusNear(region) {
  const dialog = region.closest("dialog");
  if (dialog) dialog.querySelector("button")?.focus();
  else if (isShown(targets)) window.barpointFocusBoard();
  else window.barpointFocusHeading();
}

window.barpointFocusHeading = () => {
  const heading = [...document.querySelectorAll("h1")].find(isShown);
  heading?.setAttribute("tabindex", "-1");
  heading?.focus({ preventScroll: true });
};

window.barpointTintBrowser = () =>
  requestAnimationFrame(() => {
    document.querySelector("meta[name=theme-color]").content = getComputedStyle(document.documentElement).backgroundColor;
  });

window.barpointAfterPaint = (callback) => {
  requestAnimationFrame(() => setTimeout(callback, 2 * FRAME_MS, null));
};

// Laying these lines out can wait until what they describe has been painted.
window.barpointSay = (text) => {
  setTimeout(() => {
    const log = document.getElementById("speech");
    log.append(Object.assign(document.createElement("p"), { textContent: text }));
    if (log.childElementCount > KEPT_ANNOUNCEMENTS) log.firstElementChild.remove();
  }, 3 * FRAME_MS);
};

window.barpointLoadScript = (src) =>
  new Promise((onload, fail) => {
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror: () => fail(new Error(src)) }));
  });

// Last drawn is on top.
window.barpointRaise = (node) => {
  if (node.nextSibling) node.parentNode.append(node);
};

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Only a checker that has been hit has a `delay`. */
window.barpointSlide = (node, isOff, fromX, fromY, x, y, duration, delay) => {
  const [from, to] = [`translate(${fromX}px, ${fromY}px)`, `translate(${x}px, ${y}px)`];
  window.barpointRaise(node);
  node.classList.toggle("off", isOff);
  node.style.transform = to;
  if (!duration || reducedMotion.matches) return;
  node.animate({ transform: [from, to] }, { duration, delay, fill: "backwards", easing: SLIDE_EASING });
  if (delay) strike(node, from, delay);
};

// A hit has weight: a ring spreads from where the blot stood, and the blot is lifted on its way to the bar.
function strike(node, place, delay) {
  const spreading = { transform: [`${place} scale(1)`, `${place} scale(2.1)`], opacity: [0.9, 0] };
  document.getElementById("strike").animate(spreading, { duration: 1.6 * delay, delay, easing: "ease-out" });
  for (const part of node.children) part.animate({ scale: [1, 1.3, 1] }, { duration: delay, delay });
}

// The board has acted on the touch already. The mouse events that would follow it only hold up the next frame.
document.getElementById("board").addEventListener("touchend", (event) => {
  if (event.cancelable && document.documentElement.dataset.state === "ready") event.preventDefault();
});

// Roll and Done act as the finger lifts, without the mouse events that a browser makes of a tap a moment later.
const dock = document.getElementById("dock");
const TURN_BUTTONS = ".spot-roll:enabled, .spot-done:enabled";
let touched;
dock.addEventListener("pointerdown", ({ target }) => {
  touched = target.matches(TURN_BUTTONS) ? { button: target, box: target.getBoundingClientRect() } : {};
});
dock.addEventListener("touchend", (event) => {
  const { button, box } = touched ?? {};
  const { clientX: x, clientY: y } = event.changedTouches[0];
  touched = undefined;
  if (button !== event.target || !event.cancelable) return;
  event.preventDefault();
  if (x >= box.left && x <= box.right && y >= box.top && y <= box.bottom) button.click();
});

// A clicked button is about to be replaced, and giving it the focus only to take it away would hold up the next frame.
dock.addEventListener("mousedown", (event) => event.target.matches(TURN_BUTTONS) && event.preventDefault());

window.barpointFinish = (layer) => {
  for (const animation of layer.getAnimations({ subtree: true })) animation.finish();
};

// Scrolls a move list to its current move, or else to its end. Waiting for the frame avoids a forced layout.
window.barpointReveal = (panel) =>
  requestAnimationFrame(() => {
    const list = panel.querySelector(".moves ol");
    if (!isShown(list)) return;
    const current = list.querySelector("[aria-current]");
    const fallback = panel.querySelector(".scrubber") ? 0 : list.scrollHeight;
    list.scrollTop = current ? current.offsetTop - (list.clientHeight - current.offsetHeight) / 2 : fallback;
  });
