/* Lays an instrument's results over a planned plate. Whatever does not fit refuses the whole file: nothing is guessed. */
import { AppError } from '../app-error.ts'
import type { WellResult } from './instrument.ts'
import { fold, squash } from '../text.ts'
import { type AssayRules, pathogenTargets, type Target } from './assay.ts'
import { type Reading, wellKey } from './calls.ts'
import { channelOf } from './dyes.ts'
import {
  CONTROL_LABELS,
  FORMAT_LABELS,
  holdsSubject,
  listSome,
  type PlateFormat,
  type SubjectWell,
  type Well,
  wellNames,
  wellsBySubject,
} from './layout.ts'

const CONTROL_NAMES = {
  positive: ['cp', 'controlepositivo', 'positivecontrol'],
  negative: ['cn', 'ntc', 'controlenegativo', 'negativecontrol'],
}

/** The control that the file itself says a well is, by its task or by a name such as "CN" or "NTC 2". */
export function controlIn({ sample, task }: WellResult): 'positive' | 'negative' | 'other' | null {
  if (task === 'standard') return 'other'
  if (task === 'positive' || task === 'negative') return task
  const name = squash(sample ?? '').replace(/(?<=\D)\d$/, '')
  return (['positive', 'negative'] as const).find((kind) => CONTROL_NAMES[kind].includes(name)) ?? null
}

/** A LightCycler calls its wells "Sample 1" to "Sample 96" until someone names them. Those are no names. */
export function withoutDefaultNames(results: readonly WellResult[], format: PlateFormat): WellResult[] {
  const numbers = new Map(wellNames(format).map((well, index) => [well, index + 1]))
  return results.map((each) =>
    each.sample === `Sample ${numbers.get(each.well)}` ? { ...each, sample: null } : each,
  )
}

/** `preferred` if it has all these wells, or else the first format that does. */
export function formatOf(results: readonly WellResult[], preferred: PlateFormat): PlateFormat {
  const fits = (format: PlateFormat): boolean => {
    const names = new Set(wellNames(format))
    return results.every(({ well }) => names.has(well))
  }
  return ([preferred, '96', '384', 'rotor', 'list'] as const).find(fits) ?? preferred
}

export interface Plan {
  rules: AssayRules
  format: PlateFormat
  wells: readonly Well[]
  /** What the run's earlier files gave. */
  readings: readonly Reading[]
  codeOf(well: SubjectWell): string
  /** Whether a name in the file is one of those of the well's tube, sample or pool. */
  isNamed(well: SubjectWell, name: string): boolean
}

function refuse(code: string, message: string): never {
  throw new AppError(code, `${message} Nada foi gravado.`)
}

const distinct = (texts: readonly string[]): string[] => [...new Set(texts)]
const wellsOf = (items: readonly { well: string }[]): string =>
  listSome(distinct(items.map(({ well }) => well)))

function checkWells({ format, wells }: Plan, results: readonly WellResult[]): void {
  const names = new Set(wellNames(format))
  const outside = results.filter(({ well }) => !names.has(well))
  if (outside.length > 0)
    refuse(
      'other_format',
      `O arquivo tem poços que não existem nesta corrida (${FORMAT_LABELS[format]}): ${wellsOf(outside)}.`,
    )
  const inFile = new Set(results.map(({ well }) => well))
  const missing = wells.filter(({ well, kind }) => kind !== 'other' && !inFile.has(well))
  if (missing.length > 0)
    refuse(
      'missing_well',
      `Faltam no arquivo poços desta corrida: ${wellsOf(missing)}. Confira se é o arquivo certo. Se o equipamento os omitiu, ou não foram pipetados, esvazie-os na placa.`,
    )
  const planned = new Set(wells.map(({ well }) => well))
  const extra = results.filter(
    ({ well, cq, sample, omitted }) => !planned.has(well) && !omitted && (cq !== null || sample),
  )
  if (extra.length > 0)
    refuse(
      'unplanned_well',
      `O arquivo tem resultado em poços que estão vazios nesta corrida: ${wellsOf(extra)}. Se não são dela, marque-os como ${CONTROL_LABELS.other}.`,
    )
}

