import { deflateRawSync, inflateRawSync } from 'node:zlib'
import { LICENCES } from '../../../domain/exports/publication.ts'
import { fallsUnder } from '../../../domain/exports/rounding.ts'
import { animalId } from '../../../domain/hosts/animal.ts'
import { captivityOf } from '../../../domain/hosts/captivity.ts'
import { zipped } from '../zip.ts'
import {
  csvOfHosts,
  dateParts,
  type Datum,
  type HostTree,
  OUTCOMES,
  type PublicationSource,
} from './source.ts'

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

type Column = (typeof COLUMNS)[number] | typeof CAPTIVITY

function columnsOf({ hasCaptives }: PublicationSource): readonly Column[] {
  return hasCaptives ? [...COLUMNS, CAPTIVITY] : COLUMNS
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

function rowsOf(
  { translate }: PublicationSource,
  { host, place, samples }: HostTree,
): Record<Column, Datum>[] {
  if (isHuman(host.scientific_name)) return []
  const length = LENGTHS.find((name) => host[name] !== null) ?? null
  return samples.flatMap(({ sample, diagnoses }) => {
    const { year, month, day } = dateParts(sample.event_date)
    const material = translate('material', sample.material_sample)
    return diagnoses.map((test) => ({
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
      detectionTarget: test.patogeno_scientific_name,
      detectionMethod: translate('technique', test.diagnostic_technique),
      geneTarget: test.gene,
      detectionOutcome: OUTCOMES[test.sample_attribute ?? ''],
      detectionMeasurement: test.ct,
      detectionMeasurementUnits: test.ct === null ? null : 'Ct',
      parasiteIdentification:
        test.sample_attribute === 'positivo' ? (test.agent_found ?? test.patogeno_scientific_name) : null,
      genbankAccession: test.genbank_accession,
      [CAPTIVITY]: captivityOf(host) && 'captive',
    }))
  })
}

function projectMetadata({ publication, rounding, hasCaptives, today }: PublicationSource): string {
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

export function writeWddsCsv(source: PublicationSource): AsyncGenerator<Buffer> {
  return zipped([
    {
      name: 'disease_data.csv',
      content: csvOfHosts(source, columnsOf(source), (tree) => rowsOf(source, tree)),
    },
    { name: 'project_metadata.json', content: [`${projectMetadata(source)}\n`] },
  ])
}

/** The format has an array for each column, so no column can be written before the last row. They wait compressed. */
export async function* writeWddsJson(source: PublicationSource): AsyncGenerator<string | Buffer> {
  const columns = columnsOf(source).map((name) => ({ name, pieces: [] as Buffer[] }))
  for await (const batch of source.hosts()) {
    const rows = batch.flatMap((tree) => rowsOf(source, tree))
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
  yield `\n},\n"project_metadata": ${projectMetadata(source)}\n}\n`
}
