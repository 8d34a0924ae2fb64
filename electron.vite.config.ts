import { existsSync, readdirSync } from 'node:fs'
import { basename, resolve } from 'node:path'
import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'
import { normalizePath, type Plugin } from 'vite'

const workers = readdirSync('electron/workers').filter((name) => name.endsWith('.ts'))
const entries = [
  ['index', 'electron/main/entry.ts'],
  ['cli', 'electron/cli/main.ts'],
  ['code-cache', 'build/code-cache.ts'],
  ...workers.map((name) => [basename(name, '.ts'), `electron/workers/${name}`]),
].filter(([, path = '']) => existsSync(path))

/** The processes whose start a person waits for. */
const CACHED_ENTRIES = ['index', 'server-process']
const CACHING_REQUIRE = "require = require('./code-cache.js').cachingRequire(__filename);"

const quiet = { reportCompressedSize: false }

/** Node loads CommonJS a good deal faster than modules, and every process pays that at its start. */
const markCommonJs: Plugin = {
  name: 'mark-commonjs',
  generateBundle() {
    this.emitFile({ type: 'asset', fileName: 'package.json', source: '{ "type": "commonjs" }\n' })
  },
}

/** By library: what it loads for options that the app never sets. Each would cost every launch. */
const LEFT_OUT = {
  conf: ['ajv/dist/2020.js', 'ajv-formats', 'semver'],
  fastify: [
    '@fastify/ajv-compiler',
    '@fastify/fast-json-stringify-compiler',
    'light-my-request',
    'node:http2',
    'pino',
  ],
}

/** A plugin, because an alias does not reach the `require` calls of libraries. */
const standIns: Plugin = {
  name: 'stand-ins',
  enforce: 'pre',
  resolveId(id, importer = '') {
    if (id === 'buffer-crc32') return resolve('build/native-crc32.ts')
    const leftOut = Object.entries(LEFT_OUT).some(
      ([library, ids]) => ids.includes(id) && normalizePath(importer).includes(`/node_modules/${library}/`),
    )
    return leftOut ? resolve('build/left-out.ts') : null
  },
}

export default defineConfig({
  main: {
    plugins: [markCommonJs, standIns],
    // The client uses axios over fetch, so its Node adapter would only be loaded for nothing.
    resolve: { alias: { axios: resolve('node_modules/axios/dist/esm/axios.js') } },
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
          chunkFileNames: 'chunks/[name]-[hash].js',
          dynamicImportInCjs: false,
          intro: ({ isEntry, name }) => (isEntry && CACHED_ENTRIES.includes(name) ? CACHING_REQUIRE : ''),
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
      rolldownOptions: {
        input: resolve('renderer/index.html'),
        // V8's hint to compile a file whole, which puts all of it in Chromium's code cache.
        output: { postBanner: ({ isEntry }) => (isEntry ? '//# allFunctionsCalledOnLoad' : '') },
      },
    },
  },
})
