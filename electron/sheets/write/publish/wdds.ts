import { deflateRawSync, inflateRawSync } from 'node:zlib'
import type { Values } from '../../../domain/catalogue/entities.ts'
import { LICENCES } from '../../../domain/exports/publication.ts'
import { fallsUnder } from '../../../domain/exports/rounding.ts'
import { animalId } from '../../../domain/hosts/animal.ts'
import { captivityOf } from '../../../domain/hosts/captivity.ts'
import { zipped } from '../zip.ts'
import {
  csvLine,
  dateParts,
  type Datum,
  OUTCOMES,
  type PoolTree,
  type PublicationSource,
  type PublishedPools,
} from './source.ts'
import { POOL_COLUMNS, POOL_STATEMENT, pooledSample } from './wdds-pools.ts'

const COLUMNS = [
  'sampleID',
  'animalID',
  'latitude',
  'longitude',
  'spatialUncertainty',
  'collectionDay',
  'collectionMonth',
  'collectionYear',
  'sampleCollectionMethod',
  'sampleMaterial',
  'sampleCollectionBodyPart',
  'hostIdentification',
  'organismSex',
  'liveCapture',
  'hostLifeStage',
  'mass',
  'massUnits',
  'length',
  'lengthMeasurement',
  'lengthUnits',
  'detectionTarget',
  'detectionMethod',
  'geneTarget',
  'detectionOutcome',
  'detectionMeasurement',
  'detectionMeasurementUnits',
  'parasiteIdentification',
  'genbankAccession',
] as const

/** The standard has no field for captivity, and takes further columns. This one is Darwin Core's. */
const CAPTIVITY = 'degreeOfEstablishment'
const CAPTIVITY_STATEMENT = `Rows whose ${CAPTIVITY} is "captive" are of animals kept ex situ, seized or donated: they are not wild occurrences at that place.`

type Column = (typeof COLUMNS)[number] | typeof CAPTIVITY | (typeof POOL_COLUMNS)[number]
type Row = Partial<Record<Column, Datum>>
type Test = Values<'diagnosis'> | Values<'pool_result'>

function columnsOf({ hasCaptives }: PublicationSource, pools: PublishedPools): Column[] {
  return [
    ...COLUMNS,
    ...(hasCaptives ? ([CAPTIVITY] as const) : []),
    ...(pools.results.length > 0 ? POOL_COLUMNS : []),
  ]
}

/** The standard has room for one length: the first of these that was measured. */
const LENGTHS = [
  'measurement_value_ct',
  'measurement_value_crc',
  'measurement_value_antd',
  'measurement_value_wingspan',
  'measurement_value_ctar',
] as const

/** The standard takes no data on people. */
export function isHuman(scientificName: string | null): boolean {
  return fallsUnder(scientificName ?? '', 'Homo sapiens')
}

function sampleColumns(
  { translate }: PublicationSource,
  { host, place, sample }: PoolTree['members'][number],
): Row {
  const length = LENGTHS.find((name) => host[name] !== null) ?? null
  const { year, month, day } = dateParts(sample.event_date)
  const material = translate('material', sample.material_sample)
  return {
    sampleID: sample.material_sample_id,
    animalID: animalId(host) ?? host.catalog_number,
    latitude: place.latitude,
    longitude: place.longitude,
    spatialUncertainty: place.uncertainty,
    collectionDay: day,
    collectionMonth: month,
    collectionYear: year,
    // The standard means the technique "and/or the tissue", and takes no blank.
    sampleCollectionMethod: sample.sampling_protocol ?? material,
    sampleMaterial: material,
    sampleCollectionBodyPart: sample.body_part,
    hostIdentification: host.scientific_name,
    organismSex: translate('sex', host.sex),
    liveCapture: host.vitality === null ? null : host.vitality !== 'morto',
    hostLifeStage: translate('life_stage', host.life_stage),
    mass: host.measurement_value_weight,
    massUnits: host.measurement_value_weight === null ? null : 'g',
    length: length && host[length],
    lengthMeasurement: translate('measurement', length),
    lengthUnits: length && 'mm',
    [CAPTIVITY]: captivityOf(host) && 'captive',
  }
}

function testColumns({ translate }: PublicationSource, test: Test): Row {
  return {
    detectionTarget: test.patogeno_scientific_name,
    detectionMethod: translate('technique', test.diagnostic_technique),
    geneTarget: test.gene,
    detectionOutcome: OUTCOMES[test.sample_attribute ?? ''],
    detectionMeasurement: test.ct,
    detectionMeasurementUnits: test.ct === null ? null : 'Ct',
    parasiteIdentification:
      test.sample_attribute === 'positivo' ? (test.agent_found ?? test.patogeno_scientific_name) : null,
  }
}

