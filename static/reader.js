// Reads match files off the page's thread, in a Python of its own. The first message says where that is. Each later
// one is a request for `FileWorker.answer`. A failure is answered with its cause, which is empty for a failed download.

const BUNDLE = "/lib/reader.zip";

class DownloadError extends Error {}

const failedDownload = () => Promise.reject(new DownloadError());

async function start([{ modules, downloads, compiled }, base, bundleUrl]) {
  const address = (path) => new URL(path, base).href;
  const download = (path) => fetch(address(path)).then((response) => (response.ok ? response.arrayBuffer() : failedDownload()));
  const [{ loadPyodide }, glue, stdlib, lock, bundle] = await Promise.all([
    import(address(modules.pyodide)),
    import(address(modules.glue)),
    download(downloads.stdlib.url),
    download(downloads.lock.url),
    download(bundleUrl),
  ]).catch(failedDownload);

  // As in python.js, Pyodide is handed what is here already. The page has compiled the interpreter.
  const stdLibURL = address(downloads.stdlib.url);
  self.fetch = async (url) => new Response(String(url) === stdLibURL ? stdlib : null);
  WebAssembly.instantiateStreaming = async (_, imports) => ({ module: compiled, instance: await WebAssembly.instantiate(compiled, imports) });
  const pyodide = await loadPyodide({
    indexURL: new URL(".", address(downloads.wasm.url)).href,
    stdLibURL,
    lockFileContents: new TextDecoder().decode(lock),
    createPyodideModule: glue.default,
    env: { PYTHONPATH: BUNDLE },
    fsInit: (files) => {
      files.mkdirTree("/lib");
      files.writeFile(BUNDLE, new Uint8Array(bundle), { canOwn: true });
    },
  });
  return pyodide.runPython(`
import encodings, gc
encodings.__path__.append("${BUNDLE}/encodings")  # The package is in the runtime, and most codecs are not.
from pyodide.ffi import to_js
from barpoint.jobs.imports.worker import FileWorker
worker = FileWorker()
gc.freeze()
gc.enable()
lambda request: to_js(worker.answer(request.to_bytes()))`);
}

onmessage = ({ data }) => {
  const starting = start(data);
  onmessage = async ({ data: request }) => {
    try {
      const answer = (await starting)(request);
      postMessage(answer, [answer.buffer]);
    } catch (error) {
      // The last line of a Python traceback names the cause.
      postMessage(error instanceof DownloadError ? "" : String(error).trim().split("\n").pop());
    }
  };
};
