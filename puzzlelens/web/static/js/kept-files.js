// The open file and its corrections, kept in the browser so that a reload or a closed tab loses nothing.
// The browser may refuse, as in a private window. The page works all the same, and asks before it is left.

const VERSION = 1; // of what is stored, drafts' states included: a change to their shape needs a migration
const STORES = ["files", "places", "pages"];
const UNEDITED_LIFE_MS = 24 * 60 * 60 * 1000; // a file with no corrections is kept only for the sake of a reload

let database = null;

const outcomeOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
  });

function connect() {
  const request = indexedDB.open("puzzlelens-files", VERSION);
  request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name));
  return outcomeOf(request);
}

/** The results of the requests that `work(stores)` makes in one transaction, or null if the browser refuses. */
async function transact(mode, work) {
  try {
    const transaction = (await (database ??= connect())).transaction(STORES, mode);
    const requests = work(Object.fromEntries(STORES.map((name) => [name, transaction.objectStore(name)])));
    await outcomeOf(transaction);
    return requests.map((request) => request.result);
  } catch {
    return null;
  }
}

const pagesOf = (id) => IDBKeyRange.bound([id, 0], [id, Infinity]);

/** Whether it was kept. `place` is { name, number, chosen, isEdited }, and `page` is the one of that number. */
export async function keep(id, { file, place, page }) {
  const done = await transact("readwrite", ({ files, places, pages }) => {
    places.put({ ...place, id, time: Date.now() }, id);
    pages.put(page, [id, place.number]);
    // The file is large, so it is written only if it is missing. Another tab may have forgotten it as old.
    files.count(id).onsuccess = ({ target }) => target.result || files.put(file, id);
    return [];
  });
  return Boolean(done);
}

/** { file, place, pages } as they were kept, or null. */
export async function load(id) {
  const read = ({ files, places, pages }) => [files.get(id), places.get(id), pages.getAll(pagesOf(id))];
  const [file, place, pages] = (await transact("readonly", read)) ?? [];
  // A copy in memory, since the file may be forgotten while it is still open.
  const bytes = await file?.arrayBuffer().catch(() => null);
  return bytes && place ? { file: new File([bytes], place.name), place, pages } : null;
}

export const forget = (id) =>
  transact("readwrite", ({ files, places, pages }) => [files.delete(id), places.delete(id), pages.delete(pagesOf(id))]);

const allPlaces = async () => (await transact("readonly", ({ places }) => [places.getAll()]))?.[0] ?? [];

/** The places of the files that have corrections, the latest first. */
export const editedFiles = async () =>
  (await allPlaces()).filter((one) => one.isEdited).sort((a, b) => b.time - a.time);

export async function forgetOldFiles() {
  const old = (await allPlaces()).filter(({ isEdited, time }) => !isEdited && time < Date.now() - UNEDITED_LIFE_MS);
  await Promise.all(old.map(({ id }) => forget(id)));
}
