import { extraNameOf } from '../../domain/catalogue/extra-columns.ts'
import { ENTITIES, type Entity } from '../../domain/catalogue/entities.ts'
import { TARGETS, type ColumnUse, type FieldUse } from '../../domain/imports/mapping.ts'
import type { ListedPathogen } from '../../domain/pathogens/schemas.ts'
import { findState } from '../../domain/places/states.ts'
import { fold, squash } from '../../domain/text.ts'
import { cellText, type Cell } from '../read/workbook.ts'
import { bestMatch, fieldUse, isOwnHeader, matchHeader, splitHeader, type HeaderMatch } from './headers.ts'
import { looksLikeResults, sampleCells, type Table } from './table.ts'

const HOST_ID = 'host.other_catalog_numbers'
const SPECIES = 'host.scientific_name'
const UF = 'host.state_province'
const RESULT = 'diagnosis.sample_attribute'
const PREFERENCE: readonly Entity[] = ['host', 'sample', 'diagnosis', 'aliquot']

/** Headers too loose for the template, but a fair guess where a person confirms it. */
const LOOSE_HEADERS: [RegExp, string, FieldUse['part']?][] = [
  [
    /^(?:id|cod(?:igo)?|n[or]?|num(?:ero)?|registro)?(?:d[eoa])?(?:animal|individuo|hospedeiro|campo|especime|host|specimen)(?:id)?$/,
    HOST_ID,
  ],
  [/^(?:id|cod|codigo|no?|numero|identificacao|registro)$/, HOST_ID],
  [/^(?:spp?|taxon|nomedaespecie|hostspecies|especiehospedeira)$/, SPECIES],
  [/^(?:data|date|collectiondate)$/, 'host.event_date'],
  [/^(?:collection)?(?:dia|day)$/, 'host.event_date', 'day'],
  [/^(?:collection)?(?:mes|month)$/, 'host.event_date', 'month'],
  [/^(?:collection)?(?:ano|year)(?:d[ae](?:coleta|captura))?$/, 'host.event_date', 'year'],
  [/^(?:local|localizacao|site|localdecoleta|ponto)$/, 'host.place_name'],
  [/^(?:state)$/, 'host.state_province'],
  [/^(?:city|municipio(?:de)?(?:origem|coleta|captura))$/, 'host.municipality'],
  [/^(?:deadoralive)$/, 'host.vitality'],
  [/^(?:age|estagio)$/, 'host.life_stage'],
  [
    /^(?:tipo|amostra|tipodaamostra|tipoamostra|sampletype|collectionmethod|materialcoletado)$/,
    'sample.material_sample',
  ],
  [/^(?:cod(?:igo)?|n[or]?|numero)?(?:da)?amostra$/, 'sample.material_sample_id'],
  [/^(?:tecido|tissue)$/, 'sample.body_part'],
  [/^(?:collector)$/, 'sample.recorded_by'],
  [/^(?:agente|alvo|pathogen|agentepesquisado)$/, 'diagnosis.patogeno_scientific_name'],
  [/^(?:result|resultadofinal)$/, RESULT],
  [/^(?:teste|exame|metodo|method)$/, 'diagnosis.diagnostic_technique'],
  [/^genbank/, 'diagnosis.genbank_accession'],
]

/** Also answered with "+" and "neg", but no test for a pathogen. */
const OF_THE_ANIMAL = /prenh|gravid|gesta[nc]|pregnan|lacta|escrota|reprodu|recapt|ectoparas/

function candidates(header: string): HeaderMatch[] {
  const known = matchHeader(header).filter(
    ({ target }) =>
      PREFERENCE.includes(target.entity) && !(target.name in ENTITIES[target.entity].references),
  )
  const { name, dateOrder } = splitHeader(header)
  const key = squash(name)
  const loose = LOOSE_HEADERS.flatMap(([pattern, id, part]) => {
    const target = TARGETS.get(id)
    return target && pattern.test(key) ? [{ target, rank: 4, part, dateOrder }] : []
  })
  // "Latitude" and "UF" are the animal's, not the laboratory's.
  return [...known, ...loose].sort(
    (a, b) => PREFERENCE.indexOf(a.target.entity) - PREFERENCE.indexOf(b.target.entity),
  )
}

function pathogenOf(
  header: string,
  cells: readonly Cell[],
  pathogens: readonly ListedPathogen[],
): string | null {
  if (!looksLikeResults(cells) || OF_THE_ANIMAL.test(fold(header))) return null
  const name = header
    .replace(/\b(?:resultados?|results?|screening)\b(?: (?:de|para|do|da)\b)?/gi, '')
    .replace(/^[\s:_-]+|[\s:_-]+$/g, '')
  const key = fold(name)
  const names = pathogens.map((pathogen) => pathogen.scientific_name)
  const genera = new Set(
    names.map((listed) => listed.split(' ')[0] ?? '').filter((genus) => fold(genus).startsWith(key)),
  )
  const listed =
    names.find((known) => fold(known) === key) ??
    (key.length >= 4 && genera.size === 1 ? [...genera][0] : undefined)
  // Zeros and ones may count anything, so they need a header that names a pathogen.
  const inWords = cells.some(
    (cell) => typeof cell === 'string' && /^(?:pos|neg|n[aã]o |reag|detec|\+)/i.test(cell),
  )
  return listed ?? (inWords && name !== '' ? name : null)
}

function holdsUfs(cells: readonly Cell[]): boolean {
  return cells.length > 0 && cells.map(cellText).every((text) => /^[A-Z]{2}$/.test(text) && findState(text))
}

