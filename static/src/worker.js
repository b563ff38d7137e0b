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

// Joins the small chunks that a DecompressionStream gives. Go would spend longer on fetching each than on parsing it.
function largeChunks() {
  let chunks = [];
  let size = 0;
  const flush = (controller) => {
    const joined = new Uint8Array(size);
    for (const chunk of chunks.reverse()) joined.set(chunk, (size -= chunk.length));
    // Moving them to nowhere frees them now. Left to the collector, a whole file of them piles up.
    structuredClone(null, { transfer: chunks.filter((chunk) => chunk.length === chunk.buffer.byteLength).map((chunk) => chunk.buffer) });
    chunks = [];
    controller.enqueue(joined);
  };
  return new TransformStream({
    transform(chunk, controller) {
      chunks.push(chunk);
      if ((size += chunk.length) >= 1 << 20) flush(controller);
    },
    flush,
  });
}
