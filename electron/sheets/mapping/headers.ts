import { ENTITIES, ENTITY_NAMES, isExportOnly, type Entity } from '../../domain/catalogue/entities.ts'
import { BUILT_IN_VOCABULARIES, findTerm } from '../../domain/catalogue/vocabularies.ts'
import { TARGETS, type FieldUse, type Target } from '../../domain/imports/mapping.ts'
import { unitSymbol } from '../../domain/parse/number.ts'
import { fold, squash } from '../../domain/text.ts'
import { cellText, type Cell } from '../read/workbook.ts'

/** The columns that a workbook of refused rows adds. An import passes over them. */
export const REASON_HEADER = 'Motivo da recusa'
export const ORIGIN_HEADER = 'Linha original'

const OWN_HEADERS = new Set([REASON_HEADER, ORIGIN_HEADER].map(squash))
const GUIDE_SHEETS = new Set(['instrucoes', 'listas', 'leiame'])

export function isOwnHeader(header: string): boolean {
  return OWN_HEADERS.has(squash(header))
}

/** The template's sheets that hold no data. */
export function isGuideSheet(name: string): boolean {
  return GUIDE_SHEETS.has(squash(name))
}

/** The entity that a sheet's name stands for. `Hospedeiros (2)` continues `Hospedeiros`. */
export function entityOfSheet(name: string): Entity | undefined {
  const key = squash(name).replace(/^\d+|\d+$/g, '')
  return ENTITY_NAMES.find((entity) => {
    const { sheet, label } = ENTITIES[entity]
    return [sheet, label, entity, `${entity}s`].some((known) => squash(known) === key)
  })
}

export interface HeaderMatch extends Pick<FieldUse, 'unit' | 'part' | 'dateOrder'> {
  target: Target
  /** Lower is surer: the label, the backend name, the form name, another accepted header. */
  rank: number
}

const BY_HEADER = new Map<string, HeaderMatch[]>()

function accept(header: string, match: HeaderMatch): void {
  const key = squash(header)
  BY_HEADER.set(
    key,
    [...(BY_HEADER.get(key) ?? []), match].sort((a, b) => a.rank - b.rank),
  )
}

for (const target of TARGETS.values()) {
  if (isExportOnly(target.entity)) continue
  const { name, field } = target
  accept(field.label, { target, rank: 0 })
  accept(name, { target, rank: 1 })
  if (field.formName) accept(field.formName, { target, rank: 2 })
  for (const header of field.headers ?? []) accept(header, { target, rank: 3 })
  if (name.startsWith('measurement_value_')) {
    accept(name.replace('_value_', '_unit_'), { target, rank: 1, part: 'unit' })
    for (const header of field.headers ?? []) accept(`${header} units`, { target, rank: 3, part: 'unit' })
    accept(`unidade do ${field.label}`, { target, rank: 3, part: 'unit' })
  }
}

/** Brackets that only say how to fill the column in. Others, such as "(filhote)", change its meaning. */
const HINT =
  /^(?:[dma]{1,4}[-/].*|y{4}.*|graus.*|decima.*|°|gms|dms|wgs.*|sirgas.*|sigla|obrigatori[oa]|opcional|s(?:im)?\/n(?:ao)?|m\/f.*)$/

/** The header without its `*` and its unit or hint, and what those say about reading the column. */
export function splitHeader(header: string): { name: string } & Pick<FieldUse, 'unit' | 'dateOrder'> {
  const plain = header.normalize('NFKC').replaceAll('*', '').replace(/\s+/g, ' ').trim()
  const bracketed = /^(.+?) ?[([](?:em )?([^()[\]]+)[)\]]$/i.exec(plain)
  const [, name, suffix] = bracketed ?? /^(.+?)[\s_,.-]+(?:em )?(\p{L}+)$/u.exec(plain) ?? []
  if (!name || !suffix) return { name: plain }
  const unit = unitSymbol(suffix.trim())
  if (unit) return { name, unit }
  if (bracketed && /^mm?[-/.]dd?[-/.]/i.test(suffix)) return { name, dateOrder: 'mdy' }
  const isSynonym = BY_HEADER.get(squash(suffix))?.some(({ target }) =>
    BY_HEADER.get(squash(name))?.some((other) => other.target === target),
  )
  if (bracketed && (isSynonym || HINT.test(fold(suffix)))) return { name }
  // A unit that we cannot convert must reach the check, which refuses it.
  return /^(?:lbs?|oz|in|pol|ft|km|t)$/i.test(suffix) ? { name, unit: suffix } : { name: plain }
}

/** Every field that a header may name, the surest first. */
export function matchHeader(header: string): HeaderMatch[] {
  const whole = BY_HEADER.get(squash(header))
  if (whole) return whole
  const { name, ...reading } = splitHeader(header)
  const matches = (BY_HEADER.get(squash(name)) ?? []).map((match) => ({ ...match, ...reading }))
  return reading.unit ? matches.filter(({ target }) => target.field.type === 'number') : matches
}

/** The same in the sheet of one entity. The headers of a sheet that only exports write mean nothing in any other. */
export function matchHeaderIn(entity: Entity, header: string): HeaderMatch[] {
  if (!isExportOnly(entity)) return matchHeader(header).filter(({ target }) => target.entity === entity)
  return [...TARGETS.values()]
    .filter((target) => target.entity === entity)
    .filter(({ name, field }) => [name, field.label].some((known) => squash(known) === squash(header)))
    .map((target) => ({ target, rank: 0 }))
}

/** Where a header may mean two fields, a list whose terms are not in the column gives way. */
export function bestMatch(matches: readonly HeaderMatch[], cells: readonly Cell[]): HeaderMatch | undefined {
  const fits = ({ target: { field } }: HeaderMatch): boolean => {
    const terms = field.vocabulary && BUILT_IN_VOCABULARIES[field.vocabulary]
    return !terms || cells.length === 0 || cells.some((cell) => findTerm(terms, cellText(cell)))
  }
  return matches.find(fits) ?? matches[0]
}

export function fieldUse(
  header: string,
  column: number,
  { target, unit, part, dateOrder }: HeaderMatch,
): FieldUse {
  return {
    header,
    column,
    as: 'field',
    field: target.id,
    ...(unit && { unit }),
    ...(part && { part }),
    ...(dateOrder && { dateOrder }),
  }
}
