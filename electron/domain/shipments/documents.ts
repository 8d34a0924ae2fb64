/* A shipment's paperwork, as one A4 document. Every text that a person typed goes through `escapeXml`. */
import { formatDecimal } from '../catalogue/format-field.ts'
import { escapeXml } from '../markup.ts'
import { formatDate } from '../parse/date.ts'
import { describeSent, isAbroad } from './rules.ts'
import { SHIPMENT_KINDS, type ShipmentDetail } from './schemas.ts'
import { fillTerm, TERM_TITLES, type Terms } from './terms.ts'

export const PAPERS = {
  list: 'Lista de conteúdo, com códigos de barras',
  term: 'Termo para assinar',
  label: 'Etiqueta externa',
  abroad: TERM_TITLES.abroad,
} as const
export type Paper = keyof typeof PAPERS

export function papersOf(shipment: ShipmentDetail): Paper[] {
  return isAbroad(shipment) ? ['list', 'term', 'label', 'abroad'] : ['list', 'term', 'label']
}

interface Source {
  shipment: ShipmentDetail
  terms: Terms
  /** The SVG of a code's barcode. */
  barcodeOf(code: string): string
}

const STYLE = `
@page { size: A4; margin: 14mm; @bottom-right { content: 'Página ' counter(page) ' de ' counter(pages); font: 8pt sans-serif } }
body { font: 9.5pt sans-serif; margin: 0; overflow-wrap: break-word }
section + section { break-before: page }
header { display: flex; justify-content: space-between; align-items: center; margin-bottom: 3mm }
h1 { font-size: 15pt; margin: 0 }
p { margin: 0 0 1.2mm; white-space: pre-line }
svg { display: block; width: 11mm; height: 11mm; shape-rendering: crispEdges }
table { border-collapse: collapse; width: 100%; margin: 4mm 0; font-size: 8.5pt }
th, td { border-bottom: 0.2mm solid #999; padding: 1.5mm; text-align: left }
tr, .sign { break-inside: avoid }
.term p { font-size: 10.5pt; line-height: 1.45; margin-bottom: 3mm }
.sign { display: flex; gap: 14mm; margin-top: 24mm }
.sign p { flex: 1; min-width: 0; border-top: 0.2mm solid #000; padding-top: 1mm }
.tick::before { content: ''; display: inline-block; width: 3mm; height: 3mm; border: 0.2mm solid #000; margin: 2mm 2mm 0 0 }
.label { border: 0.5mm solid #000; padding: 7mm; font-size: 12pt }
.label svg { width: 18mm; height: 18mm }
.to { font-size: 17pt; margin: 5mm 0; padding: 5mm 0; border-block: 0.3mm solid #000 }
.mark { display: flex; align-items: center; gap: 8mm; margin: 6mm 0; font-size: 24pt; font-weight: bold }
.mark svg { width: 80mm; height: 80mm; flex: none; shape-rendering: auto }
.note { font-size: 8pt; margin-top: 4mm }`

/** A square of 52 mm a side, on its corner. */
const DIAMOND = `<svg viewBox="0 0 80 80"><rect x="14" y="14" width="52" height="52" transform="rotate(45 40 40)" fill="none" stroke="#000" stroke-width="2"/><text x="40" y="43.5" font-size="10" text-anchor="middle">UN3373</text></svg>`

type Text = string | null

const safe = (text: Text): string => escapeXml(text ?? '')
const lines = (...texts: Text[]): string => texts.map((text) => (text ? `<p>${safe(text)}</p>` : '')).join('')

function facts(values: Record<string, Text>): string {
  return Object.entries(values)
    .map(([name, value]) => (value ? `<p><b>${name}:</b> ${safe(value)}</p>` : ''))
    .join('')
}

/** The cells are markup. */
function table(head: string[], rows: string[][]): string {
  const row = (tag: string, cells: string[]) =>
    `<tr>${cells.map((cell) => `<${tag}>${cell}</${tag}>`).join('')}</tr>`
  return `<table><thead>${row('th', head)}</thead>${rows.map((cells) => row('td', cells)).join('')}</table>`
}

function heading(title: string, { shipment: { code }, barcodeOf }: Source): string {
  return `<header><div><h1>${title}</h1>${lines(code)}</div>${barcodeOf(code)}</header>`
}

