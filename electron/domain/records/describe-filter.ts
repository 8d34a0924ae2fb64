import { termLabel, type Vocabularies } from '../catalogue/vocabularies.ts'
import { formatDate } from '../parse/date.ts'
import type { RecordFilter } from './filter.ts'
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
  bbox: 'Área escolhida no mapa',
  ids: 'Registros selecionados',
}

/** One filter in words: "Tipo de amostra: Swab oral". */
export function describeFilter(
  filter: RecordFilter,
  name: keyof RecordFilter,
  vocabularies: Vocabularies,
): string {
  const label = FILTER_LABELS[name]
  const value = filter[name] ?? ''
  if (name === 'bbox' || name === 'ids') return label
  if (typeof value === 'boolean') return `${label}: ${value ? 'sim' : 'não'}`
  if (name === 'material_sample') return `${label}: ${termLabel(vocabularies.sample_type, value)}`
  if (name === 'result' && filter.result) return `${label}: ${OUTCOME_LABELS[filter.result]}`
  if (name === 'status' && filter.status) return `${label}: ${STATUSES[filter.status].label}`
  return `${label}: ${name.startsWith('event_date') ? formatDate(value) : value}`
}
