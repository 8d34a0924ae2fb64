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
