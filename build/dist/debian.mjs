// A .deb made with the system's own dpkg-deb, for where electron-builder cannot download its packaging tools.
import { createHash } from 'node:crypto'
import { chmodSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { removeSync, renameSync } from '../../electron/disk/retry.mjs'
import { attempt, ROOT, SetupError } from '../setup/process.mjs'
import { NO_FEED } from './configuration.mjs'

/** @typedef {import('./configuration.mjs').Product} Product */

/**
 * @param {string} path
 * @param {string[] | Buffer} content
 */
function write(path, content) {
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, Array.isArray(content) ? `${content.join('\n')}\n` : content)
}

/**
 * What the package runs as root once installed: it makes the folder where all of the computer's accounts keep one
 * database. Removing the package leaves it. A build for tests makes none.
 * @param {Product} product
 */
export function computerFolderScript({ title, forTests }) {
  const folder = `"$DPKG_ROOT/var/lib/${title.toLowerCase()}-dados"`
  return forTests ? '' : `[ -d ${folder} ] || mkdir -p -m 1777 ${folder}`
}

/**
 * @param {Product} product
 * @param {string} unpacked
 * @param {string} tree
 */
function layOut(product, unpacked, tree) {
  const { name, title, version, description, maintainer, depends } = product
  const home = join(tree, 'opt', title)
  mkdirSync(dirname(home), { recursive: true })
  renameSync(unpacked, home)
  removeSync(join(home, 'resources/default_app.asar'))
  // These two tell electron-updater how the app was installed, and where to keep a download.
  write(join(home, 'resources/package-type'), ['deb'])
  write(join(home, 'resources/app-update.yml'), [
    'provider: generic',
    `url: ${NO_FEED}`,
    `updaterCacheDirName: ${name}-updater`,
  ])
  write(
    join(tree, `usr/share/icons/hicolor/512x512/apps/${name}.png`),
    readFileSync(join(ROOT, 'resources/icon.png')),
  )
  write(join(tree, `usr/share/applications/${name}.desktop`), [
    '[Desktop Entry]',
    'Type=Application',
    `Name=${title}`,
    `Comment=${description}`,
    `Exec=/opt/${title}/${name}`,
    `Icon=${name}`,
    `StartupWMClass=${title}`,
    'Categories=Science;',
  ])
  write(join(tree, 'DEBIAN/control'), [
    `Package: ${name}`,
    `Version: ${version.replace('-', '~')}`,
    'Architecture: amd64',
    `Maintainer: ${maintainer}`,
    `Depends: ${depends.join(', ')}`,
    'Recommends: gnome-keyring',
    'Section: science',
    'Priority: optional',
    `Description: ${description}`,
  ])
  write(join(tree, 'DEBIAN/postinst'), ['#!/bin/sh', 'set -e', computerFolderScript(product)])
  chmodSync(join(tree, 'DEBIAN/postinst'), 0o755)
  mkdirSync(join(tree, 'usr/bin'))
  symlinkSync(`/opt/${title}/${name}`, join(tree, 'usr/bin', name))
  if (!attempt('chmod', ['-R', 'go+rX,go-w', tree]))
    throw new SetupError('Could not set the permissions of the package.')
  // Chromium's sandbox needs this where user namespaces are switched off.
  chmodSync(join(home, 'chrome-sandbox'), 0o4755)
}

/**
 * Turns electron-builder's `unpacked` folder into a package, with the feed file that announces it.
 * @param {Product} product
 * @param {string} unpacked
 */
export function makeDebianPackage(product, unpacked) {
  const { name, version, output, forTests } = product
  const tree = join(output, 'debian')
  const file = `${name}-${version}-amd64.deb`
  removeSync(tree, { recursive: true })
  layOut(product, unpacked, tree)
  if (
    !attempt('dpkg-deb', [
      '--root-owner-group',
      forTests ? '-Znone' : '-Zgzip',
      '--build',
      tree,
      join(output, file),
    ])
  )
    throw new SetupError('dpkg-deb failed.')
  removeSync(tree, { recursive: true })
  const bytes = readFileSync(join(output, file))
  const sha512 = createHash('sha512').update(bytes).digest('base64')
  write(join(output, 'latest-linux.yml'), [
    `version: ${version}`,
    'files:',
    `  - url: ${file}`,
    `    sha512: ${sha512}`,
    `    size: ${bytes.length}`,
    `releaseDate: '${new Date().toISOString()}'`,
  ])
  return join(output, file)
}
