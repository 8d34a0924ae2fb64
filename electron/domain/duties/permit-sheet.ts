/* What a permit's yearly report is likely to ask for. No official form is followed. */
import { joined } from '../animals/describe.ts'
import { formatDecimal } from '../catalogue/format-field.ts'
import { termLabel, type Vocabularies } from '../catalogue/vocabularies.ts'
import { counted } from '../counts.ts'
import { type Cell, cell, italic, type PrintedDocument } from '../documents/document.ts'
import { formatDate } from '../parse/date.ts'
import { materialName, placeName } from '../records/display.ts'
import { lastDayOf } from '../records/period.ts'
import { type Permit, permitName } from './permits.ts'

export const NOT_OFFICIAL =
  'Folha de apoio: não é um documento oficial, não substitui nenhum e não atesta conformidade. O BIONABIO não envia nada a nenhuma autoridade.'

type Text = string | null

interface Taken {
  scientific_name: Text
  municipality: Text
  state_province: Text
  date: Text
}

export interface PermitCapture extends Taken {
  place_name: Text
  decimal_latitude: number | null
  decimal_longitude: number | null
  sampling_protocol: Text
  pathway: Text
}

export interface PermitSample extends Taken {
  material_sample: Text
  body_part: Text
  destination: string
}

export interface Period {
  from: string
  to: string
}

/** A date known only to its month or year is inside when all of it is. */
function placeIn({ from, to }: Period, date: Text): 'inside' | 'outside' | 'unsure' {
  if (!date) return 'unsure'
  const [first, last] = [`${date}-01-01`.slice(0, 10), lastDayOf(date)]
  if (last < from || first > to) return 'outside'
  return first >= from && last <= to ? 'inside' : 'unsure'
}

function span<T>(sorted: readonly T[], format: (value: T) => string): string {
  return [...new Set([...sorted.slice(0, 1), ...sorted.slice(-1)])].map(format).join(' a ')
}

function dates(group: readonly Taken[]): Cell {
  return cell(span(group.flatMap(({ date }) => date ?? []).sort(), formatDate))
}

function degrees(group: readonly PermitCapture[], name: 'decimal_latitude' | 'decimal_longitude'): Cell {
  return cell(
    span(
      group.flatMap((capture) => capture[name] ?? []).sort((a, b) => a - b),
      formatDecimal,
    ),
  )
}

/** A row for the items that are described alike, with what `summarise` adds, and how many they are. */
function rowsOf<T>(
  items: readonly T[],
  describe: (item: T) => Cell[],
  summarise: (group: T[]) => Cell[],
): Cell[][] {
  return [...Map.groupBy(items, (item) => JSON.stringify(describe(item)))]
    .sort(([a], [b]) => a.localeCompare(b, 'pt-BR'))
    .map(([, group]) => [...group.slice(0, 1).flatMap(describe), ...summarise(group), [group.length]])
}

export function permitSheet(
  permit: Permit,
  period: Period,
  taken: { captures: readonly PermitCapture[]; samples: readonly PermitSample[] },
  vocabularies: Vocabularies,
): PrintedDocument {
  const captures = Object.groupBy(taken.captures, ({ date }) => placeIn(period, date))
  const samples = Object.groupBy(taken.samples, ({ date }) => placeIn(period, date))
  const captureRows = rowsOf(
    captures.inside ?? [],
    (capture) => [
      cell(italic(capture.scientific_name)),
      cell(joined(placeName(capture), capture.place_name)),
      cell(capture.sampling_protocol),
      cell(capture.pathway && termLabel(vocabularies.host_pathway, capture.pathway)),
    ],
    (group) => [degrees(group, 'decimal_latitude'), degrees(group, 'decimal_longitude'), dates(group)],
  )
  const sampleRows = rowsOf(
    samples.inside ?? [],
    (sample) => [
      cell(italic(sample.scientific_name)),
      cell(placeName(sample)),
      cell(materialName(sample, vocabularies)),
      cell(sample.destination),
    ],
    (group) => [dates(group)],
  )
  const count = (part: 'inside' | 'unsure') =>
    `${counted(captures[part]?.length ?? 0, 'captura')} e ${counted(samples[part]?.length ?? 0, 'amostra')}`
  const facts: [string, Text][] = [
    ['Projeto', permit.title],
    ['Titular', permit.holder],
    ['Emissão', formatDate(permit.issued_date)],
    ['Válida até', permit.expiry_date && formatDate(permit.expiry_date)],
    ['Período', span([period.from, period.to], formatDate)],
    ['No período', count('inside')],
    [
      'Ficaram de fora, por data ausente ou imprecisa',
      captures.unsure || samples.unsure ? count('unsure') : null,
    ],
  ]
  return {
    title: `Folha de apoio ao relatório: ${permitName(permit)}`,
    sections: [
      {
        facts: facts.flatMap(([label, text]): [string, string][] => (text ? [[label, text]] : [])),
        paragraphs: [
          NOT_OFFICIAL,
          'Conta os seus registros e os do seu grupo. Um animal recapturado conta a cada captura.',
        ],
      },
      {
        heading: 'Capturas',
        table: {
          head: [
            'Táxon',
            'Local',
            'Método',
            'Destino do animal',
            'Latitude',
            'Longitude',
            'Datas',
            'Capturas',
          ],
          rows: captureRows,
        },
      },
      {
        heading: 'Material coletado',
        table: { head: ['Táxon', 'Local', 'Material', 'Destino', 'Datas', 'Amostras'], rows: sampleRows },
      },
    ],
  }
}
