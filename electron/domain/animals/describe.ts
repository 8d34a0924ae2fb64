/* The words about an animal that its page and its printed sheet share. */
import { describeAmount } from '../tubes/amounts.ts'
import { tubeNumber } from '../aliquots/number.ts'
import type { Aliquot } from '../aliquots/schemas.ts'
import { fieldsOf, type LooseValues } from '../catalogue/entities.ts'
import type { Fields } from '../catalogue/field.ts'
import { formatDecimal, formatField, labelWithUnit } from '../catalogue/format-field.ts'
import { CLINICAL_SIGNS, HOST_FIELDS, RANKS } from '../catalogue/host.ts'
import { termLabel, type Vocabularies } from '../catalogue/vocabularies.ts'
import { counted } from '../counts.ts'
import type { Diagnosis } from '../diagnoses/schemas.ts'
import type { Host } from '../hosts/schemas.ts'
import { formatDate } from '../parse/date.ts'
import { commonName, materialName, placeName, sampleName } from '../records/display.ts'
import { type Fact, factsOf } from '../records/facts.ts'
import type { Animal, Capture, SampleOfCapture } from './schemas.ts'

const MEASURES = Object.entries(fieldsOf('host')).filter(([name]) => name.startsWith('measurement_value_'))

function without(fields: Fields, names: readonly string[]): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([name]) => !names.includes(name)))
}

// Each leaves out what a heading or a table already says, and what only steers a form.
const HOST_FACTS = without(fieldsOf('host'), [
  ...['uuid', 'animal_link', 'event_date', 'municipality', 'state_province', 'coletou_amostras'],
  ...RANKS,
  ...CLINICAL_SIGNS,
  ...MEASURES.map(([name]) => name),
])
const SAMPLE_FACTS = without(fieldsOf('sample'), [
  ...['uuid', 'material_sample_id', 'material_sample', 'body_part'],
  ...['mesmo_captura', 'depositado_colecao', 'arctos'],
])
const { inconclusive_reason, agent_found, gene, run, genbank_accession, origin_lab, notes } =
  fieldsOf('diagnosis')
const TEST_FACTS = {
  inconclusive_reason,
  agent_found,
  gene,
  run,
  genbank_accession,
  origin_lab,
  notes,
} as Fields

export function joined(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(' · ')
}

export function dateOf({ event_date }: { event_date: string | null }): string {
  return event_date ? formatDate(event_date) : 'Sem data'
}

export function animalSummary({ captures, left_out }: Animal, host: Host): string {
  const samples = captures.flatMap((capture) => capture.samples)
  return joined(
    commonName(host),
    [host.order, host.family].filter(Boolean).join(', '),
    host.individual_mark && `Anilha ou microchip ${host.individual_mark}`,
    counted(captures.length, 'captura') +
      (left_out > 0 ? ` (e mais ${counted(left_out, 'antiga')}, fora desta página)` : ''),
    counted(samples.length, 'amostra'),
  )
}

export function captureTitle({ host }: Capture, index: number): string {
  return joined(`Captura ${index + 1}`, dateOf(host), placeName(host))
}

/** A sign that was left blank was not looked for, so 'Nenhum' needs at least one answer. */
function signsOf(host: Host): Fact[] {
  if (CLINICAL_SIGNS.every((sign) => host[sign] === null)) return []
  const found = CLINICAL_SIGNS.filter((sign) => host[sign]).map((sign) => HOST_FIELDS[sign].label)
  return [['Sinais clínicos', found.join(', ') || 'Nenhum anotado']]
}

export function captureFacts({ host }: Capture, vocabularies: Vocabularies): Fact[] {
  const renamed = host.original_scientific_name !== host.scientific_name
  const values = { ...host, original_scientific_name: renamed ? host.original_scientific_name : null }
  return [...factsOf(HOST_FACTS, values, host.is_owner === true, vocabularies), ...signsOf(host)]
}

/** A row for each measure that was ever taken: its label, then its value at each capture. */
export function measureRows(captures: readonly Capture[], vocabularies: Vocabularies): string[][] {
  return MEASURES.flatMap(([name, field]) => {
    const values = captures.map(({ host }) =>
      formatField(field, (host as object as LooseValues)[name], vocabularies),
    )
    return values.some(Boolean) ? [[labelWithUnit(field), ...values.map((value) => value || '—')]] : []
  })
}

export function sampleTitle({ sample }: SampleOfCapture, vocabularies: Vocabularies): string {
  return joined(sampleName(sample), materialName(sample, vocabularies))
}

export function sampleFacts({ sample, record }: SampleOfCapture, vocabularies: Vocabularies): Fact[] {
  // A sample that is in no collection has no curator to hide.
  const fields = sample.depositado_colecao ? SAMPLE_FACTS : without(SAMPLE_FACTS, ['colecao_responsavel'])
  return factsOf(fields, sample, record.is_owner, vocabularies)
}

/** "RNA do tubo #1". */
export function describeOrigin(tube: Aliquot, tubes: readonly Aliquot[], vocabularies: Vocabularies) {
  const what = tube.derivative && termLabel(vocabularies.derivative, tube.derivative)
  if (!tube.derived_from) return what
  const source = tubes.find(({ tube_id }) => tube_id === tube.derived_from)
  return `${what ?? 'Derivado'} do tubo ${source ? tubeNumber(source.material_entity, source.id, tubes) : tube.derived_from}`
}

export function describeTube(tube: Aliquot, tubes: readonly Aliquot[], vocabularies: Vocabularies) {
  return {
    name: joined(tubeNumber(tube.material_entity, tube.id, tubes), tube.other_material_entity),
    contents: joined(
      describeOrigin(tube, tubes, vocabularies),
      describeAmount(tube),
      tube.preparations && termLabel(vocabularies.preparation, tube.preparations),
      tube.extraction_kit,
      tube.concentration !== null && `${formatDecimal(tube.concentration)} ng/μL`,
      tube.derived_from && dateOf(tube),
      tube.thaw_count > 0 && counted(tube.thaw_count, 'descongelamento'),
    ),
  }
}

export function describeTest(test: Diagnosis, tubes: readonly Aliquot[], vocabularies: Vocabularies) {
  const facts = factsOf(TEST_FACTS, test, test.is_owner === true, vocabularies)
  return {
    pathogen: test.patogeno_scientific_name ?? '—',
    method: joined(
      test.diagnostic_technique && termLabel(vocabularies.technique, test.diagnostic_technique),
      test.aliquota_numero !== null && `tubo ${tubeNumber(test.aliquota_numero, test.aliquota, tubes)}`,
      test.institution_name_input,
    ),
    evidence: joined(
      test.pool_code && `Testado em pool (${test.pool_code})`,
      test.ct !== null && `Ct ${formatDecimal(test.ct)}`,
      ...facts.map((fact) => fact.join(': ')),
    ),
  }
}
