import { escapeXml } from '../markup.ts'
import { formatDate } from '../parse/date.ts'
import type { Tube } from './schemas.ts'
import { describeLocation } from './whereabouts.ts'

export const PICK_LIST_COLUMNS = [
  'Local',
  'Posição',
  'Tubo',
  'ID no laboratório',
  'Espécie',
  'Material',
  'Coleta',
]

export function pickListRow(tube: Tube): string[] {
  return [
    describeLocation({ ...tube, box_position: null }),
    tube.box_position ?? '',
    tube.code,
    [tube.host_code, tube.lab_code].filter(Boolean).join(' · '),
    tube.scientific_name ?? '',
    tube.material,
    tube.event_date ? formatDate(tube.event_date) : '',
  ]
}

const STYLE = `
@page { size: A4 landscape; margin: 12mm; @bottom-right { content: 'Página ' counter(page) ' de ' counter(pages); font: 8pt sans-serif } }
body { font: 9pt sans-serif; margin: 0 }
h1 { font-size: 13pt; margin: 0 0 1mm }
table { border-collapse: collapse; width: 100%; margin-top: 3mm }
th, td { border-bottom: 0.2mm solid #999; padding: 1.2mm 1.5mm; text-align: left }
tr { break-inside: avoid }
td:nth-child(3) { font-weight: bold }
td:nth-child(4) { white-space: nowrap }
td:nth-child(6) { font-style: italic }
td:first-child::before { content: ''; display: block; width: 3mm; height: 3mm; border: 0.2mm solid #000 }`

/** A page to carry to the freezers, with a box to tick for each tube. */
export function pickListHtml(tubes: readonly Tube[], caption: string): string {
  const cells = (tag: string, texts: readonly string[]): string =>
    `<tr>${['', ...texts].map((text) => `<${tag}>${escapeXml(text)}</${tag}>`).join('')}</tr>`
  return `<!doctype html><html lang="pt-BR"><title>Lista de retirada</title><style>${STYLE}</style>
<h1>Lista de retirada</h1>${escapeXml(caption)}
<table><thead>${cells('th', PICK_LIST_COLUMNS)}</thead>${tubes.map((tube) => cells('td', pickListRow(tube))).join('')}</table>`
}
