/* What the ficha de epizootia is likely to ask for. What the records do not say is left as a line to fill in. */
import { joined } from '../animals/describe.ts'
import type { Values } from '../catalogue/entities.ts'
import { formatField } from '../catalogue/format-field.ts'
import { CLINICAL_SIGNS, HOST_FIELDS } from '../catalogue/host.ts'
import type { Vocabularies } from '../catalogue/vocabularies.ts'
import { cell, italic, type PrintedDocument, type Section } from '../documents/document.ts'
import { animalId } from '../hosts/animal.ts'
import { formatDate } from '../parse/date.ts'
import { findMunicipality } from '../places/municipalities.ts'
import { materialName, placeName } from '../records/display.ts'
import { resultsTable } from '../result-reports/document.ts'
import type { ReportedResult } from '../result-reports/results.ts'
import type { Finding } from './findings.ts'
import { NOT_OFFICIAL } from './permit-sheet.ts'

type Host = Values<'host'>

interface Source {
  finding: Finding
  disease: string
  /** The notifying unit, and who fills the sheet in. */
  unit: string
  person: string
  isPool: boolean
  hosts: readonly Host[]
  /** All that was taken from them, tested or not. */
  samples: readonly Parameters<typeof materialName>[0][]
  results: readonly ReportedResult[]
}

function ibgeCode({ state_province, municipality }: Host): string {
  return findMunicipality(state_province ?? '', municipality ?? '')?.code ?? ''
}

function animalSections({ hosts, samples, results }: Source, vocabularies: Vocabularies): Section[] {
  const shown = (host: Host, name: keyof Host) => formatField(HOST_FIELDS[name], host[name], vocabularies)
  const all = (textOf: (host: Host) => string) => [...new Set(hosts.map(textOf))].filter(Boolean).join('; ')
  const fact = (name: keyof Host): [string, string] => [
    HOST_FIELDS[name].label,
    all((host) => shown(host, name)),
  ]
  const [first] = hosts.flatMap(({ event_date }) => event_date ?? []).sort()
  const materials = new Set(samples.map((sample) => materialName(sample, vocabularies)).filter(Boolean))
  const rows = hosts.map((host) => [
    cell(host.other_catalog_numbers, host.catalog_number),
    cell(italic(host.scientific_name), joined(host.vernacular_name, host.order)),
    cell(joined(shown(host, 'sex'), shown(host, 'life_stage'))),
    cell(shown(host, 'vitality'), ...CLINICAL_SIGNS.map((sign) => host[sign] && HOST_FIELDS[sign].label)),
    cell(placeName(host), joined(shown(host, 'decimal_latitude'), shown(host, 'decimal_longitude'))),
    cell(shown(host, 'event_date')),
  ])
  return [
    {
      heading: 'Ocorrência',
      facts: [
        fact('state_province'),
        fact('municipality'),
        ['Código IBGE', all(ibgeCode)],
        fact('place_name'),
        ['Data de início (captura ou encontro)', first ? formatDate(first) : ''],
        ['Fonte da informação', all((host) => joined(host.institution_code, host.project))],
        ['Número de animais', String(new Set(hosts.map((host) => animalId(host) ?? host.uuid)).size)],
        ['Material coletado', [...materials].join('; ')],
        ...[fact('sinan_number'), fact('siss_geo_number'), fact('gal_number')].filter(([, text]) => text),
      ],
    },
    {
      heading: 'Animais',
      table: {
        head: ['Identificação', 'Espécie', 'Sexo e idade', 'Condição e sinais', 'Local', 'Data'],
        rows,
      },
    },
    { heading: 'Resultados', table: resultsTable(results, vocabularies) },
  ]
}

export function epizooticSheet(source: Source, vocabularies: Vocabularies): PrintedDocument {
  const { finding, isPool, hosts } = source
  const isGone = ['withdrawn', 'retracted', 'rectified'].includes(finding.state)
  return {
    title: 'Folha de apoio à ficha de epizootia',
    warning: isGone ? 'Este positivo foi corrigido, substituído, removido ou desfeito.' : undefined,
    sections: [
      {
        facts: [
          ['Doença', source.disease],
          ['Positivo para', italic(finding.pathogen)],
          [isPool ? 'Em' : 'Animal e amostra', finding.subject],
          ['Data do resultado', finding.event_date ? formatDate(finding.event_date) : ''],
          ['Unidade notificadora', source.unit],
          ['Responsável', source.person],
          ['Data da notificação', finding.notified_date ? formatDate(finding.notified_date) : ''],
        ],
        paragraphs: isPool
          ? ['O positivo é de uma mistura de amostras. Só o teste individual diz de quais animais ele vem.']
          : [],
      },
      ...(hosts.length > 0 ? animalSections(source, vocabularies) : []),
      { paragraphs: [NOT_OFFICIAL] },
    ],
  }
}
