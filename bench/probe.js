// Runs in the page before its own scripts, and only watches. Times are milliseconds since navigation.
window.probe = {
  clicked: {}, // the latest click, by test id
  shown: {}, // when the status last entered each state; "pad" is when the pad began to work
  samples: 0,
  model: null, // the latest model file from the worker
  longestTask: 0,
  moves: [], // for each pointer move, how long the page took to handle it
  onEvent() {},

  samplesPerSecond: (warmUp, seconds) => new Promise((resolve, reject) => {
    let first, from;
    probe.onEvent = ({ kind, error }, now) => {
      if (kind !== "training") return reject(new Error(`the run is ${kind} ${error ?? ""}`));
      first ??= now;
      if (now - first >= warmUp * 1000) from ??= { now, samples: probe.samples };
      if (from && now - from.now >= seconds * 1000) resolve(((probe.samples - from.samples) * 1000) / (now - from.now));
    };
  }),

  // From a click on a view's button until the frame after the one that marks it as current.
  async millisToOpen(button) {
    const frame = () => new Promise(requestAnimationFrame);
    const began = performance.now();
    button.click();
    do await frame();
    while (!document.querySelector(`[data-testid=${button.dataset.testid}][aria-current]:not([aria-current=false])`));
    await frame();
    return performance.now() - began;
  },

  // The median, over passes through all the images, of the mean time for one.
  predictMicros(pixels, warmUp, seconds) {
    const passes = (duration) => {
      const micros = [];
      for (const end = performance.now() + duration * 1000; performance.now() < end; ) micros.push(inklingTimePredict(pixels));
      return micros.sort((a, b) => a - b);
    };
    passes(warmUp);
    const micros = passes(seconds);
    return micros[micros.length >> 1];
  },
};

window.Worker = class extends Worker {
  constructor(url) {
    super(url);
    this.addEventListener("message", ({ data }) => {
      const event = JSON.parse(data.header);
      probe.samples = event.progress?.Samples ?? probe.samples;
      probe.model = data.payload?.slice() ?? probe.model; // the page frees the original
      if (event.progress?.Stage === "scoring") probe.shown.scoring ??= performance.now();
      probe.onEvent(event, performance.now());
    });
  }
};

addEventListener("click", (event) => (probe.clicked[event.target.closest("[data-testid]")?.dataset.testid] = event.timeStamp), true);

// The pad paints its new guess inside the handler, which runs between these two.
let moveBegan;
addEventListener("pointermove", () => (moveBegan = performance.now()), true);
addEventListener("pointermove", (event) => event.buttons && probe.moves.push(performance.now() - moveBegan));

new MutationObserver((changes) => {
  for (const { target, attributeName } of changes) {
    if (attributeName === "data-state") probe.shown[target.dataset.state] = performance.now();
    else probe.shown.pad ??= performance.now();
  }
}).observe(document, { subtree: true, attributeFilter: ["data-state", "data-digits"] });

new PerformanceObserver((tasks) => {
  for (const task of tasks.getEntries()) probe.longestTask = Math.max(probe.longestTask, task.duration);
}).observe({ type: "longtask" });
