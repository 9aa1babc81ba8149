// Runs before the first paint and before Python: the stored look, and a start screen that already works.
(function () {
  "use strict";

  var root = document.documentElement;
  var resumes = false;
  try {
    resumes = Boolean(localStorage.getItem("barpoint.unfinished")) && !history.state;
    var preferences = JSON.parse(localStorage.getItem("barpoint.preferences"));
    root.setAttribute("data-theme", preferences.theme);
    root.setAttribute("data-near", preferences.colour);
    root.setAttribute("data-direction", preferences.direction);
  } catch (error) {
    // Nothing stored yet, or storage is blocked or damaged: Python says so where it matters.
  }

  function isLoading() {
    return root.getAttribute("data-state") === "loading";
  }

  function showScreen() {
    if (!isLoading()) return;
    root.setAttribute("data-screen", location.hash || resumes ? "board" : "home");
    root.setAttribute("data-nav", resumes || /^#(play|new|xgid|friend|turn)=/.test(location.hash) ? "never" : "always");
    // These open with a panel under the board, which would otherwise shrink once Python has loaded.
    root.toggleAttribute("data-panel", /^#(match|replay|learn|editor|drill|practice|analysis|retry)\b/.test(location.hash));
  }

  showScreen();
  addEventListener("hashchange", showScreen);

  // The address keeps the choice until Python reads it.
  addEventListener("click", function (event) {
    var choice = isLoading() && event.target.closest("[data-go]");
    if (choice) location.hash = choice.getAttribute("data-go");
  });
})();
