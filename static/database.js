// IndexedDB, as the calls of barpoint/storage/database.py. A transaction closes as soon as the event loop turns,
// so each call makes its requests here, in one go.
(() => {
  const NAME = "barpoint";
  const PATIENCE_MS = 20000;
  const OWN_STORES = ["matches", "summaries", "set aside"];
  const SHARED = "shelves"; // Holds every other object store, keyed by [store, key].
  const FINAL = ["QuotaExceededError", "SecurityError", "VersionError", "TimeoutError"];

  // Entry n takes the database from version n to n + 1. Add to the end, and never change one that has been released.
  const MIGRATIONS = [
    (database) => {
      for (const name of [...OWN_STORES, SHARED]) database.createObjectStore(name);
    },
    // Python keeps its own indexes.
    (database, transaction) => {
      for (const store of [...database.objectStoreNames].map((name) => transaction.objectStore(name))) {
        for (const index of [...store.indexNames]) store.deleteIndex(index);
      }
    },
    // One cached record replaces the separate indexes. Older tabs, which would not keep it up to date, are shut out.
    (database, transaction) => {
      for (const name of ["dates", "running", "kin", "names", "career", "counted", "uncounted"]) {
        transaction.objectStore(SHARED).delete(rangeOf(`index ${name}`));
      }
    },
  ];

  let opening;

  function open() {
    return new Promise((resolve, reject) => {
      let request;
      try {
        request = indexedDB.open(NAME, MIGRATIONS.length);
      } catch {
        throw new DOMException("", "SecurityError");
      }
      setTimeout(() => reject(new DOMException("", "TimeoutError")), PATIENCE_MS);
      request.onupgradeneeded = ({ oldVersion }) => {
        for (const migrate of MIGRATIONS.slice(oldVersion)) migrate(request.result, request.transaction);
      };
      request.onerror = () => reject(request.error);
      request.onsuccess = () => {
        // Holding on would block a newer version in another tab, or the clearing of site data.
        request.result.onversionchange = () => request.result.close();
        resolve(request.result);
      };
    });
  }

  const hasStore = (store) => OWN_STORES.includes(store);
  const storeName = (store) => (hasStore(store) ? store : SHARED);
  const keyOf = (store, name) => (hasStore(store) ? name : [store, name]);
  const nameOf = (key) => String(Array.isArray(key) ? key[1] : key);

  function valueOf(store, name, text) {
    return store === "summaries" ? { id: name, text } : hasStore(store) ? text : { key: name, text };
  }

  // Whatever else is found is damage, which Python sets aside.
  function textOf(value) {
    const text = value?.text ?? value;
    return value === undefined ? null : typeof text === "string" ? text : JSON.stringify(text);
  }

  // An array sorts after every string.
  const rangeOf = (store) => IDBKeyRange.bound(keyOf(store, ""), keyOf(store, []));

  // Each makes its requests, and returns a function that gives the result once the transaction has completed.
  const CALLS = {
    get(storeOf, keys) {
      const requests = keys.map(([store, name]) => storeOf(store).get(keyOf(store, name)));
      return () => requests.map((request) => textOf(request.result));
    },
    keys(storeOf, store) {
      const request = storeOf(store).getAllKeys(rangeOf(store));
      return () => request.result.map(nameOf);
    },
    count(storeOf, store) {
      const request = storeOf(store).count(rangeOf(store));
      return () => request.result;
    },
    stores(storeOf) {
      const found = [];
      for (const store of OWN_STORES) storeOf(store).count().onsuccess = ({ target }) => target.result && found.push(store);
      storeOf(SHARED).openKeyCursor().onsuccess = ({ target: { result: cursor } }) => {
        if (!Array.isArray(cursor?.key)) return cursor?.continue();
        found.push(cursor.key[0]);
        cursor.continue([cursor.key[0], []]);
      };
      return () => found;
    },
    swap(storeOf, expected, changes, attempt) {
      const requests = expected.map(([[store, name]]) => storeOf(store).get(keyOf(store, name)));
      let holds = true;
      const write = attempt(() => {
        holds = requests.every((request, row) => textOf(request.result) === expected[row][1]);
        for (const [[store, name], text] of holds ? changes : []) {
          if (text === null) storeOf(store).delete(keyOf(store, name));
          else storeOf(store).put(valueOf(store, name, text), keyOf(store, name));
        }
      });
      if (requests.length) requests.at(-1).onsuccess = write;
      else write();
      return () => holds;
    },
  };

  function transact(database, method, given) {
    return new Promise((resolve, reject) => {
      const transaction = database.transaction([...OWN_STORES, SHARED], method === "swap" ? "readwrite" : "readonly");
      const attempt = (work) => () => {
        try {
          work();
        } catch (error) {
          reject(error);
          transaction.abort();
        }
      };
      transaction.onabort = () => reject(transaction.error ?? new DOMException("", "AbortError"));
      const result = CALLS[method]((store) => transaction.objectStore(storeName(store)), ...given, attempt);
      transaction.oncomplete = () => resolve(result());
    });
  }

  async function call(method, given, tries) {
    const used = (opening ??= open());
    try {
      return { result: await transact(await used, method, given) };
    } catch (error) {
      if (error.name !== "QuotaExceededError" && opening === used) {
        opening = undefined;
        used.then((database) => database.close()).catch(() => {});
      }
      // The connection closes when site data is cleared, and Safari drops it from a page left in the background.
      return tries > 1 && !FINAL.includes(error.name) ? call(method, given, tries - 1) : { failure: error.name };
    }
  }

  window.barpointDatabase = async (method, given) => JSON.stringify(await call(method, JSON.parse(given), 2));
})();
