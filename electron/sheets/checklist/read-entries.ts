import { BUILT_IN_VOCABULARIES, findTerm } from '../../domain/catalogue/vocabularies.ts'
import type { ChecklistChoice, ChecklistPreview, ColumnRole } from '../../domain/checklists/schemas.ts'
import { BLANK_ENTRY, mergeEntries, type ChecklistEntry } from '../../domain/checklists/entries.ts'
import { isBlankMarker, quoted } from '../../domain/parse/clean.ts'
import { mergeNames, splitNames } from '../../domain/taxonomy/name-index.ts'
import { capitalise, isOpenName, splitScientificName } from '../../domain/taxonomy/scientific-name.ts'
import { STARTER_TAXA } from '../../domain/taxonomy/starter-taxa.ts'
import { fold, squash } from '../../domain/text.ts'
import { columnLetter } from '../../domain/imports/cell-place.ts'
import { cellText, type Row } from '../read/workbook.ts'
import { SPECIES_RANK } from './guess-columns.ts'

const MAX_NAME_LENGTH = 200
const MAX_LISTED_PROBLEMS = 20
const NOT_VALID = /sinonim|synonym|invalid|unaccepted|naoaceit|misapplied/

export interface Checklist {
  entries: ChecklistEntry[]
  counts: ChecklistPreview['counts']
  problems: string[]
}

type Choice = Required<ChecklistChoice>

const CLASS_OF_ORDER = new Map(STARTER_TAXA.map(({ order, classe }) => [order?.toLowerCase(), classe]))

/** Known for the orders of the starter list: national lists of one class seldom have a column for it. */
export function classOfOrder(order: string): string | null {
  return CLASS_OF_ORDER.get(firstWord(order)?.toLowerCase()) ?? null
}

/** "DIDELPHIDAE Gray, 1821" is Didelphidae. */
function firstWord(text: string): string | null {
  const [word] = /\p{L}+/u.exec(text) ?? []
  return word ? capitalise(word) : null
}

class RowProblem extends Error {
  readonly role: ColumnRole

  constructor(role: ColumnRole, message: string) {
    super(message)
    this.role = role
  }
}

function withoutAuthorship(text: string, role: ColumnRole): string | undefined {
  // Zoological names have no accents: one in a list is a spell checker's doing.
  const { words, rest } = splitScientificName(text.normalize('NFD').replace(/\p{M}/gu, ''))
  // Official lists do count a few undescribed or doubtful species: "Synallaxis sp.", "Lophornis cf. delattrei".
  if (isOpenName(`${words.join(' ')} ${rest.split(' ')[0]}`))
    return `${words.join(' ')} ${rest}`.replace(/ \(?\p{Lu}.*\d{4}\)?$/u, '').trim()
  if (/^\p{Ll}+ \p{Ll}{4,}/u.test(rest))
    throw new RowProblem(role, `${quoted(text)} não é um nome científico.`)
  return words.length > 1 ? words.join(' ') : undefined
}

/** Undefined for a host's rank above species. */
function readName(text: string, role: ColumnRole, { kind }: Choice): string | undefined {
  // The virus taxonomy gives a renamed taxon with its whole lineage: "Riboviria;…;Lyssavirus;Lyssavirus rabies".
  const own = (text.split(';').at(-1) ?? '').replace(/\s+/g, ' ').trim()
  if (!/^\p{Script=Latin}/u.test(own)) throw new RowProblem(role, `${quoted(text)} não é um nome científico.`)
  const name = kind === 'pathogens' ? own : withoutAuthorship(own, role)
  if (name && name.length > MAX_NAME_LENGTH)
    throw new RowProblem(role, `O nome tem mais de ${MAX_NAME_LENGTH} caracteres.`)
  return name
}

function readCategory(text: string, choice: Choice): string {
  const category = findTerm(BUILT_IN_VOCABULARIES.pathogen_category, text || (choice.group ?? ''))
  if (category) return category.code
  const found = text ? `${quoted(text)} não é uma categoria de patógeno.` : 'Falta a categoria do patógeno.'
  throw new RowProblem('type', `${found} Use Vírus, Bactéria, Fungo, Parasita ou Príon.`)
}

/** From the widest to the narrowest. */
const PATHOGEN_RANKS = ['order', 'family', 'subfamily', 'genus', 'subgenus', 'parent_name'] as const

interface ReadRow {
  /** Under its valid name. */
  entry: ChecklistEntry
  /** The row itself was a former name. */
  synonym: boolean
  /** The ranks above a pathogen, each under the one before. */
  groups: ChecklistEntry[]
}

