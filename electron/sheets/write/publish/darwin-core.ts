import { CLINICAL_SIGNS, HOST_FIELDS } from '../../../domain/catalogue/host.ts'
import { LICENCES } from '../../../domain/exports/publication.ts'
import { MEASUREMENT_NAMES } from '../../../domain/exports/term-maps.ts'
import { animalId } from '../../../domain/hosts/animal.ts'
import { captivityOf } from '../../../domain/hosts/captivity.ts'
import { XML_DECLARATION } from '../xml.ts'
import { zipped } from '../zip.ts'
import { writeEml } from './eml.ts'
import {
  csvOfHosts,
  dateParts,
  type Datum,
  evidenceOf,
  type HostTree,
  joined,
  OUTCOMES,
  type PublicationSource,
  type SampleTree,
  stateName,
} from './source.ts'

const DWC = 'http://rs.tdwg.org/dwc/terms/'
const DUBLIN_CORE_TERMS: Record<string, string> = { license: 'http://purl.org/dc/terms/license' }
const LIST = ' | '

const OCCURRENCE = [
  'occurrenceID',
  'basisOfRecord',
  'occurrenceStatus',
  'license',
  'institutionCode',
  'datasetName',
  'catalogNumber',
  'otherCatalogNumbers',
  'organismID',
  'materialSampleID',
  'preparations',
  'disposition',
  'associatedSequences',
  'recordedBy',
  'eventDate',
  'year',
  'month',
  'day',
  'samplingProtocol',
  'samplingEffort',
  'scientificName',
  'verbatimIdentification',
  'vernacularName',
  'kingdom',
  'class',
  'order',
  'family',
  'genus',
  'identifiedBy',
  'identificationRemarks',
  'sex',
  'lifeStage',
  'reproductiveCondition',
  'vitality',
  'degreeOfEstablishment',
  'occurrenceRemarks',
  'country',
  'countryCode',
  'stateProvince',
  'county',
  'locality',
  'decimalLatitude',
  'decimalLongitude',
  'geodeticDatum',
  'coordinateUncertaintyInMeters',
  'dataGeneralizations',
  'informationWithheld',
  'maximumDistanceAboveSurfaceInMeters',
  'maximumDepthInMeters',
] as const

const RELATIONSHIP = ['coreid', 'resourceID', 'relationshipOfResource', 'relatedResourceID'] as const

const MEASUREMENT = [
  'coreid',
  'measurementID',
  'measurementType',
  'measurementValue',
  'measurementUnit',
  'measurementDeterminedDate',
  'measurementDeterminedBy',
  'measurementMethod',
  'measurementRemarks',
] as const

const SIGNS: Record<(typeof CLINICAL_SIGNS)[number], string> = {
  alopecia: 'alopecia',
  apathy: 'apathy',
  diarreia: 'diarrhea',
  ectoparasitas: 'ectoparasites',
  wound: 'hair loss or wounds',
  sinaisNeurologicos: 'neurological signs',
  secrecoes: 'secretions',
}

type Row<Terms extends readonly string[]> = Partial<Record<Terms[number], Datum>>

function idOf({ uuid }: { uuid: string | null }): string {
  return `urn:uuid:${uuid}`
}

/** What a host's row and its samples' rows both say: the animal, and where it was found. */
function organism(
  { translate, publication }: PublicationSource,
  { host, place }: HostTree,
): Row<typeof OCCURRENCE> {
  const captivity = captivityOf(host)
  return {
    occurrenceStatus: 'present',
    license: publication.licence && LICENCES[publication.licence].url,
    institutionCode: host.institution_code,
    datasetName: host.project,
    organismID: animalId(host) ?? idOf(host),
    scientificName: host.scientific_name,
    verbatimIdentification: host.original_scientific_name,
    vernacularName: host.vernacular_name,
    kingdom: 'Animalia',
    class: host.classe,
    order: host.order,
    family: host.family,
    genus: host.genus,
    identifiedBy: host.identified_by,
    identificationRemarks: host.identification_method,
    sex: translate('sex', host.sex),
    lifeStage: translate('life_stage', host.life_stage),
    reproductiveCondition: translate('reproductive_state', host.reproductive_state),
    vitality: host.vitality && (host.vitality === 'morto' ? 'dead' : 'alive'),
    degreeOfEstablishment: captivity && 'captive',
    occurrenceRemarks: captivity && `Not a wild occurrence at this place: ${captivity}.`,
    country: 'Brasil',
    countryCode: 'BR',
    stateProvince: stateName(host.state_province),
    county: host.municipality,
    locality: place.placeName,
    decimalLatitude: place.latitude,
    decimalLongitude: place.longitude,
    // No datum is recorded. A GPS gives WGS 84, which SIRGAS 2000 matches to within a metre.
    geodeticDatum: place.latitude === null ? null : 'WGS84',
    coordinateUncertaintyInMeters: place.uncertainty,
    dataGeneralizations: place.statement,
    informationWithheld: place.statement && 'exact coordinates and place name',
  }
}

