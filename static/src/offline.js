// The page's side of service-worker.js. Where there are no service workers, as over plain HTTP, it does nothing.

const offlineCache = `inkling-site-1:${new URL(".", location).pathname}`;

let hasData = false;
let keepSite = () => {};
let registering;

// The Go program calls this when the data is in, after which a download holds nothing up.
function dataHasArrived() {
  if (hasData) return;
  hasData = true;
  keepSite();
}

async function startServiceWorker() {
  const { serviceWorker } = navigator;
  const files = document.querySelector('meta[name="inkling-files"]').content.split(" ");
  registering = serviceWorker.register("service-worker.js");
  keepSite = () => registering.then(async (registration) => {
    // Not serviceWorker.ready, which may be the worker of a site in a folder above.
    const worker = registration.active ?? registration.waiting ?? registration.installing;
    while (!registration.active && worker.state !== "redundant") {
      await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
    }
    registration.active.postMessage({ files, hasData, saveData: !!navigator.connection?.saveData });
  }).catch(() => {});
  serviceWorker.onmessage = ({ data }) => {
    const marks = document.documentElement.dataset;
    if (data === "update") offerUpdate();
    else if (marks.offline !== "stored") marks.offline = data;
  };
  const lookForUpdate = () => document.hidden || keepSite();
  document.addEventListener("visibilitychange", lookForUpdate);
  addEventListener("online", lookForUpdate);
  setInterval(lookForUpdate, 15 * 60_000);
  await registering;
}

async function offlineBytes() {
  try {
    if (!(await caches.has(offlineCache))) return 0;
    const responses = await (await caches.open(offlineCache)).matchAll();
    const files = await Promise.all(responses.map((response) => response.blob()));
    return files.reduce((bytes, file) => bytes + file.size, 0);
  } catch {
    return 0; // there is no such storage here
  }
}

function deleteOffline() {
  keepSite = () => {};
  Promise.allSettled([registering?.then((registration) => registration.unregister()), caches.delete(offlineCache)]);
}

function offerUpdate() {
  if (document.querySelector(".update")) return;
  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const notice = element("div", { className: "update" });
  notice.dataset.testid = "update";
  notice.setAttribute("role", "status");
  document.body.append(notice);
  notice.append(
    element("span", { textContent: "An update is ready." }),
    element("button", { textContent: "Reload", onclick: () => location.reload() }),
    element("button", { textContent: "Later", onclick: () => notice.replaceChildren() }),
  );
}
