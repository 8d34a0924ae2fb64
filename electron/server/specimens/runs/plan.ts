import { today } from '../../../domain/parse/date.ts'
import { type AssayRules, pathogenTargets } from '../../../domain/runs/assay.ts'
import { FORMAT_LABELS, holdsSubject, listSome, wellNames } from '../../../domain/runs/layout.ts'
import type { RunPlan } from '../../../domain/runs/schemas.ts'
import { badRequest, conflict, invalid } from '../../platform/http/errors.ts'
import { insertEntity, updateEntity } from '../../store/changes/apply.ts'
import type { Writer } from '../../store/changes/writer.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import type { Db } from '../../store/visibility/find.ts'
import { readRules, requireAssay } from './assays.ts'
import { contentOf, type RunRow } from './read.ts'
import { readSubjects } from './subjects.ts'
import { requireVolumes } from './volumes.ts'

export function checkWells({ format, wells }: Pick<RunPlan, 'format' | 'wells'>, rules: AssayRules): void {
  const free = new Set(wellNames(format))
  const kinds = new Map<string, string>()
  for (const each of wells) {
    if (!free.delete(each.well))
      throw badRequest(
        `O poço ${each.well} está repetido, ou não existe neste formato (${FORMAT_LABELS[format]}).`,
      )
    if (holdsSubject(each)) {
      if ((kinds.get(each.uuid) ?? each.kind) !== each.kind)
        throw badRequest(`O poço ${each.well} dá outro tipo ao que já está em outro poço.`)
      kinds.set(each.uuid, each.kind)
    } else if (each.target && !pathogenTargets(rules).some(({ name }) => name === each.target))
      throw badRequest(
        `O controle de ${each.well} é de ${each.target}, que não é um alvo do ensaio ${rules.name}. Marque esse poço de novo.`,
      )
  }
}

/** "2026-03-05 Raiva duplex", and "(2)" after it for that day's second. */
async function defaultName(db: Db, actor: Actor, rules: AssayRules): Promise<string> {
  const stem = `${today()} ${rules.name.slice(0, 80)}`
  const rows = await db
    .selectFrom('runs')
    .select('name')
    .where('created_by_id', 'in', actor.ownerIds)
    .execute()
  const taken = new Set(rows.map(({ name }) => name))
  let name = stem
  for (let number = 2; taken.has(name); number++) name = `${stem} (${number})`
  return name
}

/** Makes a run, or changes one that has not been read. */
export async function savePlan(
  writer: Writer,
  actor: Actor,
  plan: RunPlan,
  stored?: RunRow,
): Promise<RunRow> {
  const { db } = writer
  if (stored?.readings)
    throw conflict('Esta corrida já foi lida. Para mudar a placa, descarte a leitura.', 'already_read')
  // A run outlives its assay.
  const rules =
    stored?.assay_uuid === plan.assay
      ? (await contentOf(db, stored)).rules
      : readRules((await requireAssay(db, actor, plan.assay)).rules)
  checkWells(plan, rules)
  if (/[\r\n\t]/.test(plan.name ?? '')) throw invalid({ name: ['Use uma só linha.'] })
  const subjects = await readSubjects(db, actor, plan.wells.filter(holdsSubject))
  const unusable = plan.wells.filter(holdsSubject).flatMap(({ well, uuid }) => {
    const { code, problem } = subjects.get(uuid) ?? {}
    return problem ? `${well} (${code} ${problem})` : []
  })
  if (unusable.length > 0)
    throw badRequest(`Tire da placa o que não pode ser testado: ${listSome(unusable, 3)}.`)
  await requireVolumes(db, plan, subjects)
  const values = {
    name: plan.name ?? stored?.name ?? (await defaultName(db, actor, rules)),
    format: plan.format,
    assay_uuid: plan.assay,
    rules: JSON.stringify(rules),
    wells: JSON.stringify(plan.wells),
    amount: plan.amount,
    notes: plan.notes,
  }
  return stored ? updateEntity(writer, 'run', stored, values) : insertEntity(writer, 'run', values)
}
