// One rule for the whole app: the second half of a double tap, or of a double Enter, never presses a control that the
// first half brought up.
(() => {
  const MOMENT_MS = 500;
  const CONTROLS = "button, a, label, summary, select, [data-do], [data-point], dialog";
  const SLIP_PX = 20;
  const SNAP_PX = 40;
  const FRESH = "data-fresh";
  // A finger's second tap seldom lands just where its first did, so the spots round it are watched too.
  const HERE = [[0, 0]];
  const AROUND = [0, -SLIP_PX, SLIP_PX].flatMap((x) => [0, -SLIP_PX, SLIP_PX].map((y) => [x, y]));

  let last; // The last tap: where and when it was, and what lay at each of its spots.
  const marked = [];
  let isSwallowing = false;
  let press; // The tap under way: the control under the finger, and the tap before it if this may be its second half.
  let enter; // The last key, if it was Enter: when, and which controls there were then.

  const controlAt = (node) => node?.closest?.(CONTROLS);
  const controlsAt = (tap) => tap.spots.map(([x, y]) => controlAt(document.elementFromPoint(tap.x + x, tap.y + y)));
  const isNear = (event, tap, pixels) => Math.hypot(event.clientX - tap.x, event.clientY - tap.y) <= pixels;
  const identity = (control) =>
    ["data-do", "data-arg", "data-go", "data-point", "href"].map((name) => control?.getAttribute(name)).join() +
    control?.tagName +
    control?.querySelector(":scope > input")?.value;

  /** The controls that have come to lie where the last tap was, but for the one that it pressed. */
  const newcomers = () =>
    controlsAt(last).filter((control, spot) => control && ![last.found[0], last.found[spot]].includes(identity(control)));

  function unmark() {
    for (const control of marked.splice(0)) control.removeAttribute(FRESH);
  }

  // The mark takes the pointer off them, so that they neither light up nor look ready to tools that drive the page.
  function mark(tap) {
    if (tap !== last) return;
    if (performance.now() - tap.time > MOMENT_MS) return unmark();
    for (const control of newcomers()) {
      control.toggleAttribute(FRESH, true);
      marked.push(control);
    }
    setTimeout(mark, 50, tap);
  }

  // A message that is posted in a frame arrives once the frame is painted.
  const painted = new MessageChannel();
  painted.port1.onmessage = () => last && mark(last);

  function swallow(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  const listen = (kind, handler) => addEventListener(kind, handler, { capture: true });

  listen("pointerdown", (event) => {
    unmark();
    const tap = { x: event.clientX, y: event.clientY, spots: event.pointerType === "touch" ? AROUND : HERE };
    const found = controlsAt(tap);
    const [pressed, isSoon] = [found[0], last && event.timeStamp - last.time < MOMENT_MS];
    isSwallowing = Boolean(isSoon) && newcomers().includes(pressed);
    if (isSwallowing) return swallow(event);
    press = { pressed, first: isSoon && isNear(event, last, SNAP_PX) && last };
    last = undefined;
    tap.found = found.map(identity);
    const isOnSomething = pressed || event.target.closest("#board");
    const lift = (up) => {
      if (!isOnSomething || !isNear(up, tap, SLIP_PX)) return;
      last = { ...tap, time: up.timeStamp };
      requestAnimationFrame(() => painted.port2.postMessage(null));
    };
    addEventListener("pointerup", lift, { capture: true, once: true });
  });
  listen("pointerup", (event) => isSwallowing && swallow(event));
  listen("touchend", (event) => isSwallowing && event.cancelable && swallow(event));
  listen("click", (event) => {
    if (!event.detail) return; // A key or a screen reader made it.
    // A phone snaps a tap that misses to the nearest control, which the tests above cannot see.
    const control = controlAt(event.target);
    const isSnapped = press?.first && control !== press.pressed && identity(control) !== press.first.found[0];
    if (isSwallowing || isSnapped) swallow(event);
    press = undefined; // A label passes a second click on to its field.
  });
  listen("keydown", (event) => {
    const [before, control] = [enter, event.target.closest?.("button, a")];
    if (event.key !== "Enter") return (enter = undefined);
    const isSecond = before && (event.repeat || event.timeStamp - before.time < MOMENT_MS);
    if (isSecond && control && !before.controls.has(identity(control))) return swallow(event);
    enter = { time: event.timeStamp, controls: new Set([...document.querySelectorAll("button, a")].map(identity)) };
  });
})();
