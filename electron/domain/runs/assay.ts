/* An assay: what a laboratory looks for, and the rules by which it reads a run. No cut-off has a default. */
import { z } from 'zod'
import { formatDecimal } from '../catalogue/format-field.ts'
import { fieldValueSchema } from '../catalogue/schemas.ts'
import { CARRIED } from '../deposit/carry.ts'
import { fold } from '../text.ts'

export const MAX_TARGETS = 12

export const MEASURES = {
  ct: 'Ct, do arquivo do equipamento',
  visual: 'Resultado anotado (gel, sorologia)',
} as const

export const REPLICATE_RULES = {
  all: 'Todas devem concordar',
  majority: 'Vale a maioria',
  any: 'Basta uma positiva',
} as const

export const NEGATIVE_CONTROL_RULES = {
  no_ct: 'Nenhuma amplificação',
  negative: 'Nenhuma amplificação, ou Ct acima da faixa duvidosa',
} as const

/** What each test of a run takes from its assay, under the catalogue's names for a diagnosis. */
export const ASSAY_TEST_FIELDS = ['diagnostic_technique', ...CARRIED.diagnosis] as const

export function keysOf<K extends string>(labels: Record<K, string>): [K, ...K[]] {
  return Object.keys(labels) as [K, ...K[]]
}

const LONG = 'Use até 100 caracteres.'
const required = (missing: string) => z.string(missing).trim().min(1, missing).max(100, LONG)
const optional = z
  .string()
  .trim()
  .max(200, 'Use até 200 caracteres.')
  .nullish()
  .transform((text) => text || null)
const CYCLES = 'Informe um Ct entre 1 e 60.'
const cycles = z.number(CYCLES).min(1, CYCLES).max(60, CYCLES).nullable().default(null)

const targetSchema = z.object({
  /** As the instrument's file names it. */
  name: required('Dê um nome ao alvo.'),
  dye: optional,
  internal_control: z.boolean().default(false),
  pathogen: optional,
  category: optional,
  gene: optional,
  /** Up to this Ct a well is positive, or its internal control is valid. */
  positive_ct: cycles,
  /** From there up to this one it is doubtful, and above it negative. Null where there is no doubtful range. */
  doubtful_ct: cycles,
  /** The positive control's range. Without one it must only be positive. */
  control_min_ct: cycles,
  control_max_ct: cycles,
})

export type Target = z.infer<typeof targetSchema>

export const assayRulesSchema = z.object({
  name: required('Dê um nome ao ensaio.'),
  measure: z.enum(keysOf(MEASURES)),
  targets: z.array(targetSchema).max(MAX_TARGETS, `Um ensaio tem até ${MAX_TARGETS} alvos.`),
  replicates: z.enum(keysOf(REPLICATE_RULES)).default('all'),
  needs_positive_control: z.boolean().default(true),
  needs_negative_control: z.boolean().default(true),
  negative_control: z.enum(keysOf(NEGATIVE_CONTROL_RULES)).default('no_ct'),
  /** The values of `ASSAY_TEST_FIELDS`. */
  test: z.record(z.string(), fieldValueSchema),
})

export type AssayRules = z.infer<typeof assayRulesSchema>

export const assaySchema = assayRulesSchema.extend({ uuid: z.string(), version: z.number() })

export type Assay = z.infer<typeof assaySchema>

/** The targets that give a result: all but the internal control. */
export function pathogenTargets({ targets }: Pick<AssayRules, 'targets'>): Target[] {
  return targets.filter((target) => !target.internal_control)
}

function targetProblems(target: Target, earlier: readonly Target[], byCt: boolean) {
  const { positive_ct: positive, doubtful_ct: doubtful, control_min_ct: min, control_max_ct: max } = target
  const sought = !target.internal_control
  const isTwin = (other: Target): boolean =>
    fold(other.pathogen ?? '') === fold(target.pathogen ?? '') &&
    fold(other.gene ?? '') === fold(target.gene ?? '')
  return {
    name: earlier.some(({ name }) => fold(name) === fold(target.name)) && 'Outro alvo já tem este nome.',
    internal_control:
      !sought && earlier.some((other) => other.internal_control) && 'Um ensaio tem um só controle interno.',
    pathogen: sought && !target.pathogen && 'Informe o patógeno.',
    category: sought && !target.category && 'Escolha a categoria.',
    gene:
      sought &&
      Boolean(target.pathogen) &&
      earlier.some(isTwin) &&
      'Outro alvo já tem este patógeno. Diga o gene de cada um.',
    positive_ct: byCt && positive === null && 'Informe o Ct validado no seu laboratório.',
    doubtful_ct:
      doubtful !== null && doubtful <= (positive ?? 0) && 'Deve ser maior que o Ct de um positivo.',
    control_max_ct: max !== null && max <= (min ?? 0) && 'Deve ser maior que o Ct mínimo.',
  }
}

/** What contradicts itself or is missing, by the path of its field. */
export function assayProblems({ targets, measure }: AssayRules): Record<string, string[]> {
  const errors: Record<string, string[]> = {}
  if (pathogenTargets({ targets }).length === 0) errors.targets = ['Inclua ao menos um alvo com patógeno.']
  targets.forEach((target, index) => {
    const problems = targetProblems(target, targets.slice(0, index), measure === 'ct')
    for (const [name, message] of Object.entries(problems))
      if (message) errors[`targets.${index}.${name}`] = [message]
  })
  return errors
}

/** "positivo até Ct 37; duvidoso até 40". Empty for a target that is not read by its Ct. */
export function describeCutOffs({ internal_control, positive_ct, doubtful_ct }: Target): string {
  if (positive_ct === null) return ''
  const doubtful = doubtful_ct === null ? '' : `; duvidoso até ${formatDecimal(doubtful_ct)}`
  return `${internal_control ? 'válido' : 'positivo'} até Ct ${formatDecimal(positive_ct)}${doubtful}`
}
