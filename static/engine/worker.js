// Runs kernel.wasm off the page's thread. The first message holds the engine's files, or nothing if they are yet to be
// fetched. The answer to it is those files, or else the name of the one that failed. Each later message is a request,
// and gets its reply or "refused", with a "heartbeat" now and then if that takes long.

const HEARTBEAT_MS = 200;
let lastMessageAt;

class LoadError extends Error {}

async function download(name, read) {
  const response = await fetch(new URL(name, self.location.href)).catch(() => null);
  if (!response?.ok) throw new LoadError(response ? `${name} (${response.status})` : name);
  return read(response).catch(() => Promise.reject(new LoadError(name)));
}

async function fetchFiles() {
  const inflate = new DecompressionStream("deflate");
  const [code, weights] = await Promise.all([
    download("kernel.wasm", (response) => response.arrayBuffer()),
    download("weights.bin", (response) => new Response(response.body.pipeThrough(inflate)).arrayBuffer()),
  ]);
  return { module: await WebAssembly.compile(code), weights };
}

function heartbeat() {
  if (performance.now() - lastMessageAt < HEARTBEAT_MS) return;
  lastMessageAt = performance.now();
  postMessage("heartbeat");
}

function answer(kernel, request) {
  const memory = new Uint8Array(kernel.memory.buffer);
  memory.set(request.subarray(0, kernel.request_limit()), kernel.request_address());
  lastMessageAt = performance.now();
  const length = kernel.answer(request.length);
  const start = kernel.reply_address();
  postMessage(length < 0 ? "refused" : memory.slice(start, start + length));
}

async function start(given) {
  const files = given ?? (await fetchFiles());
  const kernel = (await WebAssembly.instantiate(files.module, { host: { heartbeat } })).exports;
  if (files.weights.byteLength !== kernel.weights_size()) throw new LoadError("weights.bin");
  new Uint8Array(kernel.memory.buffer).set(new Uint8Array(files.weights), kernel.weights_address());
  kernel.prepare();
  onmessage = ({ data }) => answer(kernel, data);
  postMessage(given ? {} : files);
}

onmessage = ({ data }) => start(data).catch((error) => postMessage(error instanceof LoadError ? error.message : ""));