function checkNames(plan: Plan, results: readonly WellResult[]): void {
  const wells = new Map(plan.wells.map((each) => [each.well, each]))
  const subjects = plan.wells.filter(holdsSubject)
  // Where the file names its tubes, a nameless well in which nothing amplified may have been empty. Only an internal control can tell.
  const used = new Set(
    results.flatMap(({ well, cq, sample, omitted }) => ((cq ?? sample ?? omitted) ? well : [])),
  )
  const needsName =
    !plan.rules.targets.some((target) => target.internal_control) &&
    results.some(({ well, sample }) => sample && subjects.some((each) => each.well === well))
  const differences = results.flatMap((result) => {
    const { well, sample } = result
    const planned = wells.get(well)
    if (!planned) return []
    const control = controlIn(result)
    const said = sample ? `"${sample}"` : control && CONTROL_LABELS[control].toLowerCase()
    if (holdsSubject(planned)) {
      if (!said && needsName && !used.has(well))
        return `${well} tem ${plan.codeOf(planned)}, e no arquivo está sem nome e sem Ct, como um poço vazio: esvazie-o na placa, ou dê-lhe o nome no equipamento`
      const agrees = sample ? plan.isNamed(planned, sample) : !control
      return agrees ? [] : `${well} tem ${plan.codeOf(planned)}, e o arquivo diz ${said}`
    }
    // The positive control of one target is often the negative one of another, and a standard serves as one.
    const opposite = control && control !== 'other' && control !== planned.kind && !planned.target
    const agrees = !opposite && !(sample && subjects.some((other) => plan.isNamed(other, sample)))
    return agrees ? [] : `${well} é ${CONTROL_LABELS[planned.kind].toLowerCase()}, e o arquivo diz ${said}`
  })
  if (differences.length === 0) return
  const all = distinct(differences)
  const rest = all.length > 4 ? `\nE mais ${all.length - 4}.` : ''
  refuse(
    'other_name',
    `Os nomes do arquivo não conferem com a placa:\n${all.slice(0, 4).join('.\n')}.${rest}\n`,
  )
}

/** By the name that the file gives; by the dye only where it gives none. */
function findTarget({ targets }: AssayRules, { target, dye }: WellResult): Target | undefined {
  const said = fold(target ?? dye ?? '')
  const channel = target ? null : channelOf(dye)
  const [only, another] =
    [
      targets.filter(({ name }) => fold(name) === said),
      targets.filter((each) => each.dye && fold(each.dye) === said),
      targets.filter((each) => channel !== null && channelOf(each.dye) === channel),
    ].find(({ length }) => length > 0) ?? []
  return another ? undefined : only
}

/** Two targets whose dyes were swapped in the instrument pass every control, and swap their positives. */
function checkDye({ targets }: AssayRules, target: Target, { dye }: WellResult): void {
  if (!dye || !target.dye || fold(dye) === fold(target.dye)) return
  const [read, own] = [channelOf(dye), channelOf(target.dye)]
  const isOfAnother = targets.some((each) => fold(each.dye ?? '') === fold(dye))
  if (read !== null && own !== null ? read !== own : isOfAnother)
    refuse(
      'other_dye',
      `O arquivo leu ${target.name} em ${dye}, e no ensaio ele é ${target.dye}. Corrija o fluoróforo no equipamento e exporte de novo, ou corrija o ensaio.`,
    )
}

/** A file of one channel that does not say which, or that names a dye to an assay that lists none. */
function isUnnamed(rules: AssayRules, results: readonly WellResult[]): boolean {
  const [first] = results
  if (!first || findTarget(rules, first) || (first.dye && rules.targets.some(({ dye }) => dye))) return false
  return results.every(({ target, dye }) => !target && dye === first.dye)
}

