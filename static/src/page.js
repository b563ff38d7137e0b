// Starts the page's Go program. The bundle builder puts Go's wasm_exec.js and `wasmURL` before this.

function showStartFailure(cause) {
  const text = document.getElementById("splash-text");
  if (!text) return;
  text.textContent = `Inkling could not start: ${cause}. Reload the page to try again.`;
  Object.assign(text.dataset, { testid: "status", state: "failed" });
  document.getElementById("splash-progress").hidden = true;
}

// go-app reads localStorage as it starts, which throws where storage is blocked.
try {
  localStorage.length;
} catch {
  Object.defineProperty(window, "localStorage", { value: { length: 0 } });
}

runGo(wasmURL).catch((error) => showStartFailure(error.message));