function readRow(row: Row, choice: Choice): ReadRow | 'other-rank' {
  const text = (role: ColumnRole): string => {
    const column = choice.columns[role]
    const cell = column === undefined ? undefined : row.cells[column]
    if (typeof cell === 'object' && cell.kind === 'error')
      throw new RowProblem(role, `A célula tem o erro ${cell.code}.`)
    const value = cellText(cell)
    return isBlankMarker(value) ? '' : value
  }
  const rank = squash(text('rank'))
  if (rank && !SPECIES_RANK.test(rank)) return 'other-rank'
  const nameRole = choice.columns.name === undefined ? 'epithet' : 'name'
  const given =
    nameRole === 'name' ? text('name') : `${firstWord(text('genus')) ?? ''} ${text('epithet')}`.trim()
  if (given === '') throw new RowProblem(nameRole, 'Falta o nome científico.')
  const name = readName(given, nameRole, choice)
  if (name === undefined && rank)
    throw new RowProblem(nameRole, `${quoted(given)} não tem o epíteto da espécie.`)
  if (name === undefined) return 'other-rank'

  const valid = text('accepted_name') ? readName(text('accepted_name'), 'accepted_name', choice) : undefined
  const synonym = valid !== undefined && fold(valid) !== fold(name)
  if (!synonym && NOT_VALID.test(squash(text('status')))) {
    throw new RowProblem('status', `${quoted(name)} não é um nome válido, e a linha não diz qual é o válido.`)
  }
  // A comma also sets off the year of an authorship, which is no name.
  const former = splitNames(text('former_names'))
    .filter((other) => /^\p{L}/u.test(other))
    .flatMap((other) => readName(other, 'former_names', choice) ?? [])
  const scientific_name = synonym ? valid : name
  const isHost = choice.kind === 'taxa'
  if (!isHost && text('vernacular_name').length > MAX_NAME_LENGTH) {
    throw new RowProblem('vernacular_name', `Os nomes comuns somam mais de ${MAX_NAME_LENGTH} caracteres.`)
  }
  const ranks = (isHost ? [] : PATHOGEN_RANKS)
    .flatMap((role) => (text(role) && readName(text(role), role, choice)) || [])
    .filter((group) => fold(group) !== fold(scientific_name))
  const entry: ChecklistEntry = {
    scientific_name,
    vernacular_name: mergeNames(splitNames(text('vernacular_name'))).join(', ') || null,
    classe: isHost ? (firstWord(text('classe')) ?? classOfOrder(text('order')) ?? choice.group) : null,
    order: isHost ? firstWord(text('order')) : null,
    family: isHost ? firstWord(text('family')) : null,
    genus: isHost ? firstWord(scientific_name) : null,
    type: isHost ? null : readCategory(text('type'), choice),
    parent_name: ranks.at(-1) ?? null,
    former_names: synonym ? [name, ...former] : former,
  }
  const groups = ranks.map((group, at) => ({
    ...BLANK_ENTRY,
    scientific_name: group,
    vernacular_name: null,
    former_names: [],
    type: entry.type,
    parent_name: ranks[at - 1] ?? null,
  }))
  return { entry, synonym, groups }
}

/** One entry for each valid name. A row that cannot be read is counted and described, and the others go on. */
export function readEntries(body: Row[], choice: Choice): Checklist {
  const entries = new Map<string, ChecklistEntry>()
  const groups = new Map<string, ChecklistEntry>()
  const validNames = new Set<string>()
  const counts = { names: 0, synonyms: 0, other_ranks: 0, repeated: 0, problems: 0 }
  const problems: string[] = []
  for (const row of body) {
    try {
      const read = readRow(row, choice)
      if (read === 'other-rank') {
        counts.other_ranks++
        continue
      }
      const { entry, synonym } = read
      for (const group of read.groups)
        if (!groups.get(fold(group.scientific_name))?.parent_name)
          groups.set(fold(group.scientific_name), group)
      const key = fold(entry.scientific_name)
      const earlier = entries.get(key)
      const isFirstValid = !synonym && !validNames.has(key)
      entries.set(
        key,
        !earlier ? entry : isFirstValid ? mergeEntries(entry, earlier) : mergeEntries(earlier, entry),
      )
      counts.synonyms += entry.former_names.length
      if (isFirstValid) validNames.add(key)
      else if (!synonym) counts.repeated++
    } catch (error) {
      if (!(error instanceof RowProblem)) throw error
      const column = choice.columns[error.role] ?? choice.columns.name ?? 0
      if (counts.problems++ < MAX_LISTED_PROBLEMS)
        problems.push(`${choice.sheet}!${columnLetter(column)}${row.number}: ${error.message}`)
    }
  }
  for (const [key, group] of groups) entries.set(key, mergeEntries(entries.get(key) ?? group, group))
  return { entries: [...entries.values()], counts: { ...counts, names: validNames.size }, problems }
}
