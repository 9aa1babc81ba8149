// Downloads Pyodide, PyScript and the game side by side, and starts them. PyScript imports this file as its interpreter.
// It leans on the insides of both, which is why their versions are pinned.
const { runtime, parsed, progress, fail } = window.barpointBoot;

// Starting Python takes the rest of the bar.
const DOWNLOAD_SHARE = 0.85;
const FIRST_BUNDLE = "/lib/game.zip";

const address = (path) => new URL(path, document.baseURI).href;
const total = Object.values(runtime.downloads).reduce((sum, { size }) => sum + size, 0);
let received = 0;

class DownloadError extends Error {}

function failedDownload(cause) {
  throw new DownloadError(cause?.message ?? cause);
}

function report(error) {
  if (error instanceof DownloadError) fail("download");
  else if (error instanceof WebAssembly.CompileError) fail("browser");
  // The last line of a Python traceback names the cause.
  else fail("start", String(error?.message ?? error).trim().split("\n").pop());
  console.error(error);
}

/** Put a stand-in in the place of a global while the runtime starts. Returns the function that undoes it. */
function replace(owner, name, value) {
  const original = Object.getOwnPropertyDescriptor(owner, name);
  Object.defineProperty(owner, name, { value, configurable: true, writable: true });
  return () => (original ? Object.defineProperty(owner, name, original) : delete owner[name]);
}

async function countBytes(reader) {
  let length = 0;
  for (let chunk; !(chunk = await reader.read()).done; length += chunk.value.length) {
    received += chunk.value.length;
    progress((DOWNLOAD_SHARE * received) / total);
  }
  return length;
}

/** Fetch a file, moving the bar. `use` starts on the response at once, and counts only if the file comes whole. */
async function download(file, use, cache = "default") {
  const response = await fetch(file.url, { cache }).catch(failedDownload);
  // A host may have told the browser to keep even its 404 for a year.
  if (!response.ok) return cache === "reload" ? failedDownload(`${file.url}: ${response.status}`) : download(file, use, "reload");
  const counting = countBytes(response.clone().body.getReader());
  const using = use(response);
  using.catch(() => {});
  const length = await counting.catch(failedDownload);
  if (length === file.size) return using;
  // Something else came in its place, such as a network's sign-in page, and may now be in the browser's cache.
  received -= length;
  return cache === "reload" ? failedDownload(`${file.url} is damaged`) : download(file, use, "reload");
}

async function compile(response) {
  // The browser keeps compiled code only for the response as it came, but refuses one whose type the host got wrong.
  const headers = { "Content-Type": "application/wasm" };
  const typed = response.headers.get("Content-Type") === headers["Content-Type"];
  return WebAssembly.compileStreaming(typed ? response : new Response(response.body, { headers }));
}

const load = (path) => import(address(path)).catch(failedDownload);

async function startPyodide() {
  const { downloads, modules } = runtime;
  const [{ loadPyodide }, glue, module, stdlib, game, lock] = await Promise.all([
    load(modules.pyodide),
    load(modules.glue),
    download(downloads.wasm, compile),
    download(downloads.stdlib, async (response) => response),
    download(downloads.game, (response) => response.arrayBuffer()),
    download(downloads.lock, (response) => response.text()),
  ]);

  runtime.compiled = module; // For the worker that reads files.

  // Pyodide has no option for files that are already here, and hangs if its own fetch or instantiation fails.
  const indexURL = new URL(".", address(downloads.wasm.url)).href;
  const stdLibURL = address(downloads.stdlib.url);
  const ready = { [stdLibURL]: stdlib, [address(downloads.wasm.url)]: new Response() };
  const realFetch = window.fetch;
  const undo = [
    replace(window, "fetch", async (url, options) => ready[url] ?? realFetch(url, options)),
    replace(WebAssembly, "instantiateStreaming", async (_, imports) => {
      const instantiating = WebAssembly.instantiate(module, imports);
      instantiating.catch(report);
      return { module, instance: await instantiating };
    }),
  ];
  const pyodide = await loadPyodide({
    indexURL,
    stdLibURL,
    lockFileContents: lock,
    createPyodideModule: glue.default,
    env: { PYTHONPATH: FIRST_BUNDLE },
    fsInit: (files) => {
      files.mkdirTree("/lib");
      files.writeFile(FIRST_BUNDLE, new Uint8Array(game), { canOwn: true });
    },
  }).finally(() => undo.forEach((restore) => restore()));
  progress(1);
  return pyodide;
}

// PyScript opens IndexedDB for a package cache that Barpoint does not use, and never starts where storage is blocked.
function emptyIndexedDB() {
  const answer = (result) => {
    const request = { result };
    queueMicrotask(() => request.onsuccess({ target: request }));
    return request;
  };
  const objectStore = () => ({ getAllKeys: () => answer([]) });
  return { open: () => answer({ transaction: () => ({ objectStore }), close() {} }) };
}

async function run(interpreter, code) {
  await parsed;
  if (document.documentElement.dataset.state === "failed") return;
  await interpreter.runPythonAsync(code);
  // sitecustomize.py paused the collector. All that start-up made stays for good, so it need never look at that.
  const gc = interpreter.pyimport("gc");
  gc.freeze();
  gc.enable();
  gc.destroy();
}

async function startPyScript() {
  // PyScript loads every plugin on behalf of MicroPython unless that has a configuration too.
  const micropython = document.createElement("mpy-config");
  micropython.textContent = document.querySelector('script[type="py"]').getAttribute("config");
  document.head.append(micropython);
  const { hooks } = await load(runtime.modules.pyscript);
  micropython.remove();
  // PyScript builds this hook with `Function`, which the Content-Security-Policy forbids.
  hooks.worker.onBeforeRunAsync.clear();
  // Left alone, PyScript writes out its Python package and compiles it at every start. The game's bundle has it compiled.
  hooks.main.onReady.add((script) => {
    script.runAsync = (code) => run(script.interpreter, code).catch(report);
  });
}

const restoreIndexedDB = replace(window, "indexedDB", emptyIndexedDB());
const pyodide = startPyodide();
pyodide.catch(report);
startPyScript().catch(report);
// PyScript fetches a plugin by itself, and nothing waits on that.
addEventListener("unhandledrejection", ({ reason }) => {
  if (reason instanceof TypeError && /module/i.test(reason.message)) fail("download");
});

export const version = "self-hosted";

export function loadPyodide() {
  restoreIndexedDB();
  // A failure has been reported already, and PyScript has nothing to add.
  return pyodide.catch(() => new Promise(() => {}));
}
