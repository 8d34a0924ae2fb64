/* Tells the wrong kind of export from the right one, and says which to choose. */
import { AppError } from '../../domain/app-error.ts'
import { fold } from '../../domain/text.ts'
import { cellText, type Sheet } from '../read/workbook.ts'
import { namedColumns, namesIn } from './tables.ts'

const CFX = 'No CFX, exporte "Quantification Cq Results".'
const APPLIED = 'No 7500, StepOne ou QuantStudio, exporte com "Results" marcado.'
const ANY = `Exporte a tabela de resultados, em Excel ou texto. ${APPLIED} ${CFX}`

export function unreadable(message: string): AppError {
  return new AppError('plate_unreadable', message)
}

function wrongExport(message: string): AppError {
  return new AppError('wrong_export', message)
}

export function refuseWrongFile(name: string, data: Buffer): void {
  if (/\.rdml?$/i.test(name) || data.includes('rdml_data.xml') || data.subarray(0, 500).includes('<rdml'))
    throw wrongExport(
      `Um arquivo RDML não serve: ele pode dar um Cq, como 40, a poços que não amplificaram. ${ANY}`,
    )
  if (/\.(?:ed[st]|sds|pcrd|zpcr|pltd|ixo|lc96p|rex)$/i.test(name))
    throw wrongExport(`Este é o arquivo do próprio equipamento, que só o programa dele abre. ${ANY}`)
}

/** A mean, such as a Rotor-Gene's "Rep. Ct", has numbers beside wells that did not amplify. */
export function isSummary(header: string): boolean {
  return /mean|\brep\b|\bavg|average|\bmedi[ao]\b|\bsd\b|std|desvio|\bdp\b|delta|[δ∆]|threshold$|conf/.test(
    fold(header),
  )
}

const OF_CFX = ['endrfu', 'fluor', 'melttemperature']
const OF_APPLIED = ['wellposition', 'reporter', 'rn', 'cycle', 'cyclenumber']

/** For a workbook with no table of results: refuses it where it is plainly another export of an instrument. */
export function refuseWrongTable(sheets: readonly Sheet[]): void {
  for (const row of sheets.flatMap(({ rows }) => rows.slice(0, 200))) {
    const names = namesIn(row)
    if (names.includes('cycle') && names.includes('a1'))
      throw wrongExport(`O arquivo tem as curvas de amplificação, e não o Cq de cada poço. ${CFX}`)
    if (namedColumns(row).well === undefined) continue
    const mayBeCq = row.cells.map(cellText).some((text) => /\bc[tqp]\b/i.test(text) && !isSummary(text))
    if (mayBeCq) return
    const advice = names.some((name) => OF_CFX.includes(name))
      ? CFX
      : names.some((name) => OF_APPLIED.includes(name)) && APPLIED
    const what = names.includes('endrfu') ? 'Esta é a tabela "End Point", que' : 'Esta exportação'
    if (advice) throw wrongExport(`${what} não tem o Cq (Ct) de cada poço. ${advice}`)
  }
}
