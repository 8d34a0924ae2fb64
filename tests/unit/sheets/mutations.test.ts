import { execFile } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'

const SCRIPT = fileURLToPath(new URL('../../support/mutate-workbooks.ts', import.meta.url))
const FILES = 250

async function mutate(kind) {
  const args = ['--max-old-space-size=256', SCRIPT, kind, '1', String(FILES)]
  const { stdout } = await promisify(execFile)(process.execPath, args, { timeout: 110_000 })
  const reads = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  expect(reads).toHaveLength(FILES)
  expect(reads.filter(({ outcome, megabytes }) => outcome.startsWith('CRASH') || megabytes > 700)).toEqual([])
  expect(reads.filter(({ outcome }) => /^[A-Z]/.test(outcome)).length).toBeGreaterThan(10)
  return reads
}

test(
  'an .xlsx with damaged bytes reads exactly as before, or is refused with a cause',
  { timeout: 120_000 },
  async () => {
    expect((await mutate('zip')).filter(({ outcome }) => outcome === 'different')).toEqual([])
  },
)

// These have no checksum to tell damage from an edit, so a read with other values is a right one.
test.each(['xml', 'xls', 'text'])(
  'damaged %s is read and checked, or refused with a cause',
  { timeout: 120_000 },
  async (kind) => {
    await mutate(kind)
  },
)
