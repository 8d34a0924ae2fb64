import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses'
import { Arch, build, Platform } from 'electron-builder'
import { downloadPinnedRuntime, ensureElectron } from '../setup/electron-runtime.mjs'
import { ROOT, say, SetupError } from '../setup/process.mjs'
import { builderConfiguration, describeProduct, fusesOf } from './configuration.mjs'
import { computerFolderScript, makeDebianPackage } from './debian.mjs'

/** @typedef {import('./configuration.mjs').Product} Product */

const FUSE_ON = '1'.charCodeAt(0)

/**
 * A release build cannot be driven by the tests, so its fuses are read back from the binary.
 * @param {Product} product
 * @param {import('electron-builder').AfterPackContext} context
 */
async function verifyFuses(product, { appOutDir, electronPlatformName }) {
  const binary =
    { darwin: `${product.title}.app`, win32: `${product.title}.exe` }[electronPlatformName] ?? product.name
  const wire = await getCurrentFuseWire(join(appOutDir, binary))
  for (const [name, wanted] of Object.entries(fusesOf(product))) {
    const fuse =
      FuseV1Options[/** @type {keyof typeof FuseV1Options} */ (name.charAt(0).toUpperCase() + name.slice(1))]
    if ((wire[fuse] === FUSE_ON) !== wanted)
      throw new SetupError(`The fuse ${name} is not ${wanted ? 'on' : 'off'}.`)
  }
}

/**
 * @param {Product} product
 * @param {import('electron-builder').Configuration} [overrides]
 * @param {boolean} [dir] Stop at the unpacked folder.
 */
async function pack(product, overrides = {}, dir = false) {
  /** @type {import('electron-builder').AfterPackContext[]} */
  const packed = []
  /** @type {import('electron-builder').Configuration} */
  const config = {
    ...builderConfiguration(product, process.platform),
    ...overrides,
    afterPack: (context) => void packed.push(context),
  }
  await build({ projectDir: ROOT, config, dir, publish: 'never' })
  for (const context of packed) await verifyFuses(product, context)
  return packed[0]?.appOutDir ?? ''
}

/**
 * electron-builder takes one script for after the install, so ours is added to its own.
 * @param {Product} product
 */
function withComputerFolder(product) {
  const own = readFileSync(
    join(ROOT, 'node_modules/app-builder-lib/templates/linux/after-install.tpl'),
    'utf8',
  )
  const afterInstall = join(product.output, 'after-install.tpl')
  mkdirSync(product.output, { recursive: true })
  writeFileSync(afterInstall, `${own}\n${computerFolderScript(product)}\n`)
  return { deb: { ...builderConfiguration(product, 'linux').deb, afterInstall } }
}

/**
 * The Windows app's folder, from any system and with no download. The runtime may be a stand-in, which has no fuses.
 * @param {Product} product
 * @param {string} runtime A folder with `electron.exe`.
 */
async function packForWindows(product, runtime) {
  const config = {
    ...builderConfiguration(product, 'win32'),
    electronDist: runtime,
    electronFuses: null,
    publish: null,
  }
  await build({
    projectDir: ROOT,
    config,
    targets: Platform.WINDOWS.createTarget('dir', Arch.x64),
    publish: 'never',
  })
  say(`Made ${join(product.output, 'win-unpacked')} with no fuses: do not release it.`)
}

/** @param {string[]} args */
export async function makeInstallers(args) {
  const { values } = parseArgs({
    args,
    options: {
      release: { type: 'boolean', default: false },
      'for-tests': { type: 'boolean', default: false },
      version: { type: 'string' },
      out: { type: 'string' },
      'windows-runtime': { type: 'string' },
    },
  })
  const product = describeProduct({
    version: values.version,
    output: resolve(ROOT, values.out ?? 'release'),
    forTests: values['for-tests'],
  })
  if (values.release && product.forTests) throw new SetupError('A release cannot be a build for tests.')

  if (values['windows-runtime']) {
    if (values.release) throw new SetupError('A release needs the pinned Electron.')
    return packForWindows(product, resolve(values['windows-runtime']))
  }
  if (!product.forTests && downloadPinnedRuntime())
    return void (await pack(product, process.platform === 'linux' ? withComputerFolder(product) : {}))
  if (values.release)
    throw new SetupError("A release needs the pinned Electron, and Electron's download is out of reach.")
  if (process.platform !== 'linux' || process.arch !== 'x64')
    throw new SetupError("Without Electron's download, only Linux x64 can be packaged.")

  const { folder, pinned } = await ensureElectron()
  const unpacked = await pack(product, { electronDist: folder, publish: null }, true)
  say(
    `Made ${makeDebianPackage(product, unpacked)}${pinned ? '' : ' on a stand-in runtime: do not release it.'}`,
  )
}
