/* Reads the export of a qPCR instrument, or a pasted table, into one result for each well and target. */
import { AppError } from '../../domain/app-error.ts'
import { quoted } from '../../domain/parse/clean.ts'
import type { ColumnsQuestion, PlateColumns, PlateReading, WellResult } from '../../domain/runs/instrument.ts'
import { MAX_WELLS } from '../../domain/runs/layout.ts'
import { fold } from '../../domain/text.ts'
import { readDelimited } from '../read/delimited.ts'
import { SheetFileError } from '../read/file-error.ts'
import { openWorkbook } from '../read/open.ts'
import { Budget } from '../read/sheet-builder.ts'
import { cellText, type Sheet } from '../read/workbook.ts'
import { cqIn } from './cells.ts'
import { isSummary, refuseWrongFile, refuseWrongTable, unreadable } from './refusals.ts'
import { isCutShort, type PlacedResult, readRows, resultAboveHeader } from './rows.ts'
import { delimiterIn, findAnyTable, findTables, hasTwoCqs, namedColumns, type Table } from './tables.ts'

export type PlateSource = { name: string; bytes: Uint8Array } | { text: string }

/** Far more targets than any instrument has channels. */
const MAX_RESULTS = MAX_WELLS * 16
const OFFERED = { columns: 60, rows: 5 }
/** Two sheets of one export may round a Cq differently. */
const SAME_CQ = 0.051

function anyTable(sheets: readonly Sheet[], wells?: number) {
  const table = findAnyTable(sheets, wells)
  if (!table?.rows.some(({ cells }) => cells.length > 1))
    throw unreadable(
      'Não há uma tabela com poços, como A1 ou H12, e seus Cts. Exporte a tabela de resultados.',
    )
  const width = table.rows.reduce(
    (most, { cells }) => Math.max(most, cells.length),
    table.header?.cells.length ?? 0,
  )
  const names = Array.from(
    { length: Math.min(width, OFFERED.columns) },
    (_, at) => cellText(table.header?.cells[at]) || `Coluna ${at + 1}`,
  )
  return { ...table, names }
}

function askColumns(sheets: readonly Sheet[], why: string): ColumnsQuestion {
  const { names, rows } = anyTable(sheets)
  return {
    ok: false,
    problem: 'columns',
    message: `${why} Indique as colunas do poço, do alvo e do Ct.`,
    columns: names,
    preview: rows.slice(0, OFFERED.rows).map(({ cells }) => names.map((_, at) => cellText(cells[at]))),
  }
}

function chosenTable(sheets: readonly Sheet[], { well, cq, target, sample }: PlateColumns): Table {
  const { names, ...table } = anyTable(sheets, well)
  const chosen = [well, cq, target, sample].filter((column) => typeof column === 'number')
  if (chosen.some((column) => column >= names.length) || new Set(chosen).size < chosen.length)
    throw unreadable('Escolha uma coluna diferente da tabela para o poço, o alvo, a amostra e o Ct.')
  const name = names[cq] ?? ''
  if (isSummary(name))
    throw unreadable(
      `A coluna ${quoted(name)} não é o Ct de cada poço: uma média ou um desvio tem número até em poço negativo. Escolha outra.`,
    )
  const named = namedColumns(table.header)
  const free = (column: number | undefined) =>
    column !== undefined && chosen.includes(column) ? undefined : column
  const columns = {
    ...named,
    well,
    cq,
    target: target ?? free(named.target),
    sample: sample ?? free(named.sample),
    dye: free(named.dye),
  }
  // A first row with a mistyped well passes for the header, and must be refused like any other.
  const { header, rows } = table
  return { ...table, columns, rows: header && cqIn(header.cells[cq]) ? [header, ...rows] : rows }
}

function channelOf({ result }: PlacedResult): string | null {
  return result.target ?? result.dye
}

function keyOf(each: PlacedResult): string {
  return `${each.result.well} ${fold(channelOf(each) ?? '')}`
}

function repeated(first: PlacedResult, second: PlacedResult): string {
  const channel = channelOf(first)
  return `O poço ${first.result.well}${channel ? `, alvo ${quoted(channel)},` : ''} aparece na ${first.place} e na ${second.place}`
}

function findRepeat(results: readonly PlacedResult[]): string | undefined {
  for (const [first, second] of Map.groupBy(results, keyOf).values())
    if (first && second) return repeated(first, second)
  return undefined
}

function sameCq(a: WellResult, b: WellResult): boolean {
  return Math.abs((a.cq ?? 0) - (b.cq ?? 0)) <= SAME_CQ
}

