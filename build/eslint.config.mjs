import js from '@eslint/js'
import reactHooks from 'eslint-plugin-react-hooks'
import { defineConfig } from 'eslint/config'
import globals from 'globals'
import typescript from 'typescript-eslint'

const RAW_IPC = {
  name: 'electron',
  importNames: ['ipcMain', 'ipcRenderer'],
  message: 'Declare a channel in preload/channels instead.',
}

/** Naming `default` and `promises` closes the other ways to these. */
const RAW_FILE_CALLS = ['node:fs', 'node:fs/promises', 'fs', 'fs/promises'].map((name) => ({
  name,
  importNames: [
    ...['rename', 'rm', 'rmdir', 'unlink'].flatMap((call) => [call, `${call}Sync`]),
    'cpSync',
    'default',
    'promises',
  ],
  message:
    'Rename and remove through electron/disk/retry.mjs. Copy with `cp`: on Windows, `cpSync` kills Node under a path with accents.',
}))

export default defineConfig(
  { ignores: ['out/', 'release/', 'test-results/', 'playwright-report/'] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: {
      'no-restricted-imports': ['error', { paths: [RAW_IPC] }],
      'no-empty-pattern': ['error', { allowObjectPatternsAsParameters: true }],
      eqeqeq: ['error', 'smart'],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    files: ['{electron,build}/**/*.{ts,mjs}'],
    ignores: ['electron/disk/retry.mjs'],
    rules: { 'no-restricted-imports': ['error', { paths: [RAW_IPC, ...RAW_FILE_CALLS] }] },
  },
  {
    files: ['electron/main/ipc/register.ts', 'preload/index.ts'],
    rules: { 'no-restricted-imports': ['error', { paths: RAW_FILE_CALLS }] },
  },
  {
    files: ['renderer/**/*.{ts,tsx}'],
    plugins: { 'react-hooks': { rules: reactHooks.rules } },
    rules: {
      'react-hooks/rules-of-hooks': 'error',
      'react-hooks/exhaustive-deps': 'error',
      'no-restricted-globals': [
        'error',
        'fetch',
        'XMLHttpRequest',
        'alert',
        'confirm',
        'prompt',
        'process',
        'Buffer',
      ],
    },
  },
  {
    files: ['electron/domain/**/*.ts'],
    rules: { 'no-restricted-globals': ['error', 'window', 'document', 'fetch', 'process', 'Buffer'] },
  },
)
