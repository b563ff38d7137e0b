// Starts the page's Go program. The bundle builder puts Go's wasm_exec.js, `wasmURL`, run.js and offline.js before this.

function showStartFailure(cause) {
  showInsteadOfPage(`Inkling could not start: ${cause}. Reload the page to try again.`);
}

function showInsteadOfPage(message) {
  const text = document.getElementById("splash-text");
  if (!text) return;
  text.textContent = message;
  Object.assign(text.dataset, { testid: "status", state: "failed" });
  document.getElementById("splash-progress").hidden = true;
}

// On a later visit the training worker needs no download, so it starts up while the page does.
// The Go program takes it over, with the events that it has had.
function startWorkerEarly(url) {
  const early = window.earlyWorker = { worker: new Worker(url), events: [] };
  early.worker.onmessage = early.worker.onerror = (event) => window.earlyWorker?.events.push(event);
}

// go-app reads localStorage as it starts, which throws where storage is blocked.
try {
  localStorage.length;
} catch {
  Object.defineProperty(window, "localStorage", { value: { length: 0 } });
}

// A module with one function, which returns i8x16.splat(0).
const simdProbe = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11);

if (typeof WebAssembly !== "object") {
  showInsteadOfPage("Inkling needs WebAssembly, which this browser lacks or has turned off. A lockdown or enhanced security mode can do that: allow this site, or try another browser.");
} else if (!WebAssembly.validate(simdProbe)) {
  showInsteadOfPage("Inkling needs WebAssembly SIMD, for fast arithmetic, and this browser does not have it. Update the browser, or try a recent Chrome, Edge or Firefox, or Safari 16.4 or later.");
} else {
  runGo(wasmURL, () => keepSite()).catch((error) => showStartFailure(error.message));
  const { starter, worker } = JSON.parse(document.querySelector('meta[name="inkling-site"]').content);
  window.starterResponse = fetch(starter); // alongside the program, which takes it from here
  starterResponse.catch(() => {});
  if (!new URLSearchParams(location.search).has("pad")) {
    startServiceWorker().catch(() => {}); // all else works without one
    if (navigator.serviceWorker?.controller && !navigator.connection?.saveData) startWorkerEarly(worker);
  }
}