function sampleTerms(
  { translate }: PublicationSource,
  { sample, aliquots, diagnoses }: SampleTree,
): Row<typeof OCCURRENCE> {
  const material = joined([translate('material', sample.material_sample), sample.body_part], ': ')
  const preserved = new Set(aliquots.map(({ preparations }) => translate('preparation', preparations)))
  const methods = joined([...preserved], ', ')
  return {
    occurrenceID: idOf(sample),
    basisOfRecord: 'MaterialSample',
    catalogNumber: sample.material_sample_id,
    otherCatalogNumbers: joined(
      [sample.other_sample_id, sample.colecao_numero, sample.colecao_voucher],
      LIST,
    ),
    materialSampleID: sample.material_sample_id,
    preparations: joined([material, methods && `(${methods})`], ' '),
    disposition: sample.depositado_colecao ? translate('collection_status', sample.colecao_status) : null,
    associatedSequences: joined(
      diagnoses.map((test) => test.genbank_accession),
      LIST,
    ),
    recordedBy: sample.recorded_by,
    eventDate: sample.event_date,
    ...dateParts(sample.event_date),
    samplingProtocol: sample.sampling_protocol,
  }
}

function basisOf({ pathway, ex_situ, vitality }: HostTree['host']): string {
  if (pathway === 'colecao') return 'PreservedSpecimen'
  return ex_situ && vitality === 'vivo' ? 'LivingSpecimen' : 'HumanObservation'
}

function occurrences(source: PublicationSource, tree: HostTree): Row<typeof OCCURRENCE>[] {
  const { host, samples } = tree
  const shared = organism(source, tree)
  const capture = {
    ...shared,
    occurrenceID: idOf(host),
    basisOfRecord: basisOf(host),
    catalogNumber: host.catalog_number,
    otherCatalogNumbers: host.other_catalog_numbers,
    eventDate: host.event_date,
    ...dateParts(host.event_date),
    samplingProtocol: host.sampling_protocol,
    samplingEffort: host.sampling_effort,
    maximumDistanceAboveSurfaceInMeters: host.maximum_distance_above_surface_in_meters,
    maximumDepthInMeters: host.maximum_depth_in_meters,
  }
  return [capture, ...samples.map((sample) => ({ ...shared, ...sampleTerms(source, sample) }))]
}

function relationships({ host, samples }: HostTree): Row<typeof RELATIONSHIP>[] {
  return samples.map(({ sample }) => ({
    coreid: idOf(sample),
    resourceID: idOf(sample),
    relationshipOfResource: 'sample of',
    relatedResourceID: idOf(host),
  }))
}

function measurements(
  { translate }: PublicationSource,
  { host, samples }: HostTree,
): Row<typeof MEASUREMENT>[] {
  const ofHost = (name: string) => ({
    coreid: idOf(host),
    measurementID: `${host.uuid}:${name}`,
    measurementDeterminedDate: host.event_date,
  })
  return [
    ...MEASUREMENT_NAMES.filter((name) => host[name] !== null).map((name) => ({
      ...ofHost(name),
      measurementType: translate('measurement', name),
      measurementValue: host[name],
      measurementUnit: HOST_FIELDS[name].unit,
    })),
    // An unticked box on a form does not say that the sign was looked for.
    ...CLINICAL_SIGNS.filter((name) => host[name]).map((name) => ({
      ...ofHost(name),
      measurementType: SIGNS[name],
      measurementValue: 'present',
    })),
    ...samples.flatMap(({ sample, diagnoses }) =>
      diagnoses.map((test) => ({
        // A positive pool of one animal does not say which of its samples is positive.
        coreid: idOf(test.pool_code && test.sample_attribute === 'positivo' ? host : sample),
        measurementID: test.diagnostico_id,
        measurementType: `detection of ${test.patogeno_scientific_name}`,
        measurementValue: OUTCOMES[test.sample_attribute ?? ''],
        measurementDeterminedDate: test.event_date,
        measurementDeterminedBy: test.institution_name_input,
        measurementMethod: translate('technique', test.diagnostic_technique),
        measurementRemarks: evidenceOf(test),
      })),
    ),
  ]
}

function describeFile(rowType: string, terms: readonly string[]): string {
  const [tag, key] = rowType === 'Occurrence' ? ['core', 'id'] : ['extension', 'coreid']
  const fields = terms.flatMap((term, index) =>
    term === 'coreid' ? [] : `    <field index="${index}" term="${DUBLIN_CORE_TERMS[term] ?? DWC + term}"/>`,
  )
  return `  <${tag} rowType="${DWC}${rowType}" encoding="UTF-8" fieldsTerminatedBy="," linesTerminatedBy="\\n" fieldsEnclosedBy="&quot;" ignoreHeaderLines="1">
    <files><location>${rowType.toLowerCase()}.csv</location></files>
    <${key} index="0"/>
${fields.join('\n')}
  </${tag}>
`
}

/** Reads the hosts three times, once for each data file. */
export function writeDarwinCoreArchive(source: PublicationSource): AsyncGenerator<Buffer> {
  const files = [
    { rowType: 'Occurrence', terms: OCCURRENCE, rowsOf: (tree: HostTree) => occurrences(source, tree) },
    { rowType: 'ResourceRelationship', terms: RELATIONSHIP, rowsOf: relationships },
    {
      rowType: 'MeasurementOrFact',
      terms: MEASUREMENT,
      rowsOf: (tree: HostTree) => measurements(source, tree),
    },
  ]
  const meta = `${XML_DECLARATION}<archive xmlns="http://rs.tdwg.org/dwc/text/" metadata="eml.xml">
${files.map(({ rowType, terms }) => describeFile(rowType, terms)).join('')}</archive>
`
  return zipped([
    { name: 'meta.xml', content: [meta] },
    { name: 'eml.xml', content: [writeEml(source)] },
    ...files.map(({ rowType, terms, rowsOf }) => ({
      name: `${rowType.toLowerCase()}.csv`,
      content: csvOfHosts<string>(source, terms, rowsOf),
    })),
  ])
}
