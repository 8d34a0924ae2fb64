/* The files that tell an instrument's software what each well holds. */
import type { WellResult } from '../../domain/runs/instrument.ts'
import { quoteCsv } from '../write/csv.ts'

/** One target of one lettered well. */
export type SetupWell = Pick<WellResult, 'well' | 'sample' | 'target' | 'dye' | 'task'>

const TASKS = { unknown: 'UNKNOWN', positive: 'UNKNOWN', negative: 'NTC', standard: 'STANDARD' }

const QUANTSTUDIO = [
  ...['Well', 'Well Position', 'Sample Name', 'Biogroup Name', 'Biogroup Color', 'Target Name'],
  ...['Task', 'Reporter', 'Quencher', 'Quantity', 'Comments'],
]

/** On one line, and never a formula for whoever opens the file in Excel. */
function plain(text: string | null): string {
  return (text ?? '').replace(/\s+/g, ' ').replace(/^(?="?[=+\-@])/, "'")
}

function inRows(wells: readonly SetupWell[]) {
  return wells
    .map((each) => ({ ...each, row: each.well.charCodeAt(0) - 65, column: Number(each.well.slice(1)) }))
    .sort((a, b) => a.row - b.row || a.column - b.column)
}

function asText(lines: readonly string[]): string {
  return lines.map((line) => `${line}\r\n`).join('')
}

/** `plateColumns` is 12 or 24: the software numbers the wells row by row. */
export function quantStudioSetup(wells: readonly SetupWell[], plateColumns: number): string {
  const rows = inRows(wells).map(({ well, row, column, sample, target, dye, task }) => [
    ...[row * plateColumns + column, well, plain(sample), '', '', plain(target)],
    ...[TASKS[task ?? 'unknown'], plain(dye), '', '', ''],
  ])
  return asText(['[Sample Setup]', ...[QUANTSTUDIO, ...rows].map((cells) => cells.join('\t'))])
}

/** The software imports one channel at a time, so these are the wells of one. */
export function cfxSetup(wells: readonly SetupWell[]): string {
  return asText([
    'Row,Column,*Target Name,*Sample Name',
    ...inRows(wells).map(({ well, column, target, sample }) =>
      [well.charAt(0), column, quoteCsv(plain(target)), quoteCsv(plain(sample))].join(),
    ),
  ])
}
