import type { Values } from '../../../domain/catalogue/entities.ts'
import { HOST_FIELDS } from '../../../domain/catalogue/host.ts'
import { arctosPathogen, MEASUREMENT_NAMES } from '../../../domain/exports/term-maps.ts'
import { markKey } from '../../../domain/hosts/animal.ts'
import { captivityOf } from '../../../domain/hosts/captivity.ts'
import {
  csvOfHosts,
  type Datum,
  evidenceOf,
  type HostTree,
  joined,
  type PublicationSource,
  type SampleTree,
  stateName,
} from './source.ts'

type Cells = Record<string, Datum>

/** The numbered column groups of the bulkloader: how many of each a row holds, and their columns. */
const GROUPS = {
  identifier: { limit: 5, columns: ['type', 'value'] },
  agent: { limit: 8, columns: ['name', 'role'] },
  part: { limit: 20, columns: ['name', 'count', 'disposition', 'condition', 'remark'] },
  attribute: { limit: 30, columns: ['type', 'value', 'units', 'date', 'method', 'remark'] },
}
type Group = keyof typeof GROUPS
const GROUP_NAMES = Object.keys(GROUPS) as Group[]

interface Overflow {
  group: Group
  suffix: string
  /** By header, the group's column that it holds; `order` is an item's place in its record. */
  headers: Record<string, string>
}

/** Each of these files goes to a loader of its own, which has its own headers. */
const OVERFLOW_FILES: Overflow[] = [
  {
    group: 'part',
    suffix: '_partes_excedentes',
    headers: {
      part_name: 'name',
      part_count: 'count',
      disposition: 'disposition',
      condition: 'condition',
      remarks: 'remark',
    },
  },
  {
    group: 'attribute',
    suffix: '_atributos_excedentes',
    headers: Object.fromEntries(GROUPS.attribute.columns.map((column) => [`attribute_${column}`, column])),
  },
  {
    group: 'agent',
    suffix: '_coletores_excedentes',
    headers: { agent_name: 'name', collector_role: 'role', coll_order: 'order' },
  },
]

interface ArctosRecord extends Record<Group, Cells[]> {
  catalogNumber: string | null
  cells: Cells
}

function partsOf({ translate }: PublicationSource, { sample, aliquots }: SampleTree): Cells[] {
  const part = (disposition: string | null, ...remarks: Datum[]): Cells => ({
    name: translate('part', sample.material_sample),
    count: 1,
    disposition: disposition ?? translate('arctos', 'sample'),
    condition: translate('arctos', 'condition'),
    remark: joined([...remarks, sample.body_part]),
  })
  const status = sample.depositado_colecao ? sample.colecao_status : null
  const tubes = aliquots
    .filter(({ arctos }) => arctos)
    .map((tube) =>
      part(
        translate('tube_status', tube.tube_status),
        tube.tube_id,
        translate('preparation', tube.preparations),
      ),
    )
  return sample.arctos
    ? [part(translate('collection_status', status), sample.material_sample_id), ...tubes]
    : tubes
}

/** An inconclusive test says only that the animal was examined. */
function resultOf(
  { translate, publication }: PublicationSource,
  sample: Values<'sample'>,
  test: Values<'diagnosis'>,
): Cells[] {
  const attribute = {
    value: arctosPathogen(
      publication.words,
      translate,
      test.patogeno_scientific_name ?? '',
      test.target_pathogen,
    ),
    date: test.event_date,
    method: translate('technique', test.diagnostic_technique),
    remark: joined([
      !(test.pool_code && test.sample_attribute === 'positivo') && sample.material_sample_id,
      test.sample_attribute === 'inconclusivo' && 'inconclusive',
      evidenceOf(test),
    ]),
  }
  const outcome = { positivo: ['detected'], negativo: ['not detected'] }[test.sample_attribute ?? ''] ?? []
  return ['examined for', ...outcome].map((type) => ({ type, ...attribute }))
}

function traitsOf({ translate }: PublicationSource, { host }: HostTree): Cells[] {
  const traits: Cells[] = [
    { type: translate('arctos', 'sex'), value: translate('sex', host.sex) },
    {
      type: translate('arctos', 'life_stage'),
      value: translate('arctos_life_stage', host.life_stage),
      remark: host.life_stage && `recorded as "${host.life_stage}"`,
    },
    ...MEASUREMENT_NAMES.map((name) => ({
      type: translate('measurement', name),
      value: host[name],
      units: HOST_FIELDS[name].unit,
    })),
  ]
  return traits.filter(({ value }) => value !== null).map((trait) => ({ ...trait, date: host.event_date }))
}

