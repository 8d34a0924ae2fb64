/* What a report says of one test of one sample, and how to tell that the records no longer say it. */
import { z } from 'zod'
import { DIAGNOSIS_FIELDS } from '../catalogue/diagnosis.ts'
import type { Field } from '../catalogue/field.ts'
import { formatDecimal, formatField } from '../catalogue/format-field.ts'
import { HOST_FIELDS } from '../catalogue/host.ts'
import { SAMPLE_FIELDS } from '../catalogue/sample.ts'
import { termLabel, type Vocabularies } from '../catalogue/vocabularies.ts'
import { joined } from '../animals/describe.ts'
import { formatDate } from '../parse/date.ts'
import { materialName } from '../records/display.ts'

const text = z.string().nullable()

/** A change to any of these outdates a report. */
export const resultFactsSchema = z.object({
  catalog_number: text,
  scientific_name: text,
  material_sample: text,
  body_part: text,
  /** Of the tube that was tested, or else of the sample. */
  code: z.string(),
  pathogen: text,
  technique: text,
  event_date: text,
  /** Null for a member of a positive pool, until it is tested by itself. */
  result: text,
  inconclusive_reason: text,
  ct: z.number().nullable(),
  gene: text,
  agent_found: text,
  pool_code: text,
})

export type ResultFacts = z.infer<typeof resultFactsSchema>

const FIELDS: Record<keyof ResultFacts, Field> = {
  catalog_number: HOST_FIELDS.catalog_number,
  scientific_name: HOST_FIELDS.scientific_name,
  material_sample: SAMPLE_FIELDS.material_sample,
  body_part: SAMPLE_FIELDS.body_part,
  code: { type: 'id', label: 'Tubo' },
  pathogen: DIAGNOSIS_FIELDS.patogeno_scientific_name,
  technique: DIAGNOSIS_FIELDS.diagnostic_technique,
  event_date: DIAGNOSIS_FIELDS.event_date,
  result: DIAGNOSIS_FIELDS.sample_attribute,
  inconclusive_reason: DIAGNOSIS_FIELDS.inconclusive_reason,
  ct: DIAGNOSIS_FIELDS.ct,
  gene: DIAGNOSIS_FIELDS.gene,
  agent_found: DIAGNOSIS_FIELDS.agent_found,
  pool_code: { type: 'id', label: 'Pool' },
}

export interface ReportedResult {
  test_uuid: string
  sample_uuid: string
  facts: ResultFacts
  recorded_at: string
  /** The laboratory's id for it, or else its catalogue number. */
  animal: string
  sex: string | null
  life_stage: string | null
  place: string
  captured: string | null
  collected: string | null
  lab_code: string | null
  laboratory: string | null
  run: string | null
  run_uuid: string | null
  /** The assay's name and cut-offs, where a run read the test. */
  assay: string | null
  /** A positive pool that the sample was in, and that is still not explained. */
  unresolved_pool: string | null
}

export function resultWord({ result, pool_code }: ResultFacts, vocabularies: Vocabularies): string {
  if (result === null) return 'Sem resultado individual'
  return termLabel(vocabularies.result, result) + (pool_code ? ', em pool' : '')
}

function poolNote({ facts: { result, pool_code }, unresolved_pool }: ReportedResult): string | null {
  if (result === null) return `Está no pool positivo ${pool_code}, e aguarda teste individual`
  if (result === 'positivo')
    return pool_code && `Pool ${pool_code}, só de amostras deste animal: o resultado é da mistura`
  const earlier = unresolved_pool && `Esteve no pool positivo ${unresolved_pool}, ainda não resolvido`
  return joined(pool_code && `Testada com outras amostras, no pool ${pool_code}`, earlier)
}

export function describeResult(line: ReportedResult, vocabularies: Vocabularies) {
  const { facts } = line
  return {
    animal: line.animal,
    species: facts.scientific_name ?? '',
    code: facts.code,
    material: joined(
      line.lab_code,
      materialName(facts, vocabularies),
      line.collected && `coleta em ${formatDate(line.collected)}`,
    ),
    pathogen: facts.pathogen ?? '',
    method: joined(
      facts.technique && termLabel(vocabularies.technique, facts.technique),
      facts.gene && `gene ${facts.gene}`,
      facts.event_date && formatDate(facts.event_date),
      line.run && `corrida ${line.run}`,
    ),
    result: resultWord(facts, vocabularies),
    evidence: joined(
      facts.ct !== null && `Ct ${formatDecimal(facts.ct)}`,
      facts.agent_found && `Agente: ${facts.agent_found}`,
      facts.inconclusive_reason,
      poolNote(line),
    ),
    is_positive: facts.result === 'positivo',
  }
}

/** "Resultado era Positivo, e agora é Negativo", for each fact that differs. */
export function describeDifferences(
  was: ResultFacts,
  now: ResultFacts,
  vocabularies: Vocabularies,
): string[] {
  return resultFactsSchema.keyof().options.flatMap((name) => {
    if (was[name] === now[name]) return []
    const [before, after] = [was, now].map(
      (facts) => formatField(FIELDS[name], facts[name], vocabularies) || 'em branco',
    )
    return `${FIELDS[name].label} era ${before}, e agora é ${after}`
  })
}
