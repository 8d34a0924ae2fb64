import { searchKey, splitNames } from '../taxonomy/name-index.ts'
import { fold } from '../text.ts'
import type { ListedPathogen } from './schemas.ts'

/** A test of several targets, such as "Rickettsia e Ehrlichia", belongs under neither. */
const SEVERAL = /[/+,&]| (?:e|ou|and|or) /

/** These are viruses of livestock, and no kind of "peste", which is Yersinia pestis. */
const NOT_PLAGUE = /^peste (?:suina|bovina|equina|aviaria|d[eo]s? pequenos)/

export function namesSeveral(name: string): boolean {
  return SEVERAL.test(fold(name))
}

/** The form in which a filter names a pathogen: "Leptospira", "leptospira sp." and "Leptospira spp." are one. */
export function pathogenKey(name: string): string {
  return searchKey(name).replace(/ spp?$/, '')
}

/** Its former and common names. "vírus da raiva (RABV)" also gives "raiva" and "rabv". */
function otherKeys({ vernacular_name, former_names }: ListedPathogen): string[] {
  const common = (vernacular_name ?? '')
    .split(/[()]/)
    .flatMap(splitNames)
    .map(searchKey)
    .flatMap((name) => [name, name.replace(/^(?:virus|doenca) (?:d[aeo]s? )?/, '')])
  return [...new Set([...former_names.map(pathogenKey), ...common])].filter(Boolean)
}

/** The names that may be its group's, the narrowest first: its first words, then a word like "coronavirus". */
function groupKeys(name: string): string[] {
  if (namesSeveral(name) || NOT_PLAGUE.test(fold(name))) return []
  const words = name.split(' ')
  const starts = words.map((_, at) => words.slice(0, words.length - 1 - at).join(' '))
  return [...starts, ...words.filter((word) => /.virus$/.test(fold(word)))].map(pathogenKey).filter(Boolean)
}

function unlisted(scientific_name: string): ListedPathogen {
  return { scientific_name, type: null, vernacular_name: null, former_names: [], parent_name: null }
}

/**
 * Which pathogen includes which. The parent that a list or a person gave decides. Without one the name does: "Raiva" and
 * "Rabies virus" are other names of Lyssavirus rabies, and "Leptospira santarosai" is under "Leptospira spp.".
 */
export class PathogenTree {
  readonly #byName = new Map<string, ListedPathogen>()
  readonly #byKey = new Map<string, ListedPathogen>()
  readonly #byOtherKey = new Map<string, ListedPathogen[]>()

  constructor(pathogens: readonly ListedPathogen[]) {
    for (const pathogen of pathogens) this.#byName.set(fold(pathogen.scientific_name), { ...pathogen })
    // A sheet may name a parent that has no row of its own.
    for (const { parent_name: parent, type } of pathogens)
      if (parent && !this.#byName.has(fold(parent)))
        this.#byName.set(fold(parent), { ...unlisted(parent), type })
    for (const pathogen of this.#byName.values()) {
      const key = pathogenKey(pathogen.scientific_name)
      const earlier = this.#byKey.get(key)
      if (!earlier?.parent_name && !earlier?.vernacular_name) this.#byKey.set(key, pathogen)
      for (const other of otherKeys(pathogen))
        this.#byOtherKey.set(other, [...(this.#byOtherKey.get(other) ?? []), pathogen])
    }
  }

  get pathogens(): ListedPathogen[] {
    return [...this.#byName.values()]
  }

  find(name: string): ListedPathogen | undefined {
    return this.#byName.get(fold(name))
  }

  /** The pathogen that this one is just another name of. */
  synonymOf(pathogen: ListedPathogen): ListedPathogen | undefined {
    const meant = this.#meantBy(pathogenKey(pathogen.scientific_name))
    if (meant === pathogen) return undefined
    return !pathogen.parent_name || this.find(pathogen.parent_name) === meant ? meant : undefined
  }

  parentOf(pathogen: ListedPathogen): ListedPathogen | undefined {
    if (pathogen.parent_name) return this.find(pathogen.parent_name)
    return (
      this.synonymOf(pathogen) ??
      groupKeys(pathogen.scientific_name)
        .map((key) => this.#meantBy(key))
        .find((group) => group && group !== pathogen)
    )
  }

  /** The pathogen, listed or not, and then each group that includes it. */
  lineage(name: string): ListedPathogen[] {
    const line = new Set<ListedPathogen>()
    let next: ListedPathogen | undefined = this.find(name) ?? unlisted(name)
    for (; next && !line.has(next); next = this.parentOf(next)) line.add(next)
    return [...line]
  }

  /** Every `pathogenKey` that means this pathogen. A former name that now names another does not. */
  keysOf(pathogen: ListedPathogen): string[] {
    const free = otherKeys(pathogen).filter((key) => {
      const holder = this.#byKey.get(key)
      return !holder?.parent_name || this.find(holder.parent_name) === pathogen
    })
    return [pathogenKey(pathogen.scientific_name), ...free]
  }

  /** Why `name` cannot be put under `parent`; null where it can. */
  parentProblem(name: string, parent: string): string | null {
    if (fold(name) === fold(parent)) return 'Um patógeno não pode pertencer a si mesmo.'
    return this.lineage(parent).some(({ scientific_name }) => fold(scientific_name) === fold(name))
      ? `"${parent}" já pertence a "${name}", e por isso não pode ser o seu grupo.`
      : null
  }

  /** Takes note of a change, so that the next `parentProblem` knows of it. */
  setParent(name: string, parent: string | null): void {
    for (const each of parent ? [name, parent] : [name])
      if (!this.find(each)) this.#byName.set(fold(each), unlisted(each))
    Object.assign(this.find(name) ?? {}, { parent_name: parent })
  }

  /** "leptospirose" is said of a genus and of its species, and means the genus. Said of two strangers, it means neither. */
  #meantBy(key: string): ListedPathogen | undefined {
    const named = this.#byKey.get(key)
    const holders = this.#byOtherKey.get(key) ?? []
    const [widest, another] = holders.filter(
      ({ parent_name }) => !holders.some((holder) => holder === this.find(parent_name ?? '')),
    )
    if (!widest || another) return named
    return named?.parent_name && this.find(named.parent_name) !== widest ? named : widest
  }
}