function cellsOf({ publication, translate, today }: PublicationSource, { host, place }: HostTree): Cells {
  const located = place.latitude !== null && place.longitude !== null
  const stayed = host.pathway === 'solto' || host.pathway === 'deixado_local'
  const captivity = captivityOf(host)
  const uncertainty = located ? place.uncertainty : null
  return {
    guid_prefix: publication.guidPrefix,
    ...(publication.ownCatalogNumbers && { cat_num: host.catalog_number }),
    enteredby: publication.enteredBy,
    accn: publication.accession,
    record_remark: place.statement,
    identification_1: host.scientific_name,
    identification_1_order: 1,
    identification_1_agent_1: host.identified_by,
    record_event_type: translate('arctos', stayed ? 'release' : 'event'),
    record_event_determiner: publication.enteredBy,
    record_event_determined_date: today,
    event_verbatim_date: host.event_date,
    event_began_date: host.event_date,
    event_ended_date: host.event_date,
    record_event_collecting_method: host.sampling_protocol,
    record_event_collecting_source: translate('arctos', captivity ? 'captive' : host.in_situ && 'wild'),
    record_event_remark: captivity,
    locality_higher_geog: joined(['Brazil', stateName(host.state_province)], ', '),
    locality_specific: joined([place.placeName, host.municipality], ', '),
    coordinate_lat_long_units: located ? 'decimal degrees' : null,
    coordinate_dec_lat: located ? place.latitude : null,
    coordinate_dec_long: located ? place.longitude : null,
    coordinate_datum: located ? translate('arctos', 'datum') : null,
    coordinate_max_error_distance: uncertainty,
    coordinate_max_error_units: uncertainty === null ? null : 'm',
  }
}

/** A host is a record when one of its samples, aliquots or diagnoses is marked, and it holds those alone. */
function recordsOf(source: PublicationSource, tree: HostTree): ArctosRecord[] {
  const { host } = tree
  const marked = tree.samples.filter(({ sample, aliquots, diagnoses }) =>
    [sample, ...aliquots, ...diagnoses].some(({ arctos }) => arctos),
  )
  if (marked.length === 0) return []
  const identifiers = {
    catalog: host.catalog_number,
    lab_id: host.other_catalog_numbers,
    mark: markKey(host.individual_mark) && host.individual_mark,
  }
  const collectors = new Set(marked.flatMap(({ sample }) => sample.recorded_by ?? []))
  const results = marked.flatMap(({ sample, diagnoses }) =>
    diagnoses.filter(({ arctos }) => arctos).flatMap((test) => resultOf(source, sample, test)),
  )
  return [
    {
      catalogNumber: host.catalog_number,
      cells: cellsOf(source, tree),
      identifier: Object.entries(identifiers).flatMap(([kind, value]) =>
        value ? { type: source.translate('arctos', kind), value } : [],
      ),
      agent: Array.from(collectors, (name) => ({ name, role: source.translate('arctos', 'collector') })),
      part: marked.flatMap((sample) => partsOf(source, sample)),
      attribute: [...traitsOf(source, tree), ...results],
    },
  ]
}

function named(prefix: string, cells: Cells): Cells {
  const oneLine = (cell: Datum): Datum => (typeof cell === 'string' ? cell.replace(/\s+/g, ' ').trim() : cell)
  return Object.fromEntries(Object.entries(cells).map(([name, cell]) => [prefix + name, oneLine(cell)]))
}

function mainRow(record: ArctosRecord): Cells {
  const row = named('', record.cells)
  for (const group of GROUP_NAMES) {
    for (const [index, cells] of record[group].slice(0, GROUPS[group].limit).entries())
      Object.assign(row, named(`${group}_${index + 1}_`, cells))
  }
  return row
}

function overflowFile(source: PublicationSource, { group, headers }: Overflow): AsyncGenerator<string> {
  const { limit } = GROUPS[group]
  const header = ['guid_prefix', 'other_id_type', 'other_id_number', ...Object.keys(headers)]
  const key = {
    guid_prefix: source.publication.guidPrefix,
    other_id_type: source.translate('arctos', 'catalog'),
  }
  return csvOfHosts(source, header, (tree) =>
    recordsOf(source, tree).flatMap((record) =>
      record[group].slice(limit).map((cells, index) => {
        const item: Cells = { ...cells, order: limit + index + 1 }
        const own = Object.entries(headers).map(([name, column]) => [name, item[column]] as const)
        return named('', { ...key, other_id_number: record.catalogNumber, ...Object.fromEntries(own) })
      }),
    ),
  )
}

/**
 * The bulkloader file, then one for each group that passed its limit in some record; none where nothing is marked.
 * The hosts are read once first, to learn how many columns the file needs.
 */
export async function arctosFiles(
  source: PublicationSource,
): Promise<{ suffix: string; content: AsyncIterable<string> }[]> {
  const most: Record<Group, number> = { identifier: 0, agent: 0, part: 0, attribute: 0 }
  let fixedColumns: string[] | undefined
  for await (const batch of source.hosts()) {
    for (const record of batch.flatMap((tree) => recordsOf(source, tree))) {
      fixedColumns ??= Object.keys(record.cells)
      for (const group of GROUP_NAMES) most[group] = Math.max(most[group], record[group].length)
    }
  }
  if (!fixedColumns) return []

  const numbered = GROUP_NAMES.flatMap((group) => {
    const length = Math.max(1, Math.min(most[group], GROUPS[group].limit))
    return Array.from({ length }, (_, index) =>
      GROUPS[group].columns.map((column) => `${group}_${index + 1}_${column}`),
    ).flat()
  })
  return [
    {
      suffix: '',
      content: csvOfHosts(source, [...fixedColumns, ...numbered], (tree) =>
        recordsOf(source, tree).map(mainRow),
      ),
    },
    ...OVERFLOW_FILES.filter(({ group }) => most[group] > GROUPS[group].limit).map((file) => ({
      suffix: file.suffix,
      content: overflowFile(source, file),
    })),
  ]
}
