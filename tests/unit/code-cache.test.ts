import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { afterEach, beforeEach, expect, test } from 'vitest'

const LOADER = fileURLToPath(new URL('../../build/code-cache.ts', import.meta.url))
let folder
const chunk = (name) => join(folder, 'chunks', name)
const cached = (name = '') => join(folder, 'cache', 'entry', name)

/** What the chunk answered, and whether V8 took a cache for it. */
function start(cache = join(folder, 'cache')) {
  const env = { ...process.env, BIONABIO_CODE_CACHE: cache }
  return JSON.parse(execFileSync(process.execPath, [join(folder, 'entry.js')], { env, encoding: 'utf8' }))
}

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'bionabio-cache-'))
  mkdirSync(chunk(''))
  writeFileSync(chunk('a.js'), "exports.answer = () => 'first ' + require('./b.js').word")
  writeFileSync(chunk('b.js'), "exports.word = require('node:path').basename(__filename)")
  writeFileSync(
    join(folder, 'entry.js'),
    `const vm = require('node:vm')
    const taken = []
    vm.Script = class extends vm.Script {
      runInThisContext() {
        taken.push(this.cachedDataRejected === false)
        return super.runInThisContext()
      }
    }
    require = require(${JSON.stringify(LOADER)}).cachingRequire(__filename)
    console.log(JSON.stringify([require('./chunks/a.js').answer(), taken[0] ?? null]))`,
  )
})

afterEach(() => rmSync(folder, { recursive: true, force: true }))

test('the second start takes the cache of the first', () => {
  expect(start()).toEqual(['first b.js', false])
  expect(start()).toEqual(['first b.js', true])
})

test('a changed source of the same length never runs the old code', () => {
  start()
  writeFileSync(chunk('a.js'), readFileSync(chunk('a.js'), 'utf8').replace('first', 'other'))
  expect(start()).toEqual(['other b.js', false])
})

test.each([
  ['cut short', (bytes) => bytes.subarray(0, 2)],
  ['altered', (bytes) => bytes.fill(7, bytes.length - 40)],
])('a cache that was %s is ignored and made again', (_, damage) => {
  start()
  writeFileSync(cached('a.js'), damage(readFileSync(cached('a.js'))))
  expect(start()).toEqual(['first b.js', false])
  expect(start()).toEqual(['first b.js', true])
})

test('the caches of an older build are removed', () => {
  start()
  writeFileSync(cached('old.js'), '')
  start()
  expect(readdirSync(cached()).sort()).toEqual(['a.js', 'b.js'])
})

test('it starts with no folder, or one that cannot be written', () => {
  expect(start('')).toEqual(['first b.js', null])
  expect(start(chunk('a.js'))).toEqual(['first b.js', false])
})
