import { expect, test } from 'vitest'
import { runTask } from '../../../electron/server/platform/threads/run-task.ts'

const THREAD = `
  import { parentPort, threadId } from 'node:worker_threads'
  parentPort.on('message', ({ input: { stays, dies }, cancelFlag }) => {
    if (dies) throw new Error('Out of memory')
    parentPort.postMessage({ kind: 'done', result: { threadId, cancelled: cancelFlag[0] === 1 }, stays })
    if (!stays) process.exit(0)
  })`

const ctx = {
  db: {},
  closing: new AbortController().signal,
  jobThreadEntry: new URL(`data:text/javascript,${encodeURIComponent(THREAD)}`),
  background() {},
}
const run = (input, options) => runTask(ctx, 'imports', input, options)

test("a thread that stays takes the next task, without the last one's cancel", async () => {
  const first = await run({ stays: true }, { signal: AbortSignal.abort() })
  expect(first.cancelled).toBe(true)
  expect(await run({ stays: false })).toEqual({ threadId: first.threadId, cancelled: false })
  expect((await run({ stays: false })).threadId).not.toBe(first.threadId)
})

test('tasks at the same time never share a thread, and one that dies fails only its own', async () => {
  await run({ stays: true })
  const [dead, ...others] = await Promise.allSettled([
    run({ dies: true }),
    run({ stays: true }),
    run({ stays: true }),
  ])
  expect(dead.reason.message).toBe('Out of memory')
  expect(new Set(others.map(({ value }) => value.threadId)).size).toBe(2)
})
