import { escapeXml } from '../markup.ts'
import { formatDate } from '../parse/date.ts'
import { describeRemaining } from '../tubes/amounts.ts'
import { describeLocation } from '../tubes/whereabouts.ts'
import { type ListedTube, TUBE_STATES } from './filter.ts'

export function describeState({ tube_status, in_bin }: ListedTube): string {
  if (in_bin) return 'Na lixeira'
  return TUBE_STATES[tube_status === 'enviado' || tube_status === 'esgotado' ? tube_status : 'armazenado']
}

/** A spreadsheet of tubes, with each column's width in characters. */
export const SHEET_COLUMNS: [header: string, width: number, (tube: ListedTube) => string | number | null][] =
  [
    ['Código da etiqueta', 40, (tube) => tube.code],
    ['Código no laboratório', 20, (tube) => tube.lab_code],
    ['ID do animal', 16, (tube) => tube.host_code],
    ['Espécie', 28, (tube) => tube.scientific_name],
    ['Material', 22, (tube) => tube.material],
    ['Coleta', 12, (tube) => tube.event_date && formatDate(tube.event_date)],
    ['Freezer', 18, (tube) => tube.freezer],
    ['Rack', 10, (tube) => tube.rack],
    ['Caixa', 16, (tube) => tube.box],
    ['Posição', 9, (tube) => tube.box_position],
    ['Local de armazenamento', 24, (tube) => tube.storage_location],
    ['Situação', 12, describeState],
    ['Resta (μL)', 11, (tube) => tube.remaining_ul],
    ['Resta (mg)', 11, (tube) => tube.remaining_mg],
    ['Descongelamentos', 18, (tube) => tube.thaw_count],
    ['Falhas de freezer', 17, (tube) => tube.failures],
  ]

const PRINTED: [header: string, (tube: ListedTube) => string | number | null][] = [
  ['Tubo', (tube) => tube.code],
  ['ID no laboratório', (tube) => [tube.host_code, tube.lab_code].filter(Boolean).join(' · ')],
  ['Espécie', (tube) => tube.scientific_name],
  ['Material', (tube) => tube.material],
  ['Local', describeLocation],
  ['Resta', describeRemaining],
  ['Descong.', (tube) => tube.thaw_count],
  ['Falhas', (tube) => tube.failures],
]

const STYLE = `
@page { size: A4 landscape; margin: 12mm; @bottom-right { content: 'Página ' counter(page) ' de ' counter(pages); font: 8pt sans-serif } }
body { font: 8.5pt sans-serif; margin: 0 }
h1 { font-size: 13pt; margin: 0 0 1mm }
table { border-collapse: collapse; width: 100%; margin-top: 3mm }
th, td { border-bottom: 0.2mm solid #999; padding: 1mm 1.5mm; text-align: left }
tr { break-inside: avoid }
td:first-child, td:nth-child(6) { white-space: nowrap }
td:nth-child(3) { font-style: italic }`

/** The list as it is on screen. */
export function tubeListHtml(tubes: readonly ListedTube[], caption: string): string {
  const row = (tag: string, cells: readonly (string | number | null)[]): string =>
    `<tr>${cells.map((cell) => `<${tag}>${escapeXml(String(cell ?? ''))}</${tag}>`).join('')}</tr>`
  const head = row(
    'th',
    PRINTED.map(([header]) => header),
  )
  const rows = tubes.map((tube) =>
    row(
      'td',
      PRINTED.map(([, cellOf]) => cellOf(tube)),
    ),
  )
  return `<!doctype html><html lang="pt-BR"><title>Lista de tubos</title><style>${STYLE}</style>
<h1>Lista de tubos</h1>${escapeXml(caption)}<table><thead>${head}</thead>${rows.join('')}</table>`
}
