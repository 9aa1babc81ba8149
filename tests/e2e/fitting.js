// Lists what is wrong with the layout of the page, or of its open dialog: text that is cut off, spills out of its control,
// lies over other text or breaks in mid-word, and controls that no scrolling brings under the finger.
async () => {
  // The board lays itself out a frame after the window has changed.
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  const SLACK = 2;
  const LABELS = "h1, h2, h3, th, td, button, .button, nav, .play";
  const root = document.querySelector("dialog[open]") ?? document.body;
  const scrolls = (overflow) => overflow === "auto" || overflow === "scroll";
  const faults = new Set();
  const seen = [];

  // Every line of text asks these of all the boxes round it.
  const remembered = (find) => {
    const found = new Map();
    return (box) => (found.has(box) ? found : found.set(box, find(box))).get(box);
  };
  const isForReaders = remembered(
    (box) => box && (getComputedStyle(box).clipPath !== "none" || isForReaders(box.parentElement)),
  );
  const factsOf = remembered((box) => {
    const { overflowX, overflowY } = getComputedStyle(box);
    const bounds = box.matches("button, .button, .card, dialog");
    return { style: { overflowX, overflowY }, edge: box.getBoundingClientRect(), bounds };
  });

  /** The part of a line that shows, or null if it is scrolled out of sight. */
  function shown(line, element, say) {
    let { left, right, top, bottom } = line;
    for (let box = element; box; box = box.parentElement) {
      const { style, edge, bounds } = factsOf(box);
      const wide = left < edge.left - SLACK || right > edge.right + SLACK;
      // A line's box is taller than its letters.
      const lean = line.height / 4;
      const tall = top + lean < edge.top - SLACK || bottom - lean > edge.bottom + SLACK;
      if (wide && box.matches("#page, #panel, dialog .body")) say("makes the page scroll sideways");
      if (wide && !scrolls(style.overflowX) && (bounds || style.overflowX !== "visible")) say("is too wide");
      if (tall && !scrolls(style.overflowY) && (bounds || style.overflowY !== "visible")) say("is too tall");
      if (style.overflowX !== "visible") [left, right] = [Math.max(left, edge.left), Math.min(right, edge.right)];
      if (style.overflowY !== "visible") [top, bottom] = [Math.max(top, edge.top), Math.min(bottom, edge.bottom)];
      if (left >= right || top >= bottom) return null;
      if (box === root) break;
    }
    if (right > innerWidth + SLACK || left < -SLACK || bottom - line.height / 4 > innerHeight) say("is off the screen");
    return { left, right, top, bottom };
  }

  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    const element = node.parentElement;
    const text = node.data.trim().slice(0, 40);
    const isDrawn = element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
    if (!text || !isDrawn || isForReaders(element) || element.closest("svg, select, textarea, #toast")) continue;
    const range = document.createRange();
    for (const word of element.closest(LABELS) ? node.data.matchAll(/\p{L}+|\d[\d.,]*/gu) : []) {
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      const [first, ...rest] = range.getClientRects();
      if (rest.some((part) => part.top > first.top + SLACK)) faults.add(`“${word[0]}” breaks in mid-word`);
    }
    range.selectNodeContents(node);
    const pinned = element.closest(".pinned");
    for (const line of range.getClientRects()) {
      const part = shown(line, element, (fault) => faults.add(`“${text}” ${fault}`));
      if (!part) continue;
      for (const other of seen) {
        const across = Math.min(part.right, other.right) - Math.max(part.left, other.left);
        const down = Math.min(part.bottom, other.bottom) - Math.max(part.top, other.top);
        // What scrolls passes beneath a pinned row.
        if (other.node !== node && other.pinned === pinned && across > SLACK && down > line.height / 2) {
          faults.add(`“${text}” lies over “${other.text}”`);
        }
      }
      seen.push({ ...part, node, text, pinned });
    }
  }

  function isUnderTheFinger(control) {
    const [box] = control.getClientRects();
    const hit = document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
    return control.contains(hit) || Boolean(hit?.closest("#toast")) || hit?.closest("label")?.contains(control);
  }

  function isReachable(control) {
    const scrolled = [];
    for (let box = control.parentElement; box && !isUnderTheFinger(control); box = box.parentElement) {
      const [style, edge, own] = [getComputedStyle(box), box.getBoundingClientRect(), control.getClientRects()[0]];
      scrolled.push([box, box.scrollLeft, box.scrollTop]);
      if (scrolls(style.overflowX)) box.scrollLeft += own.left + own.width / 2 - edge.left - edge.width / 2;
      if (scrolls(style.overflowY)) box.scrollTop += own.top + own.height / 2 - edge.top - edge.height / 2;
    }
    const answer = isUnderTheFinger(control);
    for (const [box, left, top] of scrolled) box.scrollTo(left, top);
    return answer;
  }

  for (const control of root.querySelectorAll("button:enabled, a[href], input, select, textarea, summary")) {
    const isDrawn = control.checkVisibility({ visibilityProperty: true }) && !isForReaders(control);
    if (isDrawn && !control.closest("[data-fresh]:not(dialog), #typed") && !isReachable(control)) {
      faults.add(`“${(control.ariaLabel || control.innerText || control.name).slice(0, 40)}” cannot be reached`);
    }
  }
  return [...faults];
}
