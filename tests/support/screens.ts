import { existsSync, readdirSync, readFileSync } from 'node:fs'

const FEATURES = new URL('../../renderer/features/', import.meta.url)

// The declarations are read as text, because they load only inside a window.
const sources = readdirSync(FEATURES)
  .flatMap((folder) => ['ts', 'tsx'].map((extension) => new URL(`${folder}/feature.${extension}`, FEATURES)))
  .filter((file) => existsSync(file))
  .map((file) => readFileSync(file, 'utf8'))

/** The values of `key`, in each feature that fills `slot`. A declaration that cannot be read this way is an error. */
function literals(slot: string, key: string, narrow = (source: string) => source): string[] {
  return sources
    .filter((source) => source.includes(`${slot}:`))
    .flatMap((source) => {
      const found = [...narrow(source).matchAll(new RegExp(`\\b${key}(?:: '([^']+)'|[:,] )`, 'g'))]
      const values = found.map((match) => match[1])
      if (values.length === 0 || values.includes(undefined))
        throw new Error(`Write each ${key} of ${slot} as a string literal in:\n${source}`)
      return values
    })
}

const withoutReferences = (source: string) => source.replaceAll(/\.path\b/g, '')
const adminSlot = (source: string) => source.split('adminSections:')[1].split(/\n {2}\w+:/)[0]

/** Every route of the window, as declared: `/administracao/:section?`. */
export const ROUTES = literals('routes', 'path', withoutReferences)

export const ADMIN_SECTIONS = literals('adminSections', 'id', adminSlot).map((id) => `/administracao/${id}`)
