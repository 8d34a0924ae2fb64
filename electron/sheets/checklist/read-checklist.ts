import {
  rolesOf,
  type ChecklistChoice,
  type ChecklistColumns,
  type ChecklistKind,
  type ChecklistPreview,
} from '../../domain/checklists/schemas.ts'
import type { ChecklistEntry } from '../../domain/checklists/entries.ts'
import { columnLetter } from '../../domain/imports/cell-place.ts'
import { cellText, type Sheet, type Workbook } from '../read/workbook.ts'
import { findTable, guessColumns, guessKind, isOfViruses, type Table } from './guess-columns.ts'
import { classOfOrder, readEntries } from './read-entries.ts'

const SAMPLE_SIZE = 5

export interface ReadChecklist {
  preview: ChecklistPreview
  entries: ChecklistEntry[]
}

/** The one class that all the known orders of the sheet belong to, or Vírus for a sheet of viruses. */
function guessGroup({ body }: Table, kind: ChecklistKind, columns: ChecklistColumns): string | null {
  if (kind === 'pathogens') return columns.type === undefined && isOfViruses(body) ? 'Vírus' : null
  const { order, classe } = columns
  if (order === undefined || classe !== undefined) return null
  const [only = null, other] = new Set(
    body.flatMap(({ cells }) => classOfOrder(cellText(cells[order])) ?? []),
  )
  return other ? null : only
}

function describeColumns({ header, body }: Table): ChecklistPreview['headers'] {
  const width = body.reduce((widest, { cells }) => Math.max(widest, cells.length), header?.cells.length ?? 0)
  return Array.from({ length: width }, (_, index) => ({
    index,
    text: cellText((header ?? body[0])?.cells[index]),
  }))
    .filter(({ index, text }) => text !== '' || body.some(({ cells }) => cells[index] !== undefined))
    .map(({ index, text }) => ({
      index,
      label: `${columnLetter(index)}: ${text.slice(0, 60) || 'sem título'}`,
    }))
}

function findBlocker({ kind, columns, group }: Required<ChecklistChoice>): string | null {
  if (columns.name === undefined && (columns.genus === undefined || columns.epithet === undefined)) {
    return `Escolha a coluna do nome científico${kind === 'taxa' ? ', ou as do gênero e do epíteto' : ''}.`
  }
  if (kind === 'pathogens' && columns.type === undefined && !group)
    return 'Escolha a categoria dos patógenos, ou a coluna que a informa.'
  return null
}

function readSheet(workbook: Workbook, sheet: Sheet, asked: ChecklistChoice): ReadChecklist {
  const table = findTable(sheet)
  const kind = asked.kind ?? guessKind(table)
  const given = asked.columns ?? guessColumns(table, kind)
  const columns: ChecklistColumns = {}
  for (const role of rolesOf(kind)) if (given[role] !== undefined) columns[role] = given[role]
  const group = asked.group === undefined ? guessGroup(table, kind, columns) : asked.group || null
  const choice = { sheet: sheet.name, kind, columns, group }
  const blocker = findBlocker(choice)
  const { entries, counts, problems } = readEntries(blocker ? [] : table.body, choice)
  const preview: ChecklistPreview = {
    sheets: workbook.sheets.map(({ name, rows }) => ({ name, rows: rows.length })),
    choice,
    headers: describeColumns(table),
    counts,
    sample: entries.slice(0, SAMPLE_SIZE).map((entry) => ({
      name: entry.scientific_name,
      common: entry.vernacular_name ?? '',
      group: [entry.type, entry.classe, entry.order, entry.family, entry.parent_name]
        .filter(Boolean)
        .join(' › '),
      former: entry.former_names.join(', '),
    })),
    problems,
    blocker:
      blocker ??
      (entries.length === 0 ? 'Nenhum nome de espécie foi encontrado com esta aba e estas colunas.' : null),
  }
  return { preview, entries }
}

/** Reads the chosen sheet, or else the one that gives the most names. Undefined when there is no sheet of that name. */
export function readChecklist(workbook: Workbook, asked: ChecklistChoice = {}): ReadChecklist | undefined {
  return workbook.sheets
    .filter(({ name }) => name === (asked.sheet ?? name))
    .toSorted((a, b) => b.rows.length - a.rows.length)
    .map((sheet) => readSheet(workbook, sheet, asked))
    .sort((a, b) => b.entries.length - a.entries.length)[0]
}
