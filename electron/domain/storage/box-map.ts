import { counted } from '../counts.ts'
import { escapeXml } from '../markup.ts'
import { formatDate } from '../parse/date.ts'
import { describePlace, ROW_LETTERS } from '../tubes/grid.ts'
import type { BoxContents, Tube } from '../tubes/schemas.ts'

/** More would leave no room for a code, so a wider box goes on over further pages. */
const COLUMNS_PER_PAGE = 12

const STYLE = `
@page { size: A4 landscape; margin: 10mm }
body { font: 9pt sans-serif; margin: 0 }
h1 { font-size: 13pt; margin: 0 0 1mm }
table { border-collapse: collapse; table-layout: fixed; width: 100%; margin-top: 2mm }
table + table { break-before: page }
tr { break-inside: avoid }
th:first-child { width: 6mm }
td { border: 0.2mm solid #666; height: 14.5mm; padding: 0.4mm; font-size: 6pt; line-height: 1.15; text-align: center; overflow-wrap: anywhere }
td b, td i { display: block }
td i { white-space: nowrap; overflow: hidden; text-overflow: ellipsis }
.free { color: #999 }`

function cellOf(position: string, tube: Tube | undefined): string {
  if (!tube) return `<td class="free">${position}</td>`
  const own = escapeXml(tube.lab_code ?? tube.host_code ?? '')
  return `<td><b>${own}</b>${escapeXml(tube.code)}<i>${escapeXml(tube.scientific_name ?? '')}</i></td>`
}

/** The box as it lies open, with each tube's whole code. */
export function boxMapHtml({ box, tubes }: BoxContents, day: string): string {
  const tubeAt = new Map(tubes.map((tube) => [tube.box_position, tube]))
  const tables: string[] = []
  for (let first = 1; first <= box.columns; first += COLUMNS_PER_PAGE) {
    const length = Math.min(COLUMNS_PER_PAGE, box.columns - first + 1)
    const columns = Array.from({ length }, (_, index) => first + index)
    const rows = [...ROW_LETTERS.slice(0, box.rows)].map((letter) => {
      const cells = columns.map((column) => cellOf(letter + column, tubeAt.get(letter + column)))
      return `<tr><th>${letter}</th>${cells.join('')}</tr>`
    })
    const head = columns.map((column) => `<th>${column}</th>`).join('')
    tables.push(`<table><thead><tr><th></th>${head}</tr></thead>${rows.join('')}</table>`)
  }
  const loose = tubes.filter((tube) => !tube.box_position).map(({ code }) => escapeXml(code))
  return `<!doctype html><html lang="pt-BR"><title>Mapa da caixa</title><style>${STYLE}</style>
<h1>${escapeXml(describePlace(box))}</h1>
${box.used} de ${counted(box.rows * box.columns, 'posição ocupada', 'posições ocupadas')} em ${formatDate(day)}.
${tables.join('')}${loose.length > 0 ? `<p>Nesta caixa, sem posição: ${loose.join(', ')}.</p>` : ''}`
}