/** An export may give its results twice, with the instrument's verdicts beside only one of them. The two must agree. */
function mergeTables(tables: readonly PlacedResult[][]): PlacedResult[] {
  const naming = tables.filter((results) => results.some(channelOf))
  const merged = new Map<string, PlacedResult>()
  for (const each of (naming.length > 0 ? naming : tables).flat()) {
    const first = merged.get(keyOf(each))
    if (!first) {
      merged.set(keyOf(each), each)
      continue
    }
    const [kept, again] = [first.result, each.result]
    kept.omitted ||= again.omitted
    kept.doubted ||= again.doubted
    const otherSample = kept.sample && again.sample && kept.sample !== again.sample
    if (!kept.omitted && (otherSample || !sameCq(kept, again)))
      throw unreadable(`${repeated(first, each)}, com valores diferentes. Exporte uma placa por arquivo.`)
  }
  const results = [...merged.values()]
  // A table that names no channel is dropped only if it repeats the others: it may be a channel that lost its title.
  const byWell = Map.groupBy(results, ({ result }) => result.well)
  const lost = (naming.length > 0 ? tables.filter((each) => !naming.includes(each)) : [])
    .flat()
    .find(({ result }) => !byWell.get(result.well)?.some((named) => sameCq(named.result, result)))
  if (lost)
    throw unreadable(
      `Na ${lost.place}, a tabela não diz de que alvo ou canal é. Use o arquivo inteiro, com as linhas acima do cabeçalho.`,
    )
  return results
}

/** A Brazilian Excel splits a CSV only at semicolons, so it opens and saves a comma-separated export with each line in one cell. */
function splitAtCommas(sheet: Sheet): Sheet {
  const firstCells = sheet.rows.slice(0, 200).map(({ cells }) => cellText(cells[0]))
  if (delimiterIn(firstCells.join('\n')) !== ',') return sheet
  const lines: string[] = []
  for (const { number, cells } of sheet.rows) {
    const line = cells.map(cellText).join(';')
    // LibreOffice takes the first and last quotes off a line whose every cell is quoted.
    lines[number - 1] = /^[^",]+","/.test(line) ? `"${line}"` : line
  }
  return { ...sheet, rows: readDelimited(lines.join('\n'), sheet.name, new Budget(), false, ',').rows }
}

async function open(name: string, data: Buffer) {
  refuseWrongFile(name, data)
  try {
    const { format, sheets } = await openWorkbook({ name, data }, { delimiterIn })
    const shown = sheets.filter(({ hidden }) => !hidden)
    const split = shown.map(splitAtCommas)
    const isTextFile = format === 'delimited'
    return { sheets: split, isTextFile, isText: isTextFile || split.some((sheet) => !shown.includes(sheet)) }
  } catch (error) {
    throw error instanceof SheetFileError ? new AppError(error.code, error.message) : error
  }
}

/** Unused wells are left out. Whatever is wrong but the choice of columns rejects with an `AppError`. */
export async function readPlate(source: PlateSource, columns?: PlateColumns | null): Promise<PlateReading> {
  const [name, data] =
    'text' in source
      ? ['colagem.txt', Buffer.from(`${source.text}\n`)]
      : [source.name, Buffer.from(source.bytes)]
  const { sheets, isText, isTextFile } = await open(name, data)
  const tables = columns ? [chosenTable(sheets, columns)] : sheets.flatMap(findTables)
  if (!columns && tables.some(hasTwoCqs)) return askColumns(sheets, 'A tabela tem mais de uma coluna de Ct.')
  if (columns || tables.length === 0) refuseWrongTable(sheets)
  if (tables.length === 0) return askColumns(sheets, 'Esta tabela não é de um equipamento conhecido.')

  if (isTextFile && !/[\r\n]\0?$/.test(data.subarray(-2).toString('latin1')) && tables.some(isCutShort))
    throw unreadable('O arquivo está incompleto: a última linha foi cortada. Copie-o ou exporte-o de novo.')
  const stray = columns ? undefined : tables.map(resultAboveHeader).find(Boolean)
  if (stray)
    throw unreadable(
      `Na linha ${stray.number} há um resultado acima do cabeçalho, como quando ele é ordenado junto com os poços. Use o arquivo como saiu do equipamento.`,
    )
  const read = tables.map((table) => readRows(table, isText))
  for (const results of read) {
    const repeat = findRepeat(results)
    if (repeat && !columns && !results.some(channelOf)) return askColumns(sheets, `${repeat}.`)
    if (repeat) throw unreadable(`${repeat}. Use uma placa por arquivo, e uma linha por poço e alvo.`)
  }
  const results = mergeTables(read).map(({ result }) => result)
  if (results.length === 0)
    throw unreadable(
      'A tabela não tem nenhum poço com resultado. Analise a corrida no equipamento e exporte de novo.',
    )
  if (results.length > MAX_RESULTS)
    throw unreadable('A tabela tem mais resultados do que cabem em uma placa. Use uma placa por arquivo.')
  return { ok: true, results }
}
