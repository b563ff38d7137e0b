// Starts the worker's Go program. The bundle builder puts Go's wasm_exec.js and `wasmURL` before this.

const earlyMessages = [];
onmessage = (event) => earlyMessages.push(event);

function takeEarlyMessages() {
  onmessage = null;
  return earlyMessages;
}

const crash = (error) => postMessage({ header: JSON.stringify({ kind: "crashed", error }) });

runGo(wasmURL).then(
  () => crash("the training program crashed, perhaps for lack of memory"),
  (error) => crash(`the training program did not load: ${error.message}`),
);
