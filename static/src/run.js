// Downloads, compiles and runs a Go program. The promise settles when the program ends.
async function runGo(url, loaded) {
  const go = new Go();
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered with status ${response.status}`);
  // Compiling during the download needs the right content type, which not every host sends.
  const { instance } = response.headers.get("Content-Type") === "application/wasm"
    ? await WebAssembly.instantiateStreaming(response, go.importObject)
    : await WebAssembly.instantiate(await response.arrayBuffer(), go.importObject);
  loaded?.();
  await go.run(instance);
}
