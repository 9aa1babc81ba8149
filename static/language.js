// Chooses the language before the first paint, and puts the page into it before Python has loaded. Written in old
// JavaScript, so that an old browser can be told in its own language that it is too old.
(function () {
  "use strict";
  var root = document.documentElement;
  var offered = JSON.parse(document.currentScript.getAttribute("data-languages"));
  var waiting = [];
  var language = (window.barpointLanguage = { offered: offered, code: preferred(stored()), words: null });
  language.preferred = preferred;

  function stored() {
    try {
      return JSON.parse(localStorage.getItem("barpoint.preferences")).language;
    } catch (error) {
      return ""; // Nothing is stored yet, or storage is blocked.
    }
  }

  /** The player's choice if we offer it, or else the first of the browser's languages that we do. */
  function preferred(choice) {
    var wishes = [choice].concat(navigator.languages || [navigator.language]);
    for (var index = 0; index < wishes.length; index++) {
      var wish = String(wishes[index]).toLowerCase();
      var codes = Object.keys(offered).filter(function (code) {
        return code.toLowerCase() === wish || code.split("-")[0] === wish.split("-")[0];
      });
      var exact = codes.filter(function (code) {
        return code.toLowerCase() === wish;
      });
      if (codes.length) return exact[0] || codes[0];
    }
    return "en";
  }

  function use(code) {
    language.code = root.lang = code;
    root.dir = offered[code].dir;
  }

  function translatePage() {
    language.words.page.forEach(function (place) {
      var node = document.querySelector(place[0]);
      if (place[1]) node.setAttribute(place[1], place[2]);
      else if (node.getAttribute("role") !== "alert") node.textContent = place[2];
    });
    document.getElementById("home").innerHTML = language.words.home;
    document.getElementById("nav").innerHTML = language.words.nav;
  }

  function settle() {
    if (document.readyState === "loading") return document.addEventListener("readystatechange", settle);
    document.removeEventListener("readystatechange", settle);
    if (language.words) translatePage();
    else use("en");
    root.removeAttribute("data-translating");
    var ready = waiting;
    waiting = null;
    ready.forEach(function (callback) {
      callback();
    });
  }

  function fetchWords(address, otherwise) {
    var script = document.createElement("script");
    script.src = address;
    script.onload = script.onerror = function () {
      (language.words ? settle : otherwise)();
    };
    script.setAttribute("data-optional", "");
    document.head.appendChild(script);
  }

  language.arrive = function (words) {
    language.words = words;
  };

  /** Call back once the page is in its language, which is English if no other could be fetched. */
  language.whenSettled = function (callback) {
    if (waiting) waiting.push(callback);
    else callback();
  };

  use(language.code);
  var folder = offered[language.code].folder;
  if (!folder) return settle();
  root.setAttribute("data-translating", "");
  // The second address gets past a failure that the browser has cached.
  fetchWords(folder + "first.js", function () {
    fetchWords(folder + "first.js?" + Date.now(), settle);
  });
})();
