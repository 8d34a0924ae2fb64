import { readdirSync } from 'node:fs'
import { basename, resolve } from 'node:path'
import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'
import type { Plugin } from 'vite'

const workers = readdirSync('electron/workers').filter((name) => name.endsWith('.ts'))
const entries = [
  ['index', 'electron/main/entry.ts'],
  ['cli', 'electron/cli/main.ts'],
  ...workers.map((name) => [basename(name, '.ts'), `electron/workers/${name}`]),
]

const quiet = { reportCompressedSize: false }

/** Node loads CommonJS a good deal faster than modules, and every process pays that at its start. */
const markCommonJs: Plugin = {
  name: 'mark-commonjs',
  generateBundle() {
    this.emitFile({ type: 'asset', fileName: 'package.json', source: '{ "type": "commonjs" }\n' })
  },
}

const config = defineConfig({
  main: {
    plugins: [markCommonJs],
    build: {
      ...quiet,
      target: 'node24',
      // Libraries are bundled, since loading them file by file takes most of a launch. Native modules cannot be.
      externalizeDeps: { include: ['better-sqlite3', 'keytar', 'pg-native'] },
      license: { fileName: 'licenses.md' },
      rolldownOptions: {
        input: Object.fromEntries(entries),
        output: {
          format: 'cjs',
          entryFileNames: '[name].js',
          // Node's compile cache keeps an entry for each path, so a hash in the name would leave one behind at each update.
          chunkFileNames: 'chunks/[name].js',
          dynamicImportInCjs: false,
        },
      },
    },
  },
  preload: {
    build: {
      ...quiet,
      // A sandboxed preload cannot import anything, so it is one CommonJS file.
      externalizeDeps: false,
      rolldownOptions: { input: 'preload/index.ts', output: { format: 'cjs', entryFileNames: 'index.cjs' } },
    },
  },
  renderer: {
    root: 'renderer',
    plugins: [react()],
    build: {
      ...quiet,
      target: 'chrome146',
      minify: true,
      license: { fileName: 'licenses.md' },
      chunkSizeWarningLimit: 1000,
      // The content security policy takes fonts from files only.
      assetsInlineLimit: 0,
      rolldownOptions: { input: resolve('renderer/index.html') },
    },
  },
})

/** `build/setup/bundle.mjs` names the parts whose sources have changed. */
const wanted = process.env.BIONABIO_BUILD_PARTS?.split(',')

export default Object.fromEntries(Object.entries(config).filter(([part]) => wanted?.includes(part) ?? true))
