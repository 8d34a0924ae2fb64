import { existsSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { FEATURES } from '../../electron/server/features.ts'
import { BASE_CALLS } from '../support/base-api.ts'
import { ADMIN_SECTIONS, ROUTES } from '../support/screens.ts'

const DOCS = new URL('../../docs/', import.meta.url)
const lines = readFileSync(new URL('features.md', DOCS), 'utf8').split('\n')

const isRule = (line = '') => line.startsWith('| -')
const rows = lines
  .filter((line, index) => line.startsWith('|') && !isRule(line) && !isRule(lines[index + 1]))
  .map((line) => {
    const cells = line.split('|').slice(1, -1)
    return {
      subject: cells[0].trim(),
      tests: [...cells.at(-1).matchAll(/`([\w/.-]+\.(?:test|spec)\.ts)`/g)].map((match) => match[1]),
    }
  })

const listed = (pattern: RegExp) => rows.flatMap(({ subject }) => pattern.exec(subject)?.[1] ?? []).sort()

test('the page lists the calls of the base API, each once', () => {
  expect(listed(/^`([A-Z]+ \/.*)`$/)).toEqual(Object.keys(BASE_CALLS).sort())
})

test('every other call is under a listed path, and every such path has a call', () => {
  const folders = listed(/^Under `(.*)`$/)
  const others = FEATURES.flatMap(({ routes }) => routes)
    .filter(({ method, path }) => !(`${method} ${path}` in BASE_CALLS))
    .map(({ path }) => folders.find((folder) => path.startsWith(folder)) ?? path)
  expect([...new Set(others)].sort()).toEqual(folders)
})

test('the page lists the routes and the administration sections, each once', () => {
  expect(listed(/^`(\/.*)`$/)).toEqual([...ROUTES, ...ADMIN_SECTIONS].sort())
})

test('every row names a test, and every test named exists', () => {
  expect(rows.filter(({ tests }) => tests.length === 0)).toEqual([])
  const named = new Set(rows.flatMap(({ tests }) => tests))
  expect([...named].filter((file) => !existsSync(new URL(`../tests/${file}`, DOCS)))).toEqual([])
})
