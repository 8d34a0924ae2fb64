import { fileURLToPath } from 'node:url'
import { ESLint } from 'eslint'
import { expect, it } from 'vitest'
import { contract } from '../../preload/contract.ts'

const cwd = fileURLToPath(new URL('../..', import.meta.url))
const eslint = new ESLint({ cwd, overrideConfigFile: 'build/eslint.config.mjs' })

it.each([
  ['electron/domain/a.ts', "export * from 'node:fs'", ['bionabio/layers']],
  ['electron/server/a/b.ts', "export { app } from 'electron'", ['bionabio/layers']],
  ['electron/main/a.ts', "await import('../server/start.ts')", ['bionabio/layers']],
  ['electron/main/a.ts', "export { ipcMain } from 'electron'", ['no-restricted-imports']],
  ['renderer/a.ts', "export { contract } from '../preload/contract.ts'", ['bionabio/layers']],
  ['renderer/a.ts', "export type { Contract } from '../preload/contract.ts'", []],
  ['electron/cli/a.ts', "export * from '../client/api.ts'", []],
])('the linter judges %s with `%s`', async (filePath, code, rules) => {
  const [{ messages }] = await eslint.lintText(code, { filePath })
  expect(messages.map(({ ruleId }) => ruleId)).toEqual(rules)
})

it('no area declares a channel that another has, which would silently replace it', () => {
  const areas = Object.values(import.meta.glob('../../preload/channels/*.ts', { eager: true }))
  const declared = areas.flatMap((area) =>
    Object.values(area).flatMap((channels) => Object.entries(channels ?? {})),
  )
  const replaced = declared.filter(([name, channel]) => name in contract && contract[name] !== channel)
  expect(declared.map(([name]) => name)).toEqual(expect.arrayContaining(Object.keys(contract)))
  expect(replaced.map(([name]) => name)).toEqual([])
})
