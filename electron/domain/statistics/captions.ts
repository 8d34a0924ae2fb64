import type { Vocabularies } from '../catalogue/vocabularies.ts'
import { formatDate } from '../parse/date.ts'
import { describeFilter } from '../records/describe-filter.ts'
import { activeFilters, missingFields, type RecordFilter } from '../records/filter.ts'
import type { Outcome } from '../records/status.ts'
import { type Cell, type NotEstimable, SMALL_CELL } from './cell.ts'
import { formatNumber, formatPercent, type Language, type Words } from './language.ts'
import { termName } from './names.ts'
import type { Counted, PrevalenceRow } from './prevalence.ts'

const NAMED_TARGETS = 12

export const NOT_ESTIMABLE_WORDS: Words = { pt: 'não estimável', en: 'not estimable' }

export const ENGLISH_OUTCOMES: Record<Outcome, string> = {
  positivo: 'Positive',
  inconclusivo: 'Inconclusive',
  negativo: 'Negative',
  sem_teste: 'Not tested',
}

export const DETECTION_WORDS: Record<Counted['detection'], Words> = {
  direct: { pt: 'Detecção direta', en: 'Direct detection' },
  serology: { pt: 'Sorologia', en: 'Serology' },
  all: { pt: 'Detecção direta e sorologia somadas', en: 'Direct detection and serology combined' },
  by_technique: { pt: 'Cada técnica à parte', en: 'Each technique apart' },
}

export function originWords(captive: Counted['captive']): Words {
  if (captive === 'all')
    return { pt: 'animais de vida livre e de cativeiro', en: 'free-living and captive animals' }
  return captive
    ? { pt: 'animais de cativeiro', en: 'captive animals' }
    : { pt: 'animais de vida livre', en: 'free-living animals' }
}

/** "Detecção direta em animais de vida livre". */
export function describeCounted({ detection, captive }: Counted, language: Language): string {
  return [
    DETECTION_WORDS[detection][language],
    language === 'pt' ? 'em' : 'in',
    originWords(captive)[language],
  ].join(' ')
}

export const METHODS: Record<Counted['unit'], Words> = {
  animal: {
    pt: 'Conta animais: as recapturas são um só, e um animal é positivo se algum teste seu for. Os que só têm inconclusivos ficam fora da proporção, e testes substituídos não contam.',
    en: 'The unit is the animal: recaptures count once, and an animal is positive if any of its tests is. Animals with only inconclusive results, and superseded tests, are excluded.',
  },
  test: {
    pt: 'Conta testes: cada diagnóstico vale um. Os inconclusivos ficam fora da proporção, e testes substituídos não contam.',
    en: 'The unit is the test. Inconclusive and superseded tests are excluded.',
  },
}

export const REASONS: Record<NotEstimable, Words> = {
  pool_spans_cells: {
    pt: 'um pool positivo não resolvido tem tubos dentro e fora do grupo',
    en: 'an unresolved positive pool has tubes both inside and outside the group',
  },
  pools_overlap: {
    pt: 'pools positivos não resolvidos têm animais em comum',
    en: 'unresolved positive pools have animals in common',
  },
  all_pools_positive: { pt: 'todos os pools são positivos', en: 'every pool is positive' },
}

/** "14,1% (8,3–23,1)". */
export function formatEstimate({ estimate, low, high, not_estimable }: Cell, language: Language): string {
  if (estimate === null || low === null || high === null)
    return not_estimable ? NOT_ESTIMABLE_WORDS[language] : '—'
  return `${formatPercent(estimate, language)}% (${formatPercent(low, language)}–${formatPercent(high, language)})`
}

/** The signs that `describeMarks` explains. */
export function marksOf({ small, tested, pools }: Cell): string {
  return `${small && tested > 0 ? '*' : ''}${pools ? '†' : ''}`
}

/** "12/85*". */
export function formatCounts(cell: Cell, language: Language): string {
  return `${formatNumber(cell.positive, language)}/${formatNumber(cell.tested, language)}${marksOf(cell)}`
}

export function describeMarks(cells: readonly Cell[], language: Language): string[] {
  const reasons = [
    ...new Set(cells.flatMap(({ not_estimable }) => (not_estimable ? REASONS[not_estimable][language] : []))),
  ]
  const notes: [boolean, Words][] = [
    [
      cells.some((cell) => marksOf(cell).includes('*')),
      { pt: `* Menos de ${SMALL_CELL} testados.`, en: `* Fewer than ${SMALL_CELL} tested.` },
    ],
    [
      cells.some(({ pools }) => pools),
      {
        pt: '† Há pool positivo não resolvido: seus animais contam como testados, mas não como positivos, e a proporção é estimada dos pools por máxima verossimilhança, com intervalo de escore.',
        en: '† A positive pool is unresolved: its animals count as tested but not as positive, and the proportion is the maximum-likelihood estimate from the pools, with its score interval.',
      },
    ],
    [
      reasons.length > 0,
      { pt: `Não estimável: ${reasons.join('; ou ')}.`, en: `Not estimable: ${reasons.join('; or ')}.` },
    ],
  ]
  return notes.flatMap(([applies, words]) => (applies ? words[language] : []))
}

