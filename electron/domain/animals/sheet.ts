import { termLabel, type Vocabularies } from '../catalogue/vocabularies.ts'
import { hostLabel } from '../hosts/schemas.ts'
import { escapeXml } from '../markup.ts'
import { formatDate, today } from '../parse/date.ts'
import type { Fact } from '../records/facts.ts'
import { describeLocation, describeShipment } from '../tubes/whereabouts.ts'
import {
  animalSummary,
  captureFacts,
  captureTitle,
  dateOf,
  describeTest,
  describeTube,
  joined,
  measureRows,
  sampleFacts,
  sampleTitle,
} from './describe.ts'
import { captureMap, MAP_SIZE, MARK_RADIUS } from './map.ts'
import { type Animal, type Capture, namedHost, type SampleOfCapture } from './schemas.ts'

const STYLE = `
@page { margin: 14mm; @bottom-right { content: 'Página ' counter(page) ' de ' counter(pages); font: 8pt sans-serif } }
body { font: 9pt sans-serif; margin: 0; overflow-wrap: anywhere }
h1 { font-size: 15pt; margin: 0 }
h2 { font-size: 11pt; margin: 6mm 0 2mm; border-bottom: 0.4mm solid #000 }
h3 { font-size: 9.5pt; margin: 4mm 0 1.5mm }
h2, h3 { break-after: avoid }
p { margin: 1mm 0 }
header { display: flex; gap: 6mm; align-items: start; margin-top: 3mm }
header > div { flex: 1 }
figure { width: 62mm; margin: 0; font-size: 7.5pt }
svg { border: 0.2mm solid #999; font: bold 11px sans-serif; text-anchor: middle }
dl { display: grid; grid-template-columns: repeat(4, 1fr); gap: 1.2mm 4mm; margin: 0 }
dt { color: #555; font-size: 7.5pt }
dd { margin: 0; white-space: pre-line }
table { border-collapse: collapse; width: 100%; margin-top: 2mm; overflow-wrap: break-word }
th, td { border-bottom: 0.2mm solid #999; padding: 1mm 1.5mm; text-align: left; vertical-align: top }
tr, dl > div { break-inside: avoid }`

function tag(name: string, text: string): string {
  return `<${name}>${escapeXml(text)}</${name}>`
}

function table(head: readonly string[], rows: readonly string[][]): string {
  if (rows.length === 0) return ''
  const line = (cell: string, texts: readonly string[]) =>
    `<tr>${texts.map((text) => tag(cell, text)).join('')}</tr>`
  return `<table><thead>${line('th', head)}</thead>${rows.map((row) => line('td', row)).join('')}</table>`
}

function factList(facts: readonly Fact[]): string {
  return `<dl>${facts.map(([label, text]) => `<div>${tag('dt', label)}${tag('dd', text)}</div>`).join('')}</dl>`
}

function mapFigure(captures: readonly Capture[]): string {
  const map = captureMap(captures)
  if (!map) return ''
  const states = map.states.map(
    ({ path, visited }) => `<path d="${path}" fill="${visited ? '#e6e6e6' : '#fff'}" stroke="#777"/>`,
  )
  const marks = map.marks.map(
    ({ x, y, label, approximate }) =>
      `<circle cx="${x}" cy="${y}" r="${MARK_RADIUS}" fill="#fff" stroke="#000" stroke-width="2" stroke-dasharray="${approximate ? 3 : 0}"/><text x="${x}" y="${y + 4}">${label}</text>`,
  )
  return `<figure><svg viewBox="0 0 ${MAP_SIZE.width} ${MAP_SIZE.height}">${[...states, ...marks].join('')}</svg>${tag('figcaption', map.caption)}</figure>`
}

function sampleSection(part: SampleOfCapture, vocabularies: Vocabularies): string {
  const tubes = part.aliquots.map((tube) => {
    const { name, contents } = describeTube(tube, part.aliquots, vocabularies)
    return [name, tube.tube_id ?? '', contents, joined(describeLocation(tube), describeShipment(tube))]
  })
  const tests = part.diagnoses.map((test) => {
    const { pathogen, method, evidence } = describeTest(test, part.aliquots, vocabularies)
    const result = test.sample_attribute
      ? termLabel(vocabularies.result, test.sample_attribute)
      : 'Sem resultado'
    return [
      pathogen,
      result + (test.superseded_by ? ' (substituído)' : ''),
      dateOf(test),
      joined(method, evidence),
    ]
  })
  for (const { pathogen, pool_code } of part.record.waiting ?? [])
    tests.push([pathogen, 'Aguarda reteste', '—', `Está no pool positivo ${pool_code}`])
  return [
    tag('h3', joined(sampleTitle(part, vocabularies), part.sample.material_sample_id)),
    factList(sampleFacts(part, vocabularies)),
    table(['Tubo', 'Etiqueta', 'Conteúdo', 'Onde está'], tubes),
    table(['Patógeno', 'Resultado', 'Data', 'Teste'], tests),
  ].join('')
}

/** The animal on paper. It holds only what `animal` does, and so no hidden name. */
export function animalSheetHtml(animal: Animal, vocabularies: Vocabularies): string {
  const { captures } = animal
  const host = namedHost(animal)
  const measures = table(
    ['Medida', ...captures.map((capture) => dateOf(capture.host))],
    measureRows(captures, vocabularies),
  )
  return [
    `<!doctype html><html lang="pt-BR"><title>Ficha do animal</title><style>${STYLE}</style>`,
    tag('h1', hostLabel(host)),
    tag('p', animalSummary(animal, host)),
    tag('p', `Ficha do animal, impressa em ${formatDate(today())}.`),
    `<header><div>${captures.map((capture, index) => tag('p', captureTitle(capture, index))).join('')}${measures}</div>`,
    `${mapFigure(captures)}</header>`,
    ...captures.flatMap((capture, index) => [
      tag('h2', captureTitle(capture, index)),
      factList(captureFacts(capture, vocabularies)),
      ...capture.samples.map((sample) => sampleSection(sample, vocabularies)),
    ]),
  ].join('')
}
