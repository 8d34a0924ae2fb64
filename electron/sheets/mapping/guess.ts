import { extraNameOf } from '../../domain/catalogue/extra-columns.ts'
import { TEMPLATE_ENTITIES, type Entity } from '../../domain/catalogue/entities.ts'
import {
  entitiesOf,
  MAPPING_VERSION,
  RECORD_CHAIN,
  type ColumnUse,
  type Mapping,
  type SheetMapping,
} from '../../domain/imports/mapping.ts'
import type { ListedPathogen } from '../../domain/pathogens/schemas.ts'
import type { Sheet, Workbook } from '../read/workbook.ts'
import { guessFlatColumns } from './guess-flat.ts'
import { bestMatch, entityOfSheet, fieldUse, isGuideSheet, isOwnHeader, matchHeaderIn } from './headers.ts'
import { missingTargets } from '../../domain/imports/missing.ts'
import { findHeaderRow, sampleCells, tableOf, type Table } from './table.ts'

export interface GuessOptions {
  /** Lets a column of zeros and ones be known, by its header, for a pathogen's results. */
  pathogens?: readonly ListedPathogen[]
}

export interface Guess {
  mapping: Mapping
  /** The file is laid out as the template, so the mapping needs no confirming. */
  template: boolean
}

function templateColumns(table: Table, entity: Entity): ColumnUse[] {
  return table.headers.flatMap((header, column): ColumnUse[] => {
    const source = { header, column }
    if (header === '' && !table.filled[column]) return []
    const name = extraNameOf(header)
    if (name) return [{ ...source, as: 'extra', entity, name }]
    const matches = matchHeaderIn(entity, header)
    const match = matches.length > 1 ? bestMatch(matches, sampleCells(table, column)) : matches[0]
    return [match ? fieldUse(header, column, match) : { ...source, as: 'ignore' }]
  })
}

function mappedCount(columns: readonly ColumnUse[]): number {
  return columns.filter((use) => use.as === 'field' || use.as === 'test').length
}

function hasUnknown({ columns }: SheetMapping): boolean {
  return columns.some((use) => use.as === 'ignore' && !isOwnHeader(use.header))
}

interface SheetGuess {
  mapping: SheetMapping
  /** Laid out as one of the template's sheets, and whether also named as it. */
  template: 'named' | 'unnamed' | null
  rows: number
}

function guess(sheet: Sheet, headerRow: number, options: GuessOptions): SheetGuess {
  const table = tableOf(sheet, headerRow)
  const rows = table.rows.length
  const withColumns = (columns: ColumnUse[]): SheetMapping => ({
    name: sheet.name,
    skip: false,
    headerRow,
    columns,
    fixed: {},
  })
  const named = entityOfSheet(sheet.name)
  const own = named && withColumns(templateColumns(table, named))
  const complete = (mapping: SheetMapping): boolean =>
    mappedCount(mapping.columns) > 0 && missingTargets(mapping).length === 0
  if (own && (rows === 0 || (!hasUnknown(own) && complete(own))))
    return { mapping: own, template: 'named', rows }

  const flat = withColumns(guessFlatColumns(table, options.pathogens ?? []))
  if (own) {
    // A sheet called "Amostras" may still be the lab's own, with the animal and the tests beside each sample.
    const isFlat = !complete(own) && mappedCount(flat.columns) > mappedCount(own.columns)
    const ignored = new Set(own.columns.filter((use) => use.as === 'ignore').map((use) => use.column))
    const hasChildren = flat.columns.some(
      (use) =>
        ignored.has(use.column) &&
        named === 'host' &&
        (use.as === 'test' || (use.as === 'field' && use.field === 'sample.material_sample')),
    )
    if (isFlat || hasChildren) return { mapping: flat, template: null, rows }
    return { mapping: own, template: mappedCount(own.columns) > 0 && complete(own) ? 'named' : null, rows }
  }

  const [single] = TEMPLATE_ENTITIES.map((entity) => withColumns(templateColumns(table, entity)))
    .filter(complete)
    .sort((a, b) => mappedCount(b.columns) - mappedCount(a.columns))
  const count = single ? mappedCount(single.columns) : 0
  if (single && count >= Math.max(2, mappedCount(flat.columns)) && count * 2 > single.columns.length) {
    // With no name to go by, a list of species could pass for one of pathogens, and an odd column may matter.
    const isRecord = entitiesOf(single).every((entity) => RECORD_CHAIN.some((link) => link === entity))
    return { mapping: single, template: isRecord && !hasUnknown(single) ? 'unnamed' : null, rows }
  }
  return { mapping: flat, template: null, rows }
}

/** A new guess for one sheet, as when the person picks another header row. */
export function guessSheet(
  sheet: Sheet,
  headerRow = findHeaderRow(sheet),
  options: GuessOptions = {},
): SheetMapping {
  return guess(sheet, headerRow, options).mapping
}

/** A mapping for every sheet of the file. Those that do not look like data are marked `skip`. */
export function guessMapping(workbook: Workbook, options: GuessOptions = {}): Guess {
  const guesses = workbook.sheets.map((sheet) => guess(sheet, findHeaderRow(sheet), options))
  const data = guesses.filter(({ mapping, rows }) => rows > 0 && !isGuideSheet(mapping.name))
  const named = guesses.filter(({ template }) => template === 'named')

  // Beside the template's sheets, a sheet of another name is someone's scratch work: listed, not imported.
  let chosen = named.some(({ rows }) => rows > 0)
    ? guesses.filter(({ mapping }) => entityOfSheet(mapping.name))
    : [
        ...named,
        ...data.filter(({ mapping, template }) => template !== null || mappedCount(mapping.columns) >= 2),
      ]
  if (chosen.length === 0) chosen = data.toSorted((a, b) => b.rows - a.rows).slice(0, 1)

  const sheets = guesses.map((each) => ({ ...each.mapping, skip: !chosen.includes(each) }))
  const template = chosen.length > 0 && chosen.every((each) => each.template !== null)
  return { mapping: { version: MAPPING_VERSION, sheets }, template }
}
