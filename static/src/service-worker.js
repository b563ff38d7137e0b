// Keeps the site for use offline. This script knows no build: each index.html lists its own files, whose
// names hold their hashes. Files of several builds can so share one cache, and a page is stored
// only after its files, which makes an update all or nothing.

const folder = new URL(registration.scope);
const cacheName = `inkling-site-1:${folder.pathname}`;
const hashedName = /^web\/[\w-]+\.([0-9a-f]{12})\.[\w.]+$/;

const updatePatience = 2500; // ms that opening the page waits for the host, before it uses the stored one
const sharePatience = 2000; // ms that a request waits for the same file, if that is already on its way

const arriving = new Map(); // by file name, a promise that settles once it is stored or given up
let updates = 0; // under way

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const ignore = () => {};
const isData = (name) => name.startsWith("web/mnist_");
const isForTraining = (name) => isData(name) || name.startsWith("web/worker.");
const isPage = (name) => name === "" || name === "index.html";
const stored = (name) => caches.match(new URL(name, folder), { cacheName, ignoreVary: true }).catch(ignore);
const store = async (name, response) => (await caches.open(cacheName)).put(new URL(name, folder), response);

// Returns an address from the site's folder on, or undefined if it lies elsewhere.
function nameOf(address) {
  const { origin, pathname } = new URL(address);
  if (origin === folder.origin && pathname.startsWith(folder.pathname)) return pathname.slice(folder.pathname.length);
}

// Returns the files that a page lists, or undefined if it is not a whole Inkling page.
async function filesOf(page) {
  if (!page?.ok) return;
  return /name="inkling-files" content="([^"]+)".*<\/html>/s.exec(await page.clone().text())?.[1].split(" ");
}

// Stores a file if it is what its name says, and so not an error, a login page or half of itself.
// Data that a host sent with Content-Encoding fails too; training has its own parsed copy of that.
async function storeIfWhole(name, response) {
  if (response.status !== 200) throw new Error(`${name} has status ${response.status}`);
  if (isData(name) && response.headers.has("Content-Encoding")) return response.body.cancel();
  // This worker shares the tab's memory and seldom collects garbage, so the file is held as a blob, and its one copy freed at once.
  const blob = await response.blob();
  const bytes = await blob.arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  structuredClone(null, { transfer: [bytes] });
  const hash = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  if (!hash.startsWith(hashedName.exec(name)[1])) throw new Error(`${name} is damaged`);
  await store(name, new Response(blob, response));
}

// Makes sure of a file, from the browser's HTTP cache where it can.
async function obtain(name, mayDownload) {
  await Promise.race([arriving.get(name), pause(sharePatience)]);
  if (await stored(name)) return;
  const take = async (cache) => storeIfWhole(name, await fetch(new URL(name, folder), { cache, mode: "same-origin" }));
  const taking = mayDownload ? take("force-cache").catch(() => take("reload")) : take("only-if-cached").catch(ignore);
  arriving.set(name, taking.catch(ignore));
  await taking;
}

// The data is large and has a parsed copy, so it is never downloaded again for a visitor who has had it.
const obtainAll = (files, had) => Promise.all(files.map((name) => obtain(name, !(isData(name) && had.includes(name)))));

// Some hosts go by a file's date, to the second, so this does not ask whether the page has changed.
const fetchPage = () => fetch(folder, { cache: "reload", redirect: "manual" });

// Fetches all that a page needs, and then makes it the one that opens offline.
async function adopt(page, files, had) {
  updates++;
  try {
    await obtainAll(files, had);
    await store("", page.clone());
  } finally {
    updates--;
  }
}

// Answers with the host's page if that can be had whole and soon, and with the stored one if not.
async function openPage(event) {
  const old = await stored("");
  const had = await filesOf(old);
  if (!had) return fetch(event.request);
  // The pad alone has headers of its own, and needs too little to wait for.
  if (new URL(event.request.url).searchParams.has("pad")) return fetch(event.request).catch(() => old);
  const latest = fetchPage().then(async (page) => {
    if (page.status >= 500) return old;
    const files = await filesOf(page); // none if something else has taken the site's place
    if (files && `${files}` !== `${had}` && !navigator.connection?.saveData) await adopt(page, files, had);
    return page;
  }).catch(() => old);
  event.waitUntil(latest);
  return Promise.race([latest, pause(updatePatience).then(() => old)]);
}

// A file that is not stored yet passes by, and is taken from the HTTP cache later.
// Splitting its stream here would cost the tab 100 MB, and slow the first visit.
async function openFile(event, name) {
  if (event.request.cache !== "reload") { // which is how a damaged download is tried again
    await Promise.race([arriving.get(name), pause(sharePatience)]);
    const copy = await stored(name);
    if (copy) return copy;
  }
  return fetch(event.request);
}

// Removes the files of earlier builds, once no tab can want them.
async function prune(tab, tabFiles) {
  const tabs = await clients.matchAll({ includeUncontrolled: true });
  const cache = await caches.open(cacheName);
  const requests = await cache.keys();
  const wanted = ["", ...tabFiles, ...(await filesOf(await stored(""))) ?? []];
  if (updates > 0 || tabs.some((other) => other.id !== tab.id && isPage(nameOf(other.url)))) return;
  await Promise.all(requests.filter(({ url }) => !wanted.includes(nameOf(url))).map((request) => cache.delete(request)));
}

// Stores an open tab's build and then the host's, and tells the tab of each.
// What training needs waits until the tab has its data.
async function keep(tab, { files, hasData, saveData }) {
  await clients.claim(); // a forced reload goes past this worker
  const own = files.filter((name) => hasData || !isForTraining(name));
  await obtainAll(own, files).catch(ignore); // the host may have dropped them, or be gone
  const page = await fetchPage();
  const latest = await filesOf(page);
  if (`${latest}` === `${files}`) {
    await adopt(page, own, files);
    await prune(tab, files);
    tab.postMessage(hasData ? "stored" : "pad-stored");
  } else if (latest) {
    if (!saveData) await adopt(page, latest, files);
    tab.postMessage("update");
  }
}

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("message", (event) => {
  if (isPage(nameOf(event.source.url))) event.waitUntil(keep(event.source, event.data).catch(ignore)); // the tab will ask again
});

addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  const name = nameOf(url);
  if (method !== "GET") return;
  if (mode === "navigate" && isPage(name)) event.respondWith(openPage(event));
  else if (hashedName.test(name)) event.respondWith(openFile(event, name));
});
