import { fileURLToPath } from 'node:url'
import { ESLint } from 'eslint'
import { expect, it } from 'vitest'

const cwd = fileURLToPath(new URL('../..', import.meta.url))
const eslint = new ESLint({ cwd, overrideConfigFile: 'build/eslint.config.mjs' })

it('the linter refuses raw IPC', async () => {
  const [{ messages }] = await eslint.lintText("export { ipcMain } from 'electron'", {
    filePath: 'electron/main/a.ts',
  })
  expect(messages.map(({ ruleId }) => ruleId)).toEqual(['no-restricted-imports'])
})

it.each([
  ['electron/server/a.ts', "export { renameSync } from 'node:fs'"],
  ['electron/client/a.ts', "export { unlink } from 'node:fs/promises'"],
  ['electron/main/a.ts', "import fs from 'node:fs'\nfs.rmSync('a')"],
  ['build/a.mjs', "export { cpSync } from 'node:fs'"],
])('the linter refuses a file call that fails on Windows, in %s', async (filePath, text) => {
  const [{ messages }] = await eslint.lintText(text, { filePath })
  expect(messages.map(({ ruleId }) => ruleId)).toEqual(['no-restricted-imports'])
})
