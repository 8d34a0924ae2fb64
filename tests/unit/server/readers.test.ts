import { afterEach, beforeEach, expect, test } from 'vitest'
import { Readers } from '../../../electron/server/store/calls/readers.ts'

/** Stands where the handlers would: it blocks its thread, as SQLite does, until the test opens the gate. */
const THREAD = `
  import { once } from 'node:events'
  import { parentPort } from 'node:worker_threads'
  const [{ input }] = await once(parentPort, 'message')
  input.on('message', ({ query: { gate, crash } }) => {
    if (crash) throw new Error('Out of memory')
    if (gate) {
      Atomics.add(gate, 1, 1)
      Atomics.wait(gate, 0, 0)
    }
    input.postMessage({ json: new TextEncoder().encode('read') })
  })`

let readers, gate, closing, threads

function openGate() {
  Atomics.store(gate, 0, 1)
  Atomics.notify(gate, 0)
}

beforeEach(() => {
  gate = new Int32Array(new SharedArrayBuffer(8))
  closing = new AbortController()
  threads = []
  readers = new Readers({
    db: {},
    closing: closing.signal,
    jobThreadEntry: new URL(`data:text/javascript,${encodeURIComponent(THREAD)}`),
    background: (_name, thread) => threads.push(thread),
  })
})

afterEach(async () => {
  openGate()
  closing.abort()
  await Promise.all(threads)
})

const read = (person, name, query = {}, abandoned = () => false) =>
  readers.read(person, { name, query }, abandoned).then(String)
const begun = () => Atomics.load(gate, 1)

test("however many long reads one person asks for, another's is answered", async () => {
  const long = Array.from({ length: 20 }, (_, at) => read('ana', `endpoint ${at}`, { gate }))
  await expect.poll(begun, { timeout: 30_000 }).toBe(3)
  expect(await read('bruno', 'endpoint 0')).toBe('read')
  expect(begun()).toBe(3)
  openGate()
  expect(await Promise.all(long)).toEqual(Array(20).fill('read'))
})

test('a search that was abandoned while it waited is never run', async () => {
  let typedOn = false
  const searches = [false, true, false].map((left) => read('ana', 'search', { gate }, () => left && typedOn))
  await expect.poll(begun, { timeout: 30_000 }).toBe(1)
  typedOn = true
  openGate()
  const [, abandoned] = await Promise.allSettled(searches)
  expect(abandoned.reason.status).toBe(499)
  expect(begun()).toBe(2)
})

test('a thread that dies fails its own read alone', async () => {
  await expect(read('ana', 'search', { crash: true })).rejects.toThrow('Out of memory')
  expect(await read('ana', 'search')).toBe('read')
})
