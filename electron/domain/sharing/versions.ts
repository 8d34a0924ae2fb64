import manifest from '../../../package.json' with { type: 'json' }

/** Sent with every request, so that a server can say which computer is behind. */
export const VERSION_HEADER = 'x-bionabio-version'

/** The `code` of the 426 that a server gives an app that is too old for it. */
export const UPDATE_NEEDED = 'update_needed'

export interface Versions {
  version: string
  /** The oldest version that it works with, as its server or as its client. */
  oldest_version: string
}

/** Raise `oldest_version` only in a release that changes a call so that an older app would get it wrong. */
export const OWN_VERSIONS: Versions = { version: manifest.version, oldest_version: '0.1.0' }

/** A pre-release counts as its release. */
export function isOlder(version: string, than: string): boolean {
  const release = (text: string) => text.replace(/[-+].*/, '')
  return release(version).localeCompare(release(than), 'en', { numeric: true }) < 0
}

export function updateThisComputer(version: string, lab: Versions & { computer: string }): string {
  return `Atualize o BIONABIO neste computador: ele tem a versão ${version}, e o computador ${lab.computer}, que guarda os dados, tem a ${lab.version}.`
}

/** Which computer to update, said to the person at a workstation; null when the two work together. */
export function updateAdvice(lab: Versions & { computer: string }, own = OWN_VERSIONS): string | null {
  if (isOlder(own.version, lab.oldest_version)) return updateThisComputer(own.version, lab)
  if (isOlder(lab.version, own.oldest_version))
    return `Atualize o BIONABIO no computador ${lab.computer}, que guarda os dados: ele tem a versão ${lab.version}, e este tem a ${own.version}.`
  return null
}
