import type { ColumnUse, Mapping, SheetMapping } from '../../domain/imports/mapping.ts'
import { parsed, refused, type Parsed } from '../../domain/parse/result.ts'
import { fold, squash } from '../../domain/text.ts'
import type { Sheet, Workbook } from '../read/workbook.ts'
import { guessSheet } from './guess.ts'
import { splitHeader } from './headers.ts'
import { headerTexts, tableOf, TOP_ROWS } from './table.ts'

interface Source {
  header: string
  column: number
}

interface Fit {
  saved: SheetMapping
  headerRow: number
  /** The headers that the mapping uses and the sheet lacks. */
  missing: string[]
}

const headerKey = (header: string): string => squash(header) || header

function sourcesOf(saved: SheetMapping): Source[] {
  return [...saved.columns.filter((use) => use.as !== 'ignore'), ...(saved.only ? [saved.only] : [])]
}

function bestFit(saved: SheetMapping, sheet: Sheet): Fit {
  const needed = [...new Set(sourcesOf(saved).map(({ header }) => header))].filter(Boolean)
  const rows = [
    ...sheet.rows.filter(({ number }) => number === saved.headerRow),
    ...sheet.rows.slice(0, TOP_ROWS),
  ]
  const fits = rows.map((row) => {
    const present = new Set(headerTexts(row).map(headerKey))
    return {
      saved,
      headerRow: row.number,
      missing: needed.filter((header) => !present.has(headerKey(header))),
    }
  })
  // The header may be repeated down the sheet: the first one counts.
  fits.sort((a, b) => a.missing.length - b.missing.length || a.headerRow - b.headerRow)
  return fits[0] ?? { saved, headerRow: 1, missing: needed }
}

/** The saved sheet with each column where this file has it. Columns that it does not know are ignored. */
function rebind({ saved, headerRow }: Fit, sheet: Sheet): SheetMapping {
  const { headers, filled } = tableOf(sheet, headerRow)
  const keys = headers.map(headerKey)
  const locate = <T extends Source>(source: T): T => {
    if (source.header === '') return source
    const key = headerKey(source.header)
    const exact = headers.flatMap((header, column) => (header === source.header ? [column] : []))
    const places = exact.length > 0 ? exact : keys.flatMap((other, column) => (other === key ? [column] : []))
    const before = new Set(
      saved.columns
        .filter((use) => use.header === source.header && use.column < source.column)
        .map((use) => use.column),
    )
    return { ...source, column: places[before.size] ?? places[0] ?? -1 }
  }

  const columns = saved.columns.map(locate).filter(({ column }) => column >= 0)
  const known = new Set(columns.map(({ column }) => column))
  const added = headers.flatMap((header, column): ColumnUse[] =>
    known.has(column) || (header === '' && !filled[column]) ? [] : [{ header, column, as: 'ignore' }],
  )
  return {
    ...saved,
    name: sheet.name,
    headerRow,
    columns: [...columns, ...added].sort((a, b) => a.column - b.column),
    ...(saved.only && { only: locate(saved.only) }),
  }
}

/**
 * A saved mapping, bound to this file by its headers: sheets may be renamed, columns moved and title rows added.
 * Refused, with the missing headers named, if it fits no sheet, or not the sheet of its own name.
 */
export function applyMapping(saved: Mapping, workbook: Workbook): Parsed<Mapping> {
  const active = saved.sheets.filter((sheet) => !sheet.skip && sourcesOf(sheet).length > 0)
  const misfit = (fit: Fit | undefined, sheet: string): Parsed<never> =>
    refused(
      'mapping_misfit',
      fit
        ? `O mapeamento não serve para este arquivo: na aba "${sheet}" faltam as colunas ${fit.missing.map((header) => `"${header}"`).join(', ')}.`
        : 'O mapeamento não usa nenhuma coluna.',
    )

  const sheets: SheetMapping[] = []
  let nearest: { fit: Fit; sheet: string } | undefined
  for (const sheet of workbook.sheets) {
    const namesake = saved.sheets.find(({ name }) => fold(name) === fold(sheet.name))
    const fits = (namesake ? active.filter((each) => each === namesake) : active).map((each) =>
      bestFit(each, sheet),
    )
    const [fit] = fits.sort(
      (a, b) => a.missing.length - b.missing.length || sourcesOf(b.saved).length - sourcesOf(a.saved).length,
    )
    if (fit?.missing.length === 0) {
      sheets.push(rebind(fit, sheet))
      continue
    }
    if (fit && namesake && sheet.rows.length > 0) return misfit(fit, sheet.name)
    if (fit && fit.missing.length < (nearest?.fit.missing.length ?? Infinity))
      nearest = { fit, sheet: sheet.name }
    sheets.push({ ...guessSheet(sheet), skip: true })
  }
  return sheets.some((sheet) => !sheet.skip)
    ? parsed({ ...saved, sheets })
    : misfit(nearest?.fit, nearest?.sheet ?? '')
}

/** Marks each order of dates as one that the person is to confirm for this file, or as one to follow. */
export function withOrdersToConfirm(mapping: Mapping, confirm: boolean): Mapping {
  const marked = (use: ColumnUse): ColumnUse => {
    if (use.as !== 'field' || !use.dateOrder) return use
    const isInHeader = splitHeader(use.header).dateOrder === use.dateOrder
    return { ...use, confirmOrder: (confirm && !isInHeader) || undefined }
  }
  return {
    ...mapping,
    sheets: mapping.sheets.map((sheet) => ({ ...sheet, columns: sheet.columns.map(marked) })),
  }
}

/** Whether two mappings of one file give each column the same use, whatever its options. */
export function haveSameUses(a: Mapping, b: Mapping): boolean {
  const uses = ({ sheets }: Mapping): string =>
    JSON.stringify(
      sheets.map(
        ({ skip, columns }) =>
          skip || columns.map((use) => [use.column, use.as === 'field' ? use.field : use.as]),
      ),
    )
  return uses(a) === uses(b)
}

/** Of the saved mappings that fit the file, the one that uses most of its columns; the earlier one on a tie. */
export function findMapping(saved: readonly Mapping[], workbook: Workbook): Mapping | null {
  const used = (mapping: Mapping): number =>
    mapping.sheets.flatMap((sheet) => (sheet.skip ? [] : sourcesOf(sheet))).length
  const fitting = saved
    .map((mapping) => applyMapping(mapping, workbook))
    .flatMap((result) => (result.ok ? [result.value] : []))
  return fitting.sort((a, b) => used(b) - used(a))[0] ?? null
}
