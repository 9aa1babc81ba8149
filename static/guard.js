// One rule for the whole app: the second half of a double tap, or of a double Enter, never presses a control that the
// first half brought up.
(() => {
  const MOMENT_MS = 500;
  const CONTROLS = "button, a, label, summary, select, [data-do], [data-point], dialog";
  const SLIP_PX = 20;
  const SNAP_PX = 40;
  const FRESH = "data-fresh";

  let last; // The last tap: where and when it was, and what it pressed.
  let marked;
  let isSwallowing = false;
  let press; // The tap under way: the control under the finger, and the tap before it if this may be its second half.
  let enter; // The last key, if it was Enter: when, and which controls there were then.

  const controlAt = (node) => node?.closest?.(CONTROLS);
  const isNear = (event, tap, pixels) => Math.hypot(event.clientX - tap.x, event.clientY - tap.y) <= pixels;
  const identity = (control) =>
    ["data-do", "data-arg", "data-go", "data-point", "href"].map((name) => control?.getAttribute(name)).join() +
    control?.tagName +
    control?.querySelector(":scope > input")?.value;

  /** The control that now lies where the last tap was, if that tap did not press it. */
  function newcomer() {
    marked?.removeAttribute(FRESH);
    const control = controlAt(document.elementFromPoint(last.x, last.y));
    return control && identity(control) !== last.identity ? control : undefined;
  }

  // The mark takes the pointer off it, so that it neither lights up nor looks ready to tools that drive the page.
  function mark(tap) {
    if (tap !== last) return;
    const isOver = performance.now() - tap.time > MOMENT_MS;
    marked = newcomer();
    if (isOver) return;
    marked?.setAttribute(FRESH, "");
    setTimeout(mark, 50, tap);
  }

  function swallow(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  const listen = (kind, handler) => addEventListener(kind, handler, { capture: true });

  listen("pointerdown", (event) => {
    const fresh = last && event.timeStamp - last.time < MOMENT_MS && newcomer();
    marked?.removeAttribute(FRESH);
    const pressed = controlAt(document.elementFromPoint(event.clientX, event.clientY));
    isSwallowing = Boolean(fresh) && fresh === pressed;
    if (isSwallowing) return swallow(event);
    const isSecond = last && event.timeStamp - last.time < MOMENT_MS && isNear(event, last, SNAP_PX);
    press = { pressed, first: isSecond && last };
    last = undefined;
    const tap = { x: event.clientX, y: event.clientY, identity: identity(pressed) };
    const isOnSomething = pressed || event.target.closest("#board");
    const lift = (up) => {
      if (!isOnSomething || !isNear(up, tap, SLIP_PX)) return;
      last = { ...tap, time: up.timeStamp };
      requestAnimationFrame(() => setTimeout(mark, 0, last ?? tap));
    };
    addEventListener("pointerup", lift, { capture: true, once: true });
  });
  listen("pointerup", (event) => isSwallowing && swallow(event));
  listen("click", (event) => {
    if (!event.detail) return; // A key or a screen reader made it.
    // A phone snaps a tap that misses to the nearest control, which the tests above cannot see.
    const control = controlAt(event.target);
    const isSnapped = press?.first && control !== press.pressed && identity(control) !== press.first.identity;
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
