// The loading bar and what to say when loading fails. Written in old JavaScript, so that an old browser can run it.
(function () {
  "use strict";

  var STALL_MS = 20000;
  var root = document.documentElement;
  var bar = document.getElementById("boot-progress");
  var message = document.getElementById("boot-message");
  var retry = document.getElementById("boot-retry");
  var runtime = JSON.parse(document.currentScript.getAttribute("data-runtime"));
  var language = window.barpointLanguage;
  var stallTimer;

  function isLoading() {
    return root.getAttribute("data-state") === "loading";
  }

  function say(name, detail) {
    function write() {
      var words = language && language.words ? language.words.loading : runtime.words;
      message.textContent = words[name] + (detail ? " (" + detail + ")" : "");
    }
    if (language) language.whenSettled(write);
    else write();
  }

  function fail(cause, detail) {
    if (!isLoading()) return;
    root.setAttribute("data-state", "failed");
    message.setAttribute("role", "alert");
    say(cause, detail);
    bar.hidden = true;
    retry.hidden = false;
  }

  function stalled() {
    if (!isLoading()) return;
    say("stalled");
    message.parentNode.className = "stalled";
    retry.hidden = false;
  }

  function progress(fraction) {
    if (!isLoading()) return;
    bar.value = fraction * bar.max;
    if (!retry.hidden) {
      retry.hidden = true;
      message.parentNode.className = "";
      say("loading");
    }
    clearTimeout(stallTimer);
    stallTimer = setTimeout(stalled, STALL_MS);
  }

  function isModern() {
    // The smallest module with a SIMD type, which the engine needs. Safari gained it in 16.4.
    var simd = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123];
    try {
      return Boolean(WebAssembly.validate(new Uint8Array(simd)) && WebAssembly.Tag && window.structuredClone);
    } catch (error) {
      return false;
    }
  }

  function hasStyle() {
    try {
      return document.querySelector('link[rel="stylesheet"]').sheet.cssRules.length > 0;
    } catch (error) {
      return false;
    }
  }

  retry.addEventListener("click", function () {
    retry.disabled = true;
    if (window.barpointUpdates) window.barpointUpdates.restart();
    else location.reload();
  });

  if (location.protocol === "file:") return fail("file");
  if (!language) return fail("download");
  if (!isModern()) return fail("browser");

  // The page's other scripts run after this one, and Python needs them all.
  function scriptFailed(event) {
    if (event.target.tagName === "SCRIPT" && !event.target.hasAttribute("data-optional")) fail("download");
  }
  addEventListener("error", scriptFailed, true);
  // Not sooner: Safari runs this script without waiting for the stylesheet.
  addEventListener("load", function () {
    if (!hasStyle()) fail("download");
  });

  var parsed = new Promise(function (resolve) {
    addEventListener("DOMContentLoaded", function () {
      language.whenSettled(resolve);
    });
  });
  window.barpointBoot = { runtime: runtime, parsed: parsed, progress: progress, fail: fail };
  progress(0);

  var start = document.createElement("script");
  start.type = "module";
  start.src = runtime.start;
  document.head.appendChild(start);
})();