function listed(targets: readonly string[], language: Language, most: number): string {
  const rest = targets.length - most
  const more = rest > 0 ? { pt: ` e mais ${rest}`, en: ` and ${rest} more` }[language] : ''
  return `${targets.slice(0, most).join(', ')}${more}`.replace(/\.?$/, '.')
}

/** Says which targets a pathogen's figures combine. */
export function describeTargets(
  name: string,
  targets: readonly string[],
  language: Language,
  most = NAMED_TARGETS,
): string {
  return `${name} ${language === 'pt' ? 'reúne os testes de' : 'combines the tests for'} ${listed(targets, language, most)}`
}

/** The targets that a table adds together, in each pathogen's row or else in every row. */
export function describeCombined(
  rows: readonly PrevalenceRow[],
  { targets }: Counted,
  language: Language,
  most = NAMED_TARGETS,
): string[] {
  if (rows.some(({ pathogen }) => pathogen))
    return [
      ...new Set(
        rows.flatMap((row) =>
          row.pathogen && row.targets ? describeTargets(row.pathogen, row.targets, language, most) : [],
        ),
      ),
    ]
  if (targets.length === 0) return []
  const label =
    targets.length > 1 ? { pt: 'Alvos reunidos', en: 'Targets combined' } : { pt: 'Alvo', en: 'Target' }
  return [`${label[language]}: ${listed(targets, language, most)}`]
}

const ENGLISH_FILTERS: Record<keyof RecordFilter, string> = {
  search: 'text search',
  scientific_name: 'host species',
  material_sample: 'material',
  recorded_by: 'collector',
  filtro_responsavel: "the authors' own samples",
  status: 'workflow stage',
  event_date_after: 'collected from',
  event_date_before: 'collected until',
  has_aliquotas: 'has aliquots',
  has_diagnostico: 'has a test',
  tem_colecao: 'deposited in a collection',
  project: 'project',
  pathogen: 'pathogen',
  result: 'result',
  uf: 'state',
  municipality: 'municipality',
  technique: 'technique',
  detection: 'kind of test',
  sex: 'sex',
  life_stage: 'age class',
  taxon: 'host taxon',
  order: 'host order',
  family: 'host family',
  genus: 'host genus',
  permit: 'permit',
  captive: 'captive',
  missing: 'not recorded',
  bbox: 'an area chosen on the map',
  ids: 'chosen records',
  in_pools: 'with the unresolved positive pools',
}

const ENGLISH_STAGES = {
  concluido: 'tested',
  aguardando_diagnostico: 'awaiting a test',
  aguardando_amostra: 'awaiting aliquots',
}

function englishValue(
  filter: RecordFilter,
  name: keyof RecordFilter,
  vocabularies: Vocabularies,
): string | undefined {
  const value = filter[name]
  if (value === undefined || ['bbox', 'ids', 'in_pools', 'filtro_responsavel'].includes(name))
    return undefined
  if (typeof value === 'boolean') return value ? 'yes' : 'no'
  if (name === 'sex' || name === 'technique') return termName(name, value, vocabularies, 'en')
  if (name === 'life_stage') return termName('age_class', value, vocabularies, 'en')
  if (name === 'material_sample') return termName('material', value, vocabularies, 'en')
  if (name === 'result' && filter.result) return ENGLISH_OUTCOMES[filter.result]
  if (name === 'status' && filter.status) return ENGLISH_STAGES[filter.status]
  if (name === 'missing')
    return missingFields(filter)
      .map((it) => (it === 'year' || it === 'month' ? it : ENGLISH_FILTERS[it]))
      .join(', ')
  return value
}

/** The filters, and where and when the figures were taken. */
export function describeScope(
  filter: RecordFilter,
  vocabularies: Vocabularies,
  language: Language,
  date: string,
): string {
  const parts = activeFilters(filter).map((name) =>
    language === 'pt'
      ? describeFilter(filter, name, vocabularies)
      : [ENGLISH_FILTERS[name], englishValue(filter, name, vocabularies)].filter(Boolean).join(': '),
  )
  const filters =
    parts.length > 0 ? `${language === 'pt' ? 'Filtros' : 'Filters'} — ${parts.join('; ')}. ` : ''
  return filters + { pt: `Fonte: BIONABIO, ${formatDate(date)}.`, en: `Source: BIONABIO, ${date}.` }[language]
}