function checkComplete({ rules, wells }: Plan, readings: readonly Reading[]): void {
  const read = new Set(readings.map(({ well, target }) => wellKey(well, target)))
  const inFile = new Set(readings.map(({ target }) => target))
  const targets = rules.targets.filter(({ name }) => inFile.has(name))
  // A tube may have a well for each target, but then has as many replicates of one as of another.
  for (const own of wellsBySubject(wells).values()) {
    const count = ({ name }: Target): number => own.filter(({ well }) => read.has(wellKey(well, name))).length
    const most = Math.max(1, ...pathogenTargets({ targets }).map(count))
    const short = targets.find((target) => count(target) < (target.internal_control ? 1 : most))
    if (short) refuse('missing_well', `Falta no arquivo a leitura de ${short.name} em ${wellsOf(own)}.`)
    // Where the internal control shares its well with a target, a well with nothing else has lost a replicate.
    const internal = targets.find((target) => target.internal_control)
    const { shared, alone } = Object.groupBy(
      own.filter(({ well }) => internal && read.has(wellKey(well, internal.name))),
      ({ well }) =>
        pathogenTargets({ targets }).some(({ name }) => read.has(wellKey(well, name))) ? 'shared' : 'alone',
    )
    if (shared && alone) refuse('missing_well', `Em ${wellsOf(alone)}, o arquivo só tem o controle interno.`)
  }
}

/** So few Cts could agree by chance. */
const FEWEST_TELLING = 4

/** Whether an earlier run has every Ct of these readings, in the same wells: one plate, exported twice. */
export function repeatsReadings(readings: readonly Reading[], earlier: readonly Reading[]): boolean {
  const amplified = readings.flatMap(({ well, cq }) => (cq === null ? [] : { well, cq }))
  const telling = new Set(amplified.map(({ cq }) => cq).filter((cq) => !Number.isInteger(cq)))
  const wells = Map.groupBy(earlier, ({ well }) => well)
  // One format of an export rounds a Ct to two decimals, and another does not.
  return (
    telling.size >= FEWEST_TELLING &&
    amplified.every(({ well, cq }) => wells.get(well)?.some((each) => Math.abs((each.cq ?? 0) - cq) < 0.006))
  )
}

/** The file's readings, under the assay's names. Null where a person must first say which target they are of. */
export function matchFile(plan: Plan, results: readonly WellResult[], chosen?: string): Reading[] | null {
  const { rules } = plan
  checkWells(plan, results)
  checkNames(plan, results)
  const wells = new Map(
    plan.wells.flatMap((each) => (each.kind === 'other' ? [] : [[each.well, each] as const])),
  )
  const used = results.filter(({ well }) => wells.has(well))
  let only: Target | undefined
  if (isUnnamed(rules, used)) {
    only = rules.targets.length === 1 ? rules.targets[0] : rules.targets.find(({ name }) => name === chosen)
    if (!only) return null
  }
  const unknown = only ? [] : used.filter((result) => !findTarget(rules, result))
  if (unknown.length > 0) {
    const names = distinct(unknown.map(({ target, dye }) => `"${target ?? dye ?? 'sem nome'}"`))
    const known = rules.targets.map(({ name, dye }) => (dye ? `${name} (${dye})` : name))
    refuse(
      'unknown_target',
      `O arquivo tem alvo que o ensaio ${rules.name} não conhece: ${listSome(names)}. Os do ensaio são ${listSome(known, 12)}.`,
    )
  }

  const earlier = new Set(plan.readings.map(({ target }) => target))
  const readings = new Map<string, Reading>()
  for (const result of used) {
    const { well, cq, omitted, doubted } = result
    const found = only ?? findTarget(rules, result)
    if (found) checkDye(rules, found, result)
    const target = found?.name ?? ''
    if (earlier.has(target))
      refuse(
        'already_read',
        `${target} já foi lido nesta corrida. Para trocar o arquivo, descarte a leitura.`,
      )
    if (readings.has(wellKey(well, target)))
      refuse('repeated_well', `O arquivo tem duas leituras de ${target} em ${well}.`)
    readings.set(wellKey(well, target), {
      well,
      target,
      cq,
      ...(omitted && { omitted }),
      ...(doubted && { doubted }),
    })
  }
  checkComplete(plan, [...readings.values()])
  return [...readings.values()]
}
