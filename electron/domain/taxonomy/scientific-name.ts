const SUBGENUS = /^(\p{L}+) \(\p{Lu}\p{Ll}+\) (?=\p{Ll})/u
const PARTICLES = /^(?:d[aeiou]s?|del|della|van|von|der|den|l[ae]|in|et)$/
const EPITHET = /^\p{L}[\p{L}-]+$/u
const OPEN_NAME = /\?|(?:^| )(?:spp?|ssp|cf|aff|gr|indet|nov|x|×|complexo?)(?:\.|\d| |$)/i

export interface NameParts {
  /** Genus, then the species and subspecies epithets that are there, in their conventional case. */
  words: string[]
  /** Whatever follows them: usually the authorship. */
  rest: string
}

export function capitalise(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1).toLowerCase()
}

/** "Artibeus sp.", "Myotis cf. nigricans", a hybrid or a doubt: an identification left open on purpose. */
export function isOpenName(text: string): boolean {
  return OPEN_NAME.test(text)
}

/** "Mus" and "Mus sp" are names, though "Mustela" starts so. One in small letters, or cut to a letter or two, may not be. */
export function mayBeCutShort(text: string): boolean {
  return /^\p{Ll}| (?!sp$)\p{L}{1,3}$/u.test(text)
}

/** Splits "Caluromys (Mallodelphys) lanatus (Olfers, 1818)" into the name proper and what follows it. */
export function splitScientificName(text: string): NameParts {
  const [genus = '', ...tokens] = text.replace(/\s+/g, ' ').trim().replace(SUBGENUS, '$1 ').split(' ')
  const shouted = genus === genus.toUpperCase()
  const words = [capitalise(genus)]
  for (const [index, token] of tokens.slice(0, 2).entries()) {
    const lower = token.toLowerCase()
    if (!EPITHET.test(token) || PARTICLES.test(lower)) break
    // A capital marks an author, save in "Desmodus Rotundus" and in text that is all capitals.
    const next = tokens[index + 1]
    const miscased =
      index === 0 ? next === undefined || shouted || next.startsWith('(') : shouted && next === undefined
    if (token !== lower && !miscased) break
    words.push(lower)
  }
  return { words, rest: tokens.slice(words.length - 1).join(' ') }
}

/** Only a citation that ends in its year, or Linnaeus's "L.", is safe to drop: anything else may be the author's remark. */
export function isAuthorship(text: string): boolean {
  return (
    /^\(?L\.\)?$/.test(text) ||
    /^\(?(?:\p{Ll}{1,5}[ '’]){0,2}\p{Lu}[^\d]*[ ,[](?:1[789]|20)\d\d[\]"”]?\)?$/u.test(text)
  )
}
