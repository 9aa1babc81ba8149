// The page's way to Nostr relays. The build bundles nostr-tools into it, and browser/relays.py is the other end.
import { AbstractRelay } from "nostr-tools/abstract-relay";
import { decrypt, encrypt, getConversationKey } from "nostr-tools/nip44";
import { finalizeEvent, getEventHash, getPublicKey, verifyEvent } from "nostr-tools/pure";
import { bytesToHex, hexToBytes } from "nostr-tools/utils";

const STORED_SECONDS = 60 * 24 * 60 * 60;
const LONGEST_CONTENT = 60_000;
const CONNECT_MS = 6000;
const ANSWER_MS = 30_000;
const NEVER_MS = 2 ** 31 - 1;
// What nostr-tools says for itself, which is not a relay's reason.
const OWN_WORDS = /^(relay connection|connection |publish timed out|closed by caller|websocket closed|Tried to send)/;

const connections = new Map();

/** Every relay is sent the same event and brings the same events, so each is signed or verified once. */
function cached(size) {
  const values = new Map();
  return (name, make) => {
    if (!values.has(name)) values.set(name, make());
    if (values.size > size) values.delete(values.keys().next().value);
    return values.get(name);
  };
}
const signed = cached(8);
const verified = cached(512);
const isSigned = (event) => getEventHash(event) === event.id && verified(event.id + event.sig, () => verifyEvent(event));

async function connected(url) {
  if (!connections.has(url)) {
    const relay = new AbstractRelay(url, { verifyEvent: isSigned, enablePing: true, idleTimeout: ANSWER_MS });
    // By default nostr-tools takes 4.4 seconds of silence for a refusal, or for the end of the stored events.
    Object.assign(relay, { publishTimeout: ANSWER_MS, pingTimeout: ANSWER_MS, baseEoseTimeout: NEVER_MS });
    relay.onclose = () => connections.get(url) === relay && connections.delete(url);
    connections.set(url, relay);
  }
  const relay = connections.get(url);
  await relay.connect({ timeout: CONNECT_MS });
  return relay;
}

function reasonOf(error) {
  const words = String(error?.message ?? error ?? "");
  return error instanceof TypeError || OWN_WORDS.test(words) ? "" : words.slice(0, 200);
}

/** `deliver` gets JSON: the list of stored events, a list for each new one, and at the end a reason. Returns what ends it. */
function subscribe(url, filters, deliver) {
  const open = new Set();
  let stored = [];
  let isOver = false;
  const end = (reason) => {
    if (isOver) return;
    isOver = true;
    for (const subscription of open) subscription.close();
    deliver(JSON.stringify(reasonOf(reason)));
  };
  const onevent = ({ kind, pubkey, tags, created_at, content }) => {
    if (isOver || content.length > LONGEST_CONTENT) return;
    const event = [kind, pubkey, tags.find(([name]) => name === "d")?.[1] ?? "", Math.floor(created_at), content];
    if (stored) stored.push(event);
    else deliver(JSON.stringify([event]));
  };
  const oneose = () => {
    if (isOver || ![...open].every((subscription) => subscription.eosed)) return;
    deliver(JSON.stringify(stored));
    stored = null;
  };
  connected(url).then((relay) => {
    // One for each filter, because some relays apply one limit to all the filters of a subscription.
    for (const filter of isOver ? [] : JSON.parse(filters)) {
      const onclose = (reason) => open.delete(subscription) && end(reason);
      const subscription = relay.subscribe([filter], { onevent, oneose, onclose });
      open.add(subscription);
    }
  }, end);
  return end;
}

function sign(kind, secretKey, tag, roomKey, created_at, text) {
  const tags = [["d", tag], ...(kind >= 30000 ? [["expiration", String(created_at + STORED_SECONDS)]] : [])];
  const event = finalizeEvent({ kind, created_at, tags, content: encrypt(text, hexToBytes(roomKey)) }, hexToBytes(secretKey));
  verified(event.id + event.sig, () => true);
  return event;
}

/** Resolves to JSON: null if the relay took the event, or else its reason. */
async function publish(url, ...draft) {
  try {
    await connections.get(url).publish(signed(draft.join(), () => sign(...draft)));
    return "null";
  } catch (error) {
    return JSON.stringify(reasonOf(error).startsWith("duplicate") ? null : reasonOf(error));
  }
}

/** The site's time in milliseconds, or 0. The query keeps a cache from answering with an old date. */
async function siteTime() {
  const options = { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(3000) };
  const response = navigator.onLine && (await fetch(`./?time=${Date.now()}`, options).catch(() => null));
  return (response && Date.parse(response.headers.get("Date"))) || 0;
}

function orEmpty(work) {
  try {
    return work();
  } catch {
    return "";
  }
}

window.barpointRelays = {
  subscribe,
  publish,
  siteTime,
  disconnect: () => [...connections.values()].forEach((relay) => relay.close()),
  keyOf: (secretKey) => getPublicKey(hexToBytes(secretKey)),
  keyBetween: (secretKey, key) => orEmpty(() => bytesToHex(getConversationKey(hexToBytes(secretKey), key))),
  encrypt: (text, key) => orEmpty(() => encrypt(text, hexToBytes(key))),
  decrypt: (content, key) => orEmpty(() => decrypt(content, hexToBytes(key))),
};
