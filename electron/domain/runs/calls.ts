/*
 * From what each well showed to each tube's result. A duplicate at Ct 24 and 25, under a cut-off of 37 and with its
 * controls in order, is positive at 24.5. With no amplification and a failed internal control, it is inconclusive.
 */
import { z } from 'zod'
import { formatDecimal } from '../catalogue/format-field.ts'
import { type AssayRules, keysOf, pathogenTargets, type Target } from './assay.ts'
import { CONTROL_LABELS, holdsSubject, listSome, type Well, wellsBySubject } from './layout.ts'

export const RESULT_LABELS = {
  positivo: 'Positivo',
  negativo: 'Negativo',
  inconclusivo: 'Inconclusivo',
} as const
export const resultSchema = z.enum(keysOf(RESULT_LABELS), 'Escolha o resultado.')
export type Result = z.infer<typeof resultSchema>

export const readingSchema = z.object({
  well: z.string(),
  target: z.string(),
  /** Null for no amplification. */
  cq: z.number().nullable(),
  omitted: z.boolean().optional(),
  doubted: z.boolean().optional(),
  /** What a person saw, in an assay with no Ct. */
  seen: resultSchema.optional(),
})

export type Reading = z.infer<typeof readingSchema>

export const overruleSchema = z.object({
  subject: z.string(),
  target: z.string(),
  result: resultSchema,
  reason: z.string(),
  by: z.string(),
  at: z.string(),
})

export type Overrule = z.infer<typeof overruleSchema>

/** A control, internal or not, has `passed` or `failed`. */
export type Call = Result | 'passed' | 'failed' | 'omitted'

export const CALL_LABELS: Record<Call, string> = {
  ...RESULT_LABELS,
  passed: 'Controle válido',
  failed: 'Controle falhou',
  omitted: 'Omitido',
}

export interface WellCall {
  call: Call
  cq: number | null
  reason: string | null
}

/** A tube's, sample's or pool's result for one target. It is null where there is none to release, and `reason` says why. */
export interface Verdict {
  subject: string
  target: Target
  proposed: Result | null
  result: Result | null
  cq: number | null
  reason: string | null
  overrule?: Overrule
}

export interface Judgement {
  callOf(well: string, target: string): WellCall | undefined
  /** By target, why its controls allow no result. */
  blocked: Map<string, string>
  verdicts: Verdict[]
  /** What must still be read before a release. */
  unread: string | null
}

export interface ReadRun {
  rules: AssayRules
  wells: readonly Well[]
  readings: readonly Reading[]
  overrules: readonly Overrule[]
}

export function formatCq(cq: number): string {
  return formatDecimal(Math.round(cq * 100) / 100)
}

export function wellKey(well: string, target: string): string {
  return `${well}\n${target}`
}

type Outcome = [call: Call, reason?: string]

function byCutOffs({ cq, doubted, seen }: Reading, { positive_ct, doubtful_ct }: Target): Outcome {
  if (seen) return seen === 'inconclusivo' ? [seen, 'Leitura duvidosa'] : [seen]
  if (doubted && cq === null) return ['inconclusivo', 'Sem Ct, mas o arquivo não confirma o negativo']
  if (doubted) return ['inconclusivo', 'O equipamento pôs a amplificação em dúvida']
  if (cq === null) return ['negativo']
  if (cq <= (positive_ct ?? 0)) return ['positivo']
  return cq <= (doubtful_ct ?? 0)
    ? ['inconclusivo', 'Ct na faixa duvidosa']
    : ['negativo', 'Ct acima do limite']
}

function shown({ cq, seen, doubted }: Reading): string {
  if (seen) return RESULT_LABELS[seen].toLowerCase()
  return (cq === null ? 'sem amplificação' : `Ct ${formatCq(cq)}`) + (doubted ? ', duvidoso' : '')
}

function asControl(
  kind: 'positive' | 'negative',
  reading: Reading,
  target: Target,
  rules: AssayRules,
): Outcome {
  const { cq, seen, doubted } = reading
  const { control_min_ct: min, control_max_ct: max } = target
  const passes = seen
    ? seen === (kind === 'positive' ? 'positivo' : 'negativo')
    : kind === 'negative'
      ? cq === null || (rules.negative_control === 'negative' && byCutOffs(reading, target)[0] === 'negativo')
      : cq !== null && !doubted && cq >= (min ?? 0) && cq <= (max ?? target.positive_ct ?? 0)
  return passes ? ['passed'] : ['failed', shown(reading)]
}

/** Whether a well says anything of a target. A control says nothing of the internal one, which it may or may not hold. */
export function answersFor(well: Well, target: Target): boolean {
  if (holdsSubject(well)) return true
  return well.kind !== 'other' && !target.internal_control && (!well.target || well.target === target.name)
}

function callWells({ rules, wells, readings }: ReadRun): Map<string, WellCall> {
  const read = new Map(readings.map((reading) => [wellKey(reading.well, reading.target), reading]))
  const calls = new Map<string, WellCall>()
  for (const well of wells)
    for (const target of rules.targets) {
      const reading = read.get(wellKey(well.well, target.name))
      if (!reading || !answersFor(well, target)) continue
      const [call, reason]: Outcome = reading.omitted
        ? ['omitted']
        : well.kind === 'positive' || well.kind === 'negative'
          ? asControl(well.kind, reading, target, rules)
          : target.internal_control
            ? asControl('positive', reading, target, rules)
            : byCutOffs(reading, target)
      calls.set(wellKey(well.well, target.name), { call, cq: reading.cq, reason: reason ?? null })
    }
  return calls
}

