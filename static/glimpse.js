// A returning player sees their own position while Python loads, and what they tap meanwhile is played once it has.
(() => {
  const KEY = "barpoint.glimpse";
  const VERSION = 1;
  const REGIONS = ["top", "far", "near", "status", "dock"];
  const LAYERS = ["frame", "numbers", "cube", "dice", "checkers", "marks"];
  const REST_MS = 700;
  const MOST_TAPS = 8;
  const root = document.documentElement;
  const byId = (id) => document.getElementById(id);
  const stepsOf = (route) => localStorage.getItem(`barpoint.steps.${route.slice("#play=".length)}`);

  let shown;
  let resting;
  const taps = [];

  function save() {
    const isPlaying = location.hash.startsWith("#play=") && root.dataset.state === "ready" && root.dataset.screen === "board";
    if (!isPlaying || root.hasAttribute("data-panel") || byId("felt").hasAttribute("data-busy")) return;
    const board = byId("board");
    // The page's policy forbids a style attribute in markup, so each checker's place becomes a transform.
    const placed = (markup) => markup.replace(/style="transform: (.*?);"/g, (_, place) => `transform="${place.replaceAll("px", "")}"`);
    const glimpse = {
      ...{ version: VERSION, language: root.lang, route: location.hash, xgid: board.dataset.xgid },
      viewBox: board.getAttribute("viewBox"),
      regions: REGIONS.map((id) => byId(id).innerHTML),
      board: placed(LAYERS.map((id) => `<g class="${id === "numbers" ? id : ""}">${byId(id).innerHTML}</g>`).join("")),
      targets: byId("targets").innerHTML,
    };
    try {
      localStorage.setItem(KEY, JSON.stringify({ ...glimpse, steps: stepsOf(location.hash) }));
    } catch {} // It is only a picture of what is stored elsewhere.
  }

  function show() {
    const glimpse = JSON.parse(localStorage.getItem(KEY));
    const resumed = !history.state && `#play=${localStorage.getItem("barpoint.unfinished")?.split(" ")[0]}`;
    if (glimpse?.version !== VERSION || glimpse.language !== root.lang || glimpse.route !== (location.hash || resumed)) return;
    byId("board").setAttribute("viewBox", glimpse.viewBox);
    byId("poster").innerHTML = glimpse.board;
    byId("targets").innerHTML = glimpse.targets;
    REGIONS.forEach((id, index) => (byId(id).innerHTML = glimpse.regions[index]));
    root.toggleAttribute("data-glimpse", true);
    shown = { ...glimpse, isWhole: glimpse.steps === stepsOf(glimpse.route) };
  }

  function note(event) {
    const control = shown && root.dataset.state === "loading" && event.target.closest("[data-point], [data-do]");
    if (!control || taps.length === MOST_TAPS) return;
    const named = ["data-point", "data-do", "data-arg"].filter((name) => control.hasAttribute(name));
    taps.push(named.map((name) => `[${name}="${CSS.escape(control.getAttribute(name))}"]`).join(""));
    control.toggleAttribute("data-waits", true);
  }

  /** The taps count only if the game stands as it was pictured. */
  function replay() {
    root.removeAttribute("data-glimpse");
    for (const control of document.querySelectorAll("[data-waits]")) control.removeAttribute("data-waits");
    if (!shown?.isWhole || location.hash !== shown.route || byId("board").dataset.xgid !== shown.xgid) return;
    for (const tap of taps) document.querySelector(tap)?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  }

  try {
    show();
  } catch {} // Storage is blocked, or holds something else.
  addEventListener("click", note);
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", save);
  new MutationObserver(() => {
    clearTimeout(resting);
    resting = setTimeout(save, REST_MS);
  }).observe(byId("controls"), { childList: true, subtree: true });
  window.barpointGlimpse = { replay };
})();
