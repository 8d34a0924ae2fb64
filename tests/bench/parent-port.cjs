// Preloaded into a forked process, it gives a worker's entry file the port that an Electron utility process has.
process.parentPort = {
  postMessage: (message) => process.send(message),
  on: (event, listener) => process.on(event, (data) => listener({ data })),
}
