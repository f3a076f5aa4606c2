// What the site keeps in this browser: see docs/sharing.md. Every call rejects if storage is full or blocked.

const NAME = "judge-gap";
const VERSION = 2;
/** Each store's key. `labels` holds those of version 1, until their table is next opened. */
const STORES = {
  tables: "ids",
  choices: "ids",
  labels: ["table", "row"],
  "row-labels": "row",
  plans: "id",
  reviews: "row",
  runs: "id",
};

const writes = new Map();
let losses = 0;
const countWrite = (name) => writes.set(name, (writes.get(name) ?? 0) + 1);
/** By store, the writes that other tabs have begun. A tab that closes never says that its last one ended. */
const unended = new Map();
const countUnended = (name, by) => unended.set(name, Math.max(0, (unended.get(name) ?? 0) + by));

/** Stays the same for as long as no tab writes to a store, and the database is not lost. */
export function revision(name) {
  if (unended.get(name)) countWrite(name);
  return `${losses}.${writes.get(name) ?? 0}`;
}

const tabs = new BroadcastChannel(NAME);
/** What other tabs did. An event has the name of the store that was changed, or one given to `tell`. */
export const elsewhere = new EventTarget();
tabs.onmessage = ({ data: { type, detail } }) => {
  if (type === "writing") return detail.forEach((name) => countUnended(name, 1));
  countUnended(type, -1);
  countWrite(type);
  elsewhere.dispatchEvent(new CustomEvent(type, { detail }));
};
/** What this tab did, likewise. */
export const here = new EventTarget();
export const tell = (type, detail) => tabs.postMessage({ type, detail });

function upgrade({ target: { result: database, transaction } }) {
  for (const [name, keyPath] of Object.entries(STORES)) {
    if (!database.objectStoreNames.contains(name)) database.createObjectStore(name, { keyPath });
  }
  if (!database.objectStoreNames.contains("work")) return;
  // Version 1 kept one table for all tabs. It becomes the first of the recent ones.
  transaction.objectStore("work").getAll().onsuccess = ({ target: { result: records } }) => {
    if (records.length === 2) {
      const [{ ids, choices }, { sources }] = records;
      const names = sources.map(({ name }) => name);
      transaction.objectStore("tables").put({ version: VERSION, ids, sources });
      transaction.objectStore("choices").put({ version: VERSION, ids, names, at: Date.now(), choices });
    }
    database.deleteObjectStore("work");
  };
}

let opening;

function open() {
  opening ??= new Promise((resolve, reject) => {
    const request = indexedDB.open(NAME, VERSION);
    request.onupgradeneeded = upgrade;
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      const database = request.result;
      database.onclose = database.onversionchange = () => {
        database.close();
        opening = undefined;
        losses++;
      };
      resolve(database);
    };
  }).catch((error) => {
    opening = undefined;
    throw error;
  });
  return opening;
}

/** Resolves only once the transaction has committed, to the result of the request that `use` returns. */
async function transact(names, mode, use) {
  const transaction = (await open()).transaction(names, mode);
  const request = use((name) => transaction.objectStore(name));
  // A write commits now, since the tab may close before its next turn. A read must not: Chromium would
  // then report it complete while a large value is still on its way.
  if (mode === "readwrite") transaction.commit();
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request?.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

export const get = (name, key) => transact(name, "readonly", (store) => store(name).get(key));
export const all = (name) => transact(name, "readonly", (store) => store(name).getAll());
export const keys = (name) => transact(name, "readonly", (store) => store(name).getAllKeys());

const lastRead = new Map();

/** What `read`, which is `all` or `keys`, gives for a store. It asks the database only after a change. */
export async function current(read, name) {
  const [key, now] = [`${read.name} ${name}`, revision(name)];
  const found = lastRead.get(key)?.revision === now ? lastRead.get(key) : { revision: now, value: await read(name) };
  lastRead.set(key, found);
  return found.value;
}

/** Puts records and removes keys, both listed by store: all of them, or none. Then the other tabs hear of it. */
export async function write(records, keys = {}) {
  const names = Object.keys({ ...records, ...keys });
  names.forEach(countWrite); // a read from now on waits for this write
  tell("writing", names);
  await transact(names, "readwrite", (store) => {
    for (const [name, list] of Object.entries(records)) for (const record of list) store(name).put(record);
    for (const [name, list] of Object.entries(keys)) for (const key of list) store(name).delete(key);
  });
  for (const name of names) {
    countWrite(name);
    tell(name);
    here.dispatchEvent(new Event(name));
  }
}

export const put = (name, record) => write({ [name]: [record] });
export const putAll = (name, records) => write({ [name]: records });
export const remove = (name, key) => write({}, { [name]: [key] });

export async function erase() {
  tell("erasing"); // so that no tab writes back what it holds
  await new Promise((resolve, reject) => {
    const request = indexedDB.deleteDatabase(NAME);
    request.onsuccess = resolve;
    request.onerror = () => reject(request.error);
  });
  tell("erased");
}