const isField = (use: ColumnUse, ...ids: string[]): use is FieldUse =>
  use.as === 'field' && ids.includes(use.field)
const entityOf = (use: ColumnUse): Entity | undefined =>
  use.as === 'field' ? TARGETS.get(use.field)?.entity : undefined

/** "CT" is an animal's total length, but as "Ct", or after a result, it is a qPCR's cycle threshold. */
function withCycleThresholds(uses: ColumnUse[]): ColumnUse[] {
  const isResult = (use: ColumnUse): boolean => use.as === 'test' || isField(use, RESULT)
  return uses.map((use, index) => {
    if (!isField(use, 'host.measurement_value_ct') || squash(use.header) !== 'ct') return use
    const result = uses.slice(0, index).findLast(isResult)
    if (!result && !(use.header.includes('Ct') && uses.some(isResult))) return use
    return { ...use, field: 'diagnosis.ct', ...(result?.as === 'test' && { pathogen: result.pathogen }) }
  })
}

/** Columns of a record that the sheet does not describe point at a stored one, or become extra values. */
function settle(uses: ColumnUse[]): ColumnUse[] {
  const has = (...ids: string[]): boolean => uses.some((use) => isField(use, ...ids))
  const perPathogen = uses.some((use) => use.as === 'test')
  const tests = perPathogen || has(RESULT)
  const tubes = has(
    'aliquot.material_entity',
    'aliquot.other_material_entity',
    'aliquot.freezer',
    'aliquot.box',
  )
  const ownSamples = has('sample.material_sample', 'sample.material_sample_id', 'sample.other_sample_id')
  const storedHosts = !has(SPECIES) && has(HOST_ID, 'host.catalog_number') && ownSamples
  const storedSamples =
    !has(SPECIES, 'sample.material_sample') && has('sample.material_sample_id') && (tests || tubes)
  const described: Record<string, boolean> = {
    host: !storedHosts && !storedSamples,
    sample: !storedSamples && (ownSamples || tests || tubes),
    aliquot: tubes,
    diagnosis: tests,
  }
  const lowest: Entity =
    tests && (!perPathogen || storedSamples)
      ? 'diagnosis'
      : storedSamples
        ? 'aliquot'
        : ownSamples
          ? 'sample'
          : 'host'
  const moved: Record<string, string | false> = {
    [HOST_ID]: storedHosts && !storedSamples && 'sample.hospedeiro',
    'host.catalog_number': storedHosts && !storedSamples && !has(HOST_ID) && 'sample.hospedeiro',
    'host.institution_code': storedHosts && !storedSamples && 'sample.institution_code',
    'host.project': storedHosts && !storedSamples && 'sample.project',
    'host.event_date': !described.host && !has(`${lowest}.event_date`) && `${lowest}.event_date`,
    'host.notes': `${lowest}.notes`,
    'sample.material_sample_id': storedSamples && `${tubes ? 'aliquot' : 'diagnosis'}.material_sample_id`,
    'sample.event_date':
      !described.sample && described.host === true && !has('host.event_date') && 'host.event_date',
  }

  return uses.map((use): ColumnUse => {
    if (use.as === 'extra') return { ...use, entity: lowest }
    if (use.as !== 'field') return use
    const field = moved[use.field]
    if (field) return { ...use, field }
    return described[entityOf(use) ?? '']
      ? use
      : { header: use.header, column: use.column, as: 'extra', entity: lowest }
  })
}

/** Guesses a sheet that has a row per animal, sample or test, with the columns of all three side by side. */
export function guessFlatColumns(table: Table, pathogens: readonly ListedPathogen[]): ColumnUse[] {
  const columns = table.headers.map((header, column) => {
    const cells = sampleCells(table, column)
    return {
      header,
      column,
      cells,
      match: isOwnHeader(header) ? undefined : bestMatch(candidates(header), cells),
    }
  })
  const taken = new Set(columns.flatMap(({ match }) => (match && match.rank < 4 ? [match.target.id] : [])))
  const claim = (key: string): boolean => !taken.has(key) && Boolean(taken.add(key))

  const uses = columns.flatMap(({ header, column, cells, match }): ColumnUse[] => {
    const source = { header, column }
    if (header === '' && !table.filled[column]) return []
    const name = extraNameOf(header)
    if (name) return [{ ...source, as: 'extra', entity: 'host', name }]
    if (
      match &&
      (match.rank < 4 || (!taken.has(match.target.id) && claim(match.target.id + (match.part ?? ''))))
    ) {
      return [fieldUse(header, column, match)]
    }
    const pathogen = pathogenOf(header, cells, pathogens)
    if (pathogen) return [{ ...source, as: 'test', pathogen }]
    return [
      holdsUfs(cells) && claim(UF) ? { ...source, as: 'field', field: UF } : { ...source, as: 'ignore' },
    ]
  })

  // A first column that seldom repeats, in a sheet with no id, is the id.
  const [first] = uses
  if (
    first?.as === 'ignore' &&
    first.header !== '' &&
    taken.has(SPECIES) &&
    !taken.has(HOST_ID) &&
    !taken.has('host.catalog_number')
  ) {
    const ids = table.rows.slice(0, 200).map(({ cells }) => cells[first.column])
    if (new Set(ids).size >= ids.length * 0.8) uses[0] = { ...first, as: 'field', field: HOST_ID }
  }
  return settle(withCycleThresholds(uses))
}
