import { extraNameOf } from '../../domain/catalogue/extra-columns.ts'
import { ENTITIES, type Entity } from '../../domain/catalogue/entities.ts'
import { TARGETS, type ColumnUse, type FieldUse } from '../../domain/imports/mapping.ts'
import type { ListedPathogen } from '../../domain/pathogens/schemas.ts'
import { findState } from '../../domain/places/states.ts'
import { cellText, type Cell } from '../read/workbook.ts'
import { guessTest, holdsResults, settleTests } from './guess-tests.ts'
import { bestMatch, fieldUse, isOwnHeader, matchHeader, type HeaderMatch } from './headers.ts'
import { LOOSE, looseMatches } from './loose-headers.ts'
import { sampleCells, type Table } from './table.ts'

const HOST_ID = 'host.other_catalog_numbers'
const SPECIES = 'host.scientific_name'
const UF = 'host.state_province'
const RESULT = 'diagnosis.sample_attribute'
const PREFERENCE: readonly Entity[] = ['host', 'sample', 'diagnosis', 'aliquot']

function candidates(header: string): HeaderMatch[] {
  const isOwnField = ({ target }: HeaderMatch): boolean =>
    PREFERENCE.includes(target.entity) && !(target.name in ENTITIES[target.entity].references)
  // "Latitude" and "UF" are the animal's, not the laboratory's.
  return [...matchHeader(header), ...looseMatches(header)]
    .filter(isOwnField)
    .sort((a, b) => PREFERENCE.indexOf(a.target.entity) - PREFERENCE.indexOf(b.target.entity))
}

function holdsUfs(cells: readonly Cell[]): boolean {
  return cells.length > 0 && cells.map(cellText).every((text) => /^[A-Z]{2}$/.test(text) && findState(text))
}

const isField = (use: ColumnUse, ...ids: string[]): use is FieldUse =>
  use.as === 'field' && ids.includes(use.field)
const entityOf = (use: ColumnUse): Entity | undefined =>
  use.as === 'field' ? TARGETS.get(use.field)?.entity : undefined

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
    const match = isOwnHeader(header) ? undefined : bestMatch(candidates(header), cells)
    // Under "Exame" or "Diagnóstico", positives and negatives are no technique and no id.
    const isMisread =
      match?.target.entity === 'diagnosis' &&
      match.target.id !== RESULT &&
      match.target.field.type !== 'number' &&
      holdsResults(header, cells)
    return { header, column, cells, match: isMisread ? undefined : match }
  })
  const taken = new Set(
    columns.flatMap(({ match }) => (match && match.rank < LOOSE ? [match.target.id] : [])),
  )
  // A whole date makes its month and year columns redundant.
  for (const { match } of columns)
    if (match?.target.field.type === 'date' && !match.part)
      for (const part of ['day', 'month', 'year']) taken.add(match.target.id + part)
  const claim = (key: string): boolean => !taken.has(key) && Boolean(taken.add(key))

  const uses = columns.flatMap(({ header, column, cells, match }): ColumnUse[] => {
    const source = { header, column }
    if (header === '' && !table.filled[column]) return []
    const name = extraNameOf(header)
    if (name) return [{ ...source, as: 'extra', entity: 'host', name }]
    if (
      match &&
      (match.rank < LOOSE || (!taken.has(match.target.id) && claim(match.target.id + (match.part ?? ''))))
    ) {
      return [fieldUse(header, column, match)]
    }
    const test = guessTest(header, cells, pathogens)
    if (test) return [{ ...source, as: 'test', ...test }]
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
  return settle(settleTests(uses, table))
}
