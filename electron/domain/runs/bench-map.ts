/* The sheet that lies beside the plate while it is pipetted: the wells as they are, then each tube and where to fetch it. */
import { escapeXml } from '../markup.ts'
import {
  CONTROL_CODES,
  CONTROL_LABELS,
  FORMAT_LABELS,
  GRIDS,
  holdsSubject,
  rowLetter,
  shownRows,
  type Well,
  wellsBySubject,
} from './layout.ts'
import type { Run } from './schemas.ts'

const STYLE = `
@page { margin: 10mm }
body { font: 9pt sans-serif; margin: 0; color: #000 }
h1 { font-size: 13pt; margin: 0 }
p { margin: 1mm 0 3mm }
table { border-collapse: collapse; width: 100% }
tr { break-inside: avoid }
th, td { border: 0.2mm solid #777; padding: 0.6mm; overflow-wrap: anywhere }
.plate { table-layout: fixed; text-align: center; font-size: 8pt }
.plate td { height: 16mm }
.plate th { border: 0 }
.plate th:first-child { width: 6mm }
.dense { font-size: 5pt }
.dense td { height: 8.6mm; padding: 0 }
.dense b { font-size: 7pt }
.control { background: #ddd }
.tubes { margin-top: 5mm; text-align: left; font-size: 8pt }
b, small { display: block }`

export function benchMapHtml({ name, format, rules, wells, subjects, amount, notes }: Run): string {
  const { columns, lettered } = GRIDS[format]
  const held = new Map(wells.map((each) => [each.well, each]))
  const numbered = new Map(
    subjects.map((subject, index) => [subject.uuid, { ...subject, number: index + 1 }]),
  )
  const dense = format === '384'

  function content(each: Well | undefined): string {
    if (!each) return ''
    if (!holdsSubject(each)) return `<b>${CONTROL_CODES[each.kind]}</b>${escapeXml(each.target ?? '')}`
    const { number, label = '', origin = '' } = numbered.get(each.uuid) ?? {}
    return dense ? `<b>${number}</b>${escapeXml(label)}` : `<b>${escapeXml(label)}</b>${escapeXml(origin)}`
  }
  const rows = shownRows(format, wells, 0).map((names, row) => {
    const cells = names.map((well) => {
      const each = held.get(well)
      const shade = each && !holdsSubject(each) ? ' class="control"' : ''
      return `<td${shade}>${lettered ? '' : `<small>${well}</small>`}${content(each)}</td>`
    })
    return `<tr><th>${lettered ? rowLetter(row) : ''}</th>${cells.join('')}</tr>`
  })
  const heads = Array.from({ length: columns }, (_, at) => `<th>${lettered ? at + 1 : ''}</th>`)
  const tubes = [...wellsBySubject(wells)].map(([uuid, own]) => {
    const { number, code, label, origin, description, place } = numbered.get(uuid) ?? {}
    const cells = [number, own.map(({ well }) => well).join(', '), code, label, origin, description, place]
    return `<tr>${cells.map((cell) => `<td>${escapeXml(String(cell ?? ''))}</td>`).join('')}</tr>`
  })
  const facts = [
    rules.name,
    rules.targets.map((target) => (target.dye ? `${target.name} (${target.dye})` : target.name)).join(', '),
    FORMAT_LABELS[format],
    amount && `${amount} por poço`,
    `CP: ${CONTROL_LABELS.positive.toLowerCase()}; CN: ${CONTROL_LABELS.negative.toLowerCase()}`,
    notes,
  ]
  return `<!doctype html><html lang="pt-BR"><meta charset="utf-8"><title>${escapeXml(name)}</title><style>${STYLE}</style>
<h1>${escapeXml(name)}</h1><p>${escapeXml(facts.filter(Boolean).join(' · '))}</p>
<table class="plate${dense ? ' dense' : ''}"><tr><th></th>${heads.join('')}</tr>${rows.join('')}</table>
<p style="margin-top: 4mm">Pipetado por: ______________________________ Data: ____/____/________ Lote dos reagentes: ______________________________</p>
<table class="tubes"><thead><tr><th>Nº</th><th>Poços</th><th>Código</th><th>No mapa</th><th>Animal</th><th>Espécie e material</th><th>Onde está</th></tr></thead>${tubes.join('')}</table></html>`
}
