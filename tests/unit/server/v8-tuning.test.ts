import { execFileSync } from 'node:child_process'
import { cachedDataVersionTag } from 'node:v8'
import { Worker } from 'node:worker_threads'
import { once } from 'node:events'
import { expect, test } from 'vitest'
import { SHEET_WORKER_V8_FLAGS } from '../../../electron/domain/imports/sheet-calls.ts'
import {
  compilingWhole,
  optimisingLater,
  optimisingLess,
  withRoomyHeap,
} from '../../../electron/server/platform/threads/v8-tuning.ts'

// The tag is a hash of V8's flags. If a newer V8 renames one or changes its default, these tests say so.
test.each(Object.entries({ compilingWhole, optimisingLess, optimisingLater }))(
  '%s holds until its last work ends, even in failure, and then leaves V8 as it was',
  async (_, tuned) => {
    const before = cachedDataVersionTag()
    const long = Promise.withResolvers()
    const running = tuned(() => long.promise)
    expect(await tuned(async () => 'short')).toBe('short')
    expect(cachedDataVersionTag()).not.toBe(before)
    long.reject(new Error('failed'))
    await expect(running).rejects.toThrow('failed')
    expect(cachedDataVersionTag()).toBe(before)
  },
)

async function youngBytesOfNewThread() {
  const code = `const spaces = require('node:v8').getHeapSpaceStatistics()
    require('node:worker_threads').parentPort.postMessage(spaces.find((space) => space.space_name === 'new_space'))`
  const [young] = await once(new Worker(code, { eval: true }), 'message')
  return young.space_used_size + young.space_available_size
}

test('only a thread started with a roomy heap has one', async () => {
  const MB = 1024 ** 2
  expect(await withRoomyHeap(youngBytesOfNewThread)).toBeGreaterThan(40 * MB)
  expect(await youngBytesOfNewThread()).toBeLessThan(16 * MB)
})

test("V8 knows the sheet worker's flags", () => {
  expect(
    execFileSync(process.execPath, [...SHEET_WORKER_V8_FLAGS, '-p', '1 + 1'], { encoding: 'utf8' }).trim(),
  ).toBe('2')
})
