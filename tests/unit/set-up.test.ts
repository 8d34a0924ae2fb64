import { execFile } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { expect, onTestFinished, test } from 'vitest'
import { computerFolderScript } from '../../build/dist/debian.mjs'
import { scratchFolder } from '../support/scratch.ts'

const ROOT = new URL('../../', import.meta.url)
const run = promisify(execFile)
const evaluate = (script, options) => run(process.execPath, ['--input-type=module', '-e', script], options)

test("a failed download of Electron says why: the mirror's answer, or the network's", async () => {
  const mirror = createServer((_request, response) => response.writeHead(403).end()).listen(0, '127.0.0.1')
  onTestFinished(() => void mirror.close())
  await once(mirror, 'listening')
  const env = {
    ...process.env,
    ELECTRON_MIRROR: `http://127.0.0.1:${mirror.address().port}/`,
    // Another system's build, which is never the one installed.
    ELECTRON_INSTALL_PLATFORM: process.platform === 'darwin' ? 'linux' : 'darwin',
    electron_config_cache: scratchFolder(),
  }
  const module = JSON.stringify(new URL('build/setup/electron-runtime.mjs', ROOT))
  const reason = async () =>
    (await evaluate(`console.log((await import(${module})).tryDownload())`, { env })).stdout
  expect(await reason()).toContain('403')
  await once(mirror.close(), 'close')
  expect(await reason()).toContain('ECONNREFUSED')
})

test('a library that asks for a newer Node installs with no warning', async () => {
  const folder = scratchFolder()
  for (const part of ['build/setup', 'electron/disk'])
    cpSync(new URL(part, ROOT), join(folder, part), { recursive: true })
  mkdirSync(join(folder, 'nova'))
  const library = { name: 'nova', version: '1.0.0', engines: { node: '>=99' } }
  writeFileSync(join(folder, 'nova/package.json'), JSON.stringify(library))
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ devDependencies: { nova: 'file:nova' } }))
  const outside = Object.entries(process.env).filter(([name]) => !name.startsWith('npm_'))
  const { stderr } = await evaluate("(await import('./build/setup/dependencies.mjs')).ensureDependencies()", {
    cwd: folder,
    env: { ...Object.fromEntries(outside), npm_config_offline: 'true' },
  })
  expect(stderr).not.toMatch(/warn|EBADENGINE/)
  expect(existsSync(join(folder, 'node_modules/nova/package.json'))).toBe(true)
})

test.runIf(process.platform === 'linux')(
  "the .deb makes the computer's folder, and keeps the permissions that it was given since",
  async () => {
    const root = scratchFolder()
    const folder = join(root, 'var/lib/bionabio-dados')
    const install = () =>
      run('sh', ['-ec', computerFolderScript({ title: 'BIONABIO' })], { env: { DPKG_ROOT: root } })
    await install()
    expect(statSync(folder).mode & 0o7777).toBe(0o1777)
    await run('chmod', ['1770', folder])
    await install()
    expect(statSync(folder).mode & 0o7777).toBe(0o1770)
  },
)