function summary(shipment: ShipmentDetail): string {
  const { recipient, contact, address, country, sent_date, return_due_date } = shipment
  return facts({
    Tipo: SHIPMENT_KINDS[shipment.kind],
    Remetente: [shipment.sender, shipment.sender_phone].filter(Boolean).join(' · '),
    Destinatário: [recipient, contact, address, country].filter(Boolean).join(' · '),
    'Data do envio': sent_date && formatDate(sent_date),
    'Devolução prevista': return_due_date && formatDate(return_due_date),
    Transporte: [shipment.carrier, shipment.tracking_code].filter(Boolean).join(' · '),
    Tubos: String(shipment.items.length),
  })
}

function packingList(source: Source): string {
  const { shipment, barcodeOf } = source
  const rows = shipment.items.map((item, index) => [
    String(index + 1),
    barcodeOf(item.code),
    `<b>${safe(item.code)}</b>${lines(item.lab_code)}`,
    `<i>${safe(item.scientific_name)}</i>`,
    lines(item.material, item.preservation),
    safe(describeSent(item)),
  ])
  const head = ['Nº', 'Código', 'Tubo', 'Espécie', 'Material', 'Quantidade']
  return heading('Lista de conteúdo', source) + summary(shipment) + table(head, rows)
}

function term(source: Source): string {
  const { shipment, terms } = source
  const rows = shipment.items.map((item) =>
    [item.code, item.scientific_name, item.material, describeSent(item)].map(safe),
  )
  const signatures = [`Remetente: ${shipment.sender ?? ''}`, `Destinatário: ${shipment.recipient}`]
  return `${heading(TERM_TITLES[shipment.kind], source)}
<div class="term">${lines(...fillTerm(terms[shipment.kind], shipment))}</div>
${table(['Tubo', 'Espécie', 'Material', 'Quantidade'], rows)}
<div class="sign">${lines(...signatures.map((who) => `${who}\nAssinatura, local e data`))}</div>`
}

/** Anyone who handles the parcel reads it, so it says nothing of the animals or the tests. */
function outerLabel(source: Source): string {
  const { recipient, contact, address, country, sender, sender_phone, dry_ice_kg, ...shipment } =
    source.shipment
  return `<div class="label">${heading('Destinatário', source)}
<div class="to"><b>${lines(recipient)}</b>${lines(contact, address, country)}</div>
${facts({
  'Remetente e responsável': sender ?? '_'.repeat(40),
  Telefone: sender_phone ?? '_'.repeat(24),
  Transporte: [shipment.carrier, shipment.tracking_code].filter(Boolean).join(' · '),
  'UN1845, gelo seco (dry ice)': dry_ice_kg ? `${formatDecimal(dry_ice_kg)} kg líquidos` : null,
})}
${shipment.un3373 ? `<div class="mark">${DIAMOND}<p>Substância biológica, categoria B\nBiological substance, category B</p></div>` : ''}</div>
<p class="note">Imprima em 100%. Classificar, embalar e marcar o volume cabe ao remetente; esta etiqueta não atesta conformidade.</p>`
}

function supportSheet(source: Source): string {
  const { shipment, terms } = source
  const groups = Map.groupBy(shipment.items, (item) =>
    [item.scientific_name, item.provenance, item.material, item.preservation].join('\0'),
  )
  const rows = [...groups].map(([key, items]) => [...key.split('\0').map(safe), String(items.length)])
  return `${heading(TERM_TITLES.abroad, source)}
<p><b>Não é um documento oficial, não substitui nenhum e não atesta conformidade.</b> Reúne os dados para preenchê-los. Confirme as exigências em vigor.</p><br>
${summary(shipment)}${facts({ 'Cadastro no SisGen': shipment.sisgen_number ?? '_'.repeat(24) })}
${table(['Táxon', 'Procedência', 'Tipo de amostra', 'Conservação', 'Recipientes'], rows)}
${fillTerm(terms.abroad, shipment)
  .map((line) => `<p class="tick">${safe(line)}</p>`)
  .join('')}`
}

const WRITERS = { list: packingList, term, label: outerLabel, abroad: supportSheet }

export function papersHtml(papers: readonly Paper[], source: Source): string {
  const sections = papers.map((paper) => `<section>${WRITERS[paper](source)}</section>`)
  return `<!doctype html><html lang="pt-BR"><title>${safe(source.shipment.code)}</title><style>${STYLE}</style>${sections.join('')}`
}
