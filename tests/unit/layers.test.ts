import { fileURLToPath } from 'node:url'
import { ESLint } from 'eslint'
import { expect, it } from 'vitest'
import { contract } from '../../preload/contract.ts'

const cwd = fileURLToPath(new URL('../..', import.meta.url))
const eslint = new ESLint({ cwd, overrideConfigFile: 'build/eslint.config.mjs' })

it('the linter refuses raw IPC', async () => {
  const [{ messages }] = await eslint.lintText("export { ipcMain } from 'electron'", {
    filePath: 'electron/main/a.ts',
  })
  expect(messages.map(({ ruleId }) => ruleId)).toEqual(['no-restricted-imports'])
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