/** A pool's result is one row, in place of the diagnoses that it gave to its tubes. */
async function* rowBatches(source: PublicationSource, pools: PublishedPools): AsyncGenerator<Row[]> {
  const keyOf = (code: string | null, test: Test) =>
    `${code} ${test.sample_attribute} ${test.patogeno_scientific_name}`
  const ofPools = new Set(pools.results.flatMap(({ code, tests }) => tests.map((test) => keyOf(code, test))))
  for await (const batch of source.hosts())
    yield batch
      .filter(({ host }) => !isHuman(host.scientific_name))
      .flatMap(({ host, place, samples }) =>
        samples.flatMap(({ sample, diagnoses }) =>
          diagnoses
            .filter((test) => !test.pool_code || !ofPools.has(keyOf(test.pool_code, test)))
            .map((test) =>
              Object.assign(sampleColumns(source, { host, place, sample }), testColumns(source, test), {
                genbankAccession: test.genbank_accession,
              }),
            ),
        ),
      )
  for await (const batch of pools.trees())
    yield batch
      .filter(({ members }) => !members.some(({ host }) => isHuman(host.scientific_name)))
      .flatMap((pool) => {
        const sample = pooledSample(
          pool,
          pool.members.map((member) => sampleColumns(source, member)),
        )
        return pool.tests.map((test) => ({ ...sample, ...testColumns(source, test) }))
      })
}

async function* diseaseCsv(source: PublicationSource, pools: PublishedPools): AsyncGenerator<string> {
  const header = columnsOf(source, pools)
  yield csvLine(header)
  for await (const rows of rowBatches(source, pools))
    yield rows.map((row) => csvLine(header.map((name) => row[name]))).join('')
}

function projectMetadata(
  { publication, rounding, hasCaptives, today }: PublicationSource,
  pools: PublishedPools,
): string {
  const { title, description, language, creators, funders, eventBased, archival, licence } = publication
  const metadata = {
    methodology: { eventBased, archival },
    creators: creators.map((name) => ({ name })),
    titles: [{ title }],
    publicationYear: today.slice(0, 4),
    language,
    descriptions: [
      { description, descriptionType: 'Abstract' },
      ...(rounding ? [{ description: rounding, descriptionType: 'Methods' }] : []),
      ...(hasCaptives ? [{ description: CAPTIVITY_STATEMENT, descriptionType: 'Methods' }] : []),
      ...(pools.results.length > 0 ? [{ description: POOL_STATEMENT, descriptionType: 'Methods' }] : []),
    ],
    fundingReferences: funders.map((funderName) => ({ funderName })),
    ...(licence && {
      rights: [
        { rights: LICENCES[licence].name, rightsUri: LICENCES[licence].url, rightsIdentifier: licence },
      ],
    }),
  }
  return JSON.stringify(metadata, null, 2)
}

export function writeWddsCsv(source: PublicationSource, pools: PublishedPools): AsyncGenerator<Buffer> {
  return zipped([
    { name: 'disease_data.csv', content: diseaseCsv(source, pools) },
    { name: 'project_metadata.json', content: [`${projectMetadata(source, pools)}\n`] },
  ])
}

/** The format has an array for each column, so no column can be written before the last row. They wait compressed. */
export async function* writeWddsJson(
  source: PublicationSource,
  pools: PublishedPools,
): AsyncGenerator<string | Buffer> {
  const columns = columnsOf(source, pools).map((name) => ({ name, pieces: [] as Buffer[] }))
  for await (const rows of rowBatches(source, pools)) {
    if (rows.length === 0) continue
    for (const { name, pieces } of columns) {
      const items = JSON.stringify(rows.map((row) => row[name] ?? null)).slice(1, -1)
      // A copy, or each piece would keep zlib's whole output buffer alive.
      pieces.push(Buffer.from(deflateRawSync(pieces.length > 0 ? `,${items}` : items, { level: 1 })))
    }
  }
  yield '{\n"disease_data": {'
  for (const [index, { name, pieces }] of columns.entries()) {
    yield `${index > 0 ? ',' : ''}\n"${name}": [`
    for (const piece of pieces) yield inflateRawSync(piece)
    yield ']'
  }
  yield `\n},\n"project_metadata": ${projectMetadata(source, pools)}\n}\n`
}
