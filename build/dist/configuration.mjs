import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT } from '../setup/process.mjs'
import { RUNTIME_PACKAGES } from '../setup/system-packages.mjs'

const manifest = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'))

/**
 * @typedef {object} Product
 * @property {string} name The Linux package and executable. It is not `bionabio`, which is the npm command.
 * @property {string} title
 * @property {string} version
 * @property {string} description
 * @property {string} maintainer
 * @property {string[]} depends
 * @property {string} output
 * @property {boolean} forTests Installs beside the real app, and lets Playwright attach.
 */

/**
 * @param {{ version?: string, output: string, forTests: boolean }} options
 * @returns {Product}
 */
export function describeProduct({ version = manifest.version, output, forTests }) {
  return {
    name: forTests ? `${manifest.name}-teste` : manifest.name,
    title: forTests ? `${manifest.productName}-teste` : manifest.productName,
    version,
    description: 'Banco de amostras para vigilância de patógenos em fauna silvestre',
    maintainer: process.env.BIONABIO_MAINTAINER || 'BIONABIO <bionabio@example.invalid>',
    depends: RUNTIME_PACKAGES,
    output,
    forTests,
  }
}

/** @param {Product} product */
export function fusesOf({ forTests }) {
  return {
    runAsNode: false,
    // The app keeps no cookies, and encrypting them would ask for the keychain at each launch.
    enableCookieEncryption: false,
    // Off, it also erases NODE_EXTRA_CA_CERTS. A packaged app ignores NODE_OPTIONS's `--require` either way.
    enableNodeOptionsEnvironmentVariable: true,
    enableNodeCliInspectArguments: forTests,
    enableEmbeddedAsarIntegrityValidation: true,
    onlyLoadAppFromAsar: true,
    grantFileProtocolExtraPrivileges: false,
  }
}

/** electron-builder writes the update metadata only when it has a feed. The app always replaces this one. */
export const NO_FEED = 'https://updates.invalid'

/**
 * @param {string} name
 * @param {string[]} binaries
 */
function nativeModule(name, binaries) {
  return {
    from: `node_modules/${name}`,
    to: `node_modules/${name}`,
    filter: ['package.json', 'LICENSE*', 'lib/**', ...binaries],
  }
}

/**
 * @param {Product} product
 * @param {NodeJS.Platform} platform
 * @returns {import('electron-builder').Configuration}
 */
export function builderConfiguration(product, platform) {
  const { name, title, version, description, maintainer, depends, output } = product
  return {
    appId: `br.bionabio.${name}`,
    productName: title,
    extraMetadata: {
      name,
      productName: title,
      version,
      description,
      author: maintainer,
      homepage: process.env.BIONABIO_HOMEPAGE || 'https://example.invalid',
    },
    directories: { output, buildResources: 'build' },
    icon: 'resources/icon.png',
    artifactName: `${name}-\${version}-\${arch}.\${ext}`,
    files: [
      'out/**',
      '!out/*.sha256',
      '!out/main/cli.js',
      'resources/window-icon.png',
      nativeModule('better-sqlite3', [`prebuilds/${platform}-\${arch}.node`]),
      nativeModule('keytar', [`prebuilds/${platform}-\${arch}/*`]),
    ],
    asarUnpack: ['**/*.node'],
    // Every other library is in the bundle, so there is nothing to rebuild or collect.
    beforeBuild: async () => false,
    electronLanguages: ['pt-BR', 'pt_BR', 'en-US', 'en'],
    electronFuses: { ...fusesOf(product), resetAdHocDarwinSignature: true },
    publish: { provider: 'generic', url: NO_FEED },
    win: {
      target: 'nsis',
      icon: 'resources/icon.ico',
      signtoolOptions: { publisherName: process.env.BIONABIO_PUBLISHER_NAME || undefined },
    },
    nsis: {
      oneClick: true,
      perMachine: false,
      deleteAppDataOnUninstall: false,
      installerLanguages: ['pt_BR'],
      language: '1046',
    },
    mac: {
      target: ['dmg', 'zip'].map((target) => ({ target, arch: ['x64', 'arm64'] })),
      category: 'public.app-category.medical',
    },
    linux: { target: ['AppImage', 'deb'], executableName: name, category: 'Science', maintainer },
    deb: { depends, recommends: ['gnome-keyring', 'cups-client'] },
  }
}