function isCounted(call: WellCall | undefined): call is WellCall {
  return call !== undefined && call.call !== 'omitted'
}

/** A negative stands on its own well's internal control or, where that ran in wells apart, on all of those. */
function doubtUncontrolled({ rules, wells }: ReadRun, calls: Map<string, WellCall>): void {
  const internal = rules.targets.find((target) => target.internal_control)
  if (!internal) return
  for (const replicates of wellsBySubject(wells).values()) {
    const all = replicates.map(({ well }) => calls.get(wellKey(well, internal.name)))
    replicates.forEach(({ well }, index) => {
      const controls = (all[index] ? [all[index]] : all).filter(isCounted)
      if (controls.length > 0 && controls.every(({ call }) => call === 'passed')) return
      const reason = controls.length > 0 ? 'O controle interno falhou' : 'Controle interno sem leitura'
      for (const { name } of pathogenTargets(rules)) {
        const own = calls.get(wellKey(well, name))
        if (own?.call === 'negativo') Object.assign(own, { call: 'inconclusivo', reason })
      }
    })
  }
}

function whyBlocked({ rules, wells }: ReadRun, target: Target, calls: Map<string, WellCall>): string {
  return (['negative', 'positive'] as const)
    .flatMap((kind) => {
      const read = wells.flatMap(({ well, kind: held }) => {
        const call = calls.get(wellKey(well, target.name))
        return held === kind && isCounted(call) ? { well, ...call } : []
      })
      const failed = read
        .filter(({ call }) => call === 'failed')
        .map(({ well, reason }) => `${well} (${reason})`)
      if (failed.length > 0) return `${CONTROL_LABELS[kind]} falhou em ${listSome(failed)}.`
      return read.length === 0 && rules[`needs_${kind}_control`] ? `${CONTROL_LABELS[kind]} sem leitura.` : []
    })
    .join(' ')
}

function combine(replicates: readonly WellCall[], rule: AssayRules['replicates']): [Result, string | null] {
  const count = (result: Result): number => replicates.filter(({ call }) => call === result).length
  const enough = rule === 'majority' ? Math.floor(replicates.length / 2) + 1 : replicates.length
  if (count('positivo') >= (rule === 'any' ? 1 : enough)) return ['positivo', null]
  if (count('negativo') >= enough) return ['negativo', null]
  const agree = count('inconclusivo') === replicates.length
  return ['inconclusivo', (agree && replicates[0]?.reason) || 'Réplicas discordantes']
}

/** Of the replicates that were called as the result is, or else of all that amplified. A negative has none. */
function meanCq(replicates: readonly WellCall[], result: Result): number | null {
  const alike = replicates.filter(({ call }) => call === 'positivo' && result === 'positivo')
  const values = (alike.length > 0 ? alike : replicates).flatMap(({ cq }) => cq ?? [])
  if (result === 'negativo' || values.length === 0) return null
  return Math.round((values.reduce((sum, cq) => sum + cq, 0) / values.length) * 100) / 100
}

function whatIsUnread({ rules, wells, readings }: ReadRun, calls: Map<string, WellCall>): string | null {
  if (rules.measure === 'ct') {
    const read = new Set(readings.map(({ target }) => target))
    const names = rules.targets.map(({ name }) => name).filter((name) => !read.has(name))
    return names.length > 0 ? `Falta ler o arquivo de ${listSome(names)}.` : null
  }
  const blank = wells.filter((well) =>
    rules.targets.some((target) => answersFor(well, target) && !calls.has(wellKey(well.well, target.name))),
  )
  return blank.length > 0
    ? `Falta anotar ${blank.length > 1 ? 'os poços' : 'o poço'} ${listSome(blank.map(({ well }) => well))}.`
    : null
}

export function judgeRun(run: ReadRun): Judgement {
  const { rules, wells } = run
  const calls = callWells(run)
  doubtUncontrolled(run, calls)
  const unread = whatIsUnread(run, calls)
  const read = new Set(run.readings.map(({ target }) => target))
  const blocked = new Map<string, string>()
  for (const target of pathogenTargets(rules)) {
    const why = read.has(target.name) && whyBlocked(run, target, calls)
    if (why) blocked.set(target.name, why)
  }
  const overrules = new Map(run.overrules.map((each) => [wellKey(each.subject, each.target), each]))

  const verdicts = [...wellsBySubject(wells)].flatMap(([subject, own]) =>
    pathogenTargets(rules).map((target): Verdict => {
      const all = own.map(({ well }) => calls.get(wellKey(well, target.name)))
      const replicates = all.filter(isCounted)
      const none = { subject, target, proposed: null, result: null, cq: null }
      if (blocked.has(target.name))
        return { ...none, reason: unread ? 'Aguarda os controles' : 'Bloqueado pelos controles' }
      if (replicates.length === 0)
        return { ...none, reason: all.some(Boolean) ? 'Omitido no equipamento' : 'Sem leitura' }
      const [proposed, reason] = combine(replicates, rules.replicates)
      const overrule = overrules.get(wellKey(subject, target.name))
      const result = overrule?.result ?? proposed
      return { subject, target, proposed, result, cq: meanCq(replicates, result), reason, overrule }
    }),
  )
  return { callOf: (well, target) => calls.get(wellKey(well, target)), blocked, verdicts, unread }
}

/** The tubes, samples and pools that are left with an inconclusive result, or with none, for some target. */
export function toRepeat(verdicts: readonly Verdict[]): string[] {
  const open = verdicts.filter(({ result }) => result === null || result === 'inconclusivo')
  return [...new Set(open.map(({ subject }) => subject))]
}
