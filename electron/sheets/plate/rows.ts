/* Turns a table's rows into results. What it cannot be sure of, it refuses by its line: a guess could make a negative. */
import { quoted } from '../../domain/parse/clean.ts'
import type { WellResult } from '../../domain/runs/instrument.ts'
import { squash } from '../../domain/text.ts'
import { cellText, type Row } from '../read/workbook.ts'
import { cqIn, doubts, flagIn, lostItsPoint, taskIn, wellIn } from './cells.ts'
import { unreadable } from './refusals.ts'
import { namedColumns, type Table } from './tables.ts'

export interface PlacedResult {
  result: WellResult
  /** "linha 12", with its sheet where the file has sheets. */
  place: string
}

const SUMS_UP = /^(?:total|soma|media|mean|average)/

function textAt({ cells }: Row, column: number | undefined): string | null {
  return (column !== undefined && cellText(cells[column])) || null
}

/** A sort that takes the header along leaves results above it, where they would be lost. */
export function resultAboveHeader({ sheet, header, columns, rows }: Table): Row | undefined {
  const above = sheet.rows.filter(({ number }) => number < (header?.number ?? 0))
  if (above.some((row) => namedColumns(row).well !== undefined)) return undefined
  const wellOf = ({ cells }: Row) => wellIn(cells[columns.well]) ?? ''
  const well = rows.some((row) => /^\d/.test(wellOf(row))) ? /^\d/ : /^[A-P]/
  return above.find((row) => {
    const cq = row.cells[columns.cq]
    return well.test(wellOf(row)) && cqIn(cq) !== undefined && (cq !== undefined || row.cells.length > 2)
  })
}

export function readRows(table: Table, isText: boolean): PlacedResult[] {
  const { sheet, header, columns, rows } = table
  // Where the instrument spells out "Undetermined", an empty Ct was omitted or erased, and is no negative.
  const spellsOut = rows.some(({ cells }) => /^undetermined$/i.test(cellText(cells[columns.cq])))
  const namesTargets = rows.some(
    (row) => wellIn(row.cells[columns.well]) && (textAt(row, columns.target) ?? textAt(row, columns.dye)),
  )
  const describes = [columns.sample, columns.target, columns.task].some((column) => column !== undefined)
  const struckCqs = new Set(
    sheet.struckCells.flatMap(({ row, column }) => (column === columns.cq ? row : [])),
  )

  return rows.flatMap((row): PlacedResult[] => {
    const { cells } = row
    const place = `linha ${row.number}${isText ? '' : ` da aba ${quoted(sheet.name)}`}`
    const refuse = (problem: string) => unreadable(`Na ${place}, ${problem}`)
    const flag = (column: number | undefined): boolean | null => {
      const value = column === undefined ? null : flagIn(cells[column])
      if (value !== undefined) return value
      throw refuse(`${quoted(textAt(row, column) ?? '')} não diz se o poço foi omitido. Use true ou false.`)
    }
    const well = wellIn(cells[columns.well], table.plateColumns)
    const cq = cqIn(cells[columns.cq])
    if (!well) {
      const written = textAt(row, columns.well)
      // Notes and totals may follow the table.
      if (typeof cq !== 'number' || SUMS_UP.test(squash(cellText(cells.find(Boolean))))) return []
      throw refuse(written ? `${quoted(written)} não é um poço, como A1 ou H12.` : 'há um Ct sem poço.')
    }
    if (isText && header && cells.length > header.cells.length)
      throw refuse('há mais colunas que no cabeçalho, e o Ct pode estar fora do lugar. Exporte de novo.')

    // A Ct that was struck through leaves an empty cell, which is no negative.
    const struck =
      sheet.struckRows.has(row.number) || (struckCqs.has(row.number) && cells[columns.cq] === undefined)
    const omitted = flag(columns.omit) === true || flag(columns.include) === false || struck
    if (cq === undefined && !omitted) {
      const advice = lostItsPoint(cells[columns.cq])
        ? 'O Excel em português toma o ponto decimal por milhar. Use o arquivo como saiu do equipamento, sem salvá-lo no Excel.'
        : 'Use um número de ciclos, como 25,3, ou Undetermined.'
      throw refuse(`o poço ${well} tem ${quoted(textAt(row, columns.cq) ?? '')}, que não é um Ct. ${advice}`)
    }
    const [target, dye, sample] = [columns.target, columns.dye, columns.sample].map((at) => textAt(row, at))
    const task = columns.task === undefined ? null : taskIn(cells[columns.task])
    const blank = describes && !target && !sample && !task && cells[columns.cq] === undefined
    if (!cq && (blank || (namesTargets && !target && !dye))) return []

    const flagged = Boolean(cq) && columns.noAmp !== undefined && flagIn(cells[columns.noAmp]) === true
    const lost = spellsOut && !omitted && cells[columns.cq] === undefined
    const result = {
      well,
      target: target ?? null,
      dye: dye ?? table.channel ?? null,
      sample: sample ?? null,
      cq: cq ?? null,
      omitted,
      doubted: flagged || lost || columns.verdicts.some((column) => doubts(cells[column], cq ?? null)),
      task,
    }
    return [{ result, place }]
  })
}

/** In a text that stops in the middle of a line: whether that line ends at or before its Cq, though all the others go on. */
export function isCutShort({ sheet, rows, columns }: Table): boolean {
  const last = rows.at(-1)
  if (!last || last !== sheet.rows.at(-1) || rows.length < 3 || !wellIn(last.cells[columns.well]))
    return false
  const reaches = ({ cells }: Row): boolean => cells.length > columns.cq + 1
  return !reaches(last) && rows.slice(0, -1).every(reaches)
}
