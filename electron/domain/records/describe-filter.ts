import { termLabel, type Vocabularies } from '../catalogue/vocabularies.ts'
import { DETECTION_LABELS } from '../diagnoses/detection.ts'
import { formatDate } from '../parse/date.ts'
import { missingFields, type RecordFilter } from './filter.ts'
import { OUTCOME_LABELS, STATUSES } from './status.ts'

export const FILTER_LABELS: Record<keyof RecordFilter, string> = {
  search: 'Busca',
  scientific_name: 'Espécie',
  material_sample: 'Tipo de amostra',
  recorded_by: 'Coletor',
  filtro_responsavel: 'Amostras',
  status: 'Status',
  event_date_after: 'Data inicial',
  event_date_before: 'Data final',
  has_aliquotas: 'Tem alíquotas',
  has_diagnostico: 'Tem diagnóstico',
  tem_colecao: 'Em coleção',
  project: 'Projeto',
  pathogen: 'Patógeno',
  result: 'Resultado',
  uf: 'UF',
  municipality: 'Município',
  technique: 'Técnica',
  detection: 'Tipo de detecção',
  sex: 'Sexo',
  life_stage: 'Faixa etária',
  taxon: 'Táxon superior',
  order: 'Ordem',
  family: 'Família',
  genus: 'Gênero',
  permit: 'Licença',
  captive: 'De cativeiro',
  missing: 'Sem informação',
  bbox: 'Área escolhida no mapa',
  ids: 'Registros selecionados',
  in_pools: 'Com os pools positivos não resolvidos',
}

/** One filter in words: "Tipo de amostra: Swab oral". */
export function describeFilter(
  filter: RecordFilter,
  name: keyof RecordFilter,
  vocabularies: Vocabularies,
): string {
  const label = FILTER_LABELS[name]
  const value = filter[name] ?? ''
  if (name === 'bbox' || name === 'ids' || name === 'in_pools') return label
  if (typeof value === 'boolean') return `${label}: ${value ? 'sim' : 'não'}`
  if (name === 'material_sample') return `${label}: ${termLabel(vocabularies.sample_type, value)}`
  if (name === 'technique' || name === 'sex' || name === 'life_stage')
    return `${label}: ${termLabel(vocabularies[name], value)}`
  if (name === 'detection' && filter.detection) return `${label}: ${DETECTION_LABELS[filter.detection]}`
  if (name === 'missing') {
    const labels = { ...FILTER_LABELS, year: 'Ano', month: 'Mês' }
    return `${label}: ${missingFields(filter)
      .map((field) => labels[field])
      .join(', ')}`
  }
  if (name === 'result' && filter.result) return `${label}: ${OUTCOME_LABELS[filter.result]}`
  if (name === 'status' && filter.status) return `${label}: ${STATUSES[filter.status].label}`
  return `${label}: ${name.startsWith('event_date') ? formatDate(value) : value}`
}
