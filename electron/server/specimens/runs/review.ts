/* What a person does to a run between its reading and its release. */
import { today } from '../../../domain/parse/date.ts'
import { answersFor, judgeRun, type Result, wellKey } from '../../../domain/runs/calls.ts'
import { badRequest, invalid } from '../../platform/http/errors.ts'
import { deleteEntity, updateEntity } from '../../store/changes/apply.ts'
import type { Writer } from '../../store/changes/writer.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import { checkWells } from './plan.ts'
import { contentOf, type RunRow } from './read.ts'

export async function markWells(
  writer: Writer,
  row: RunRow,
  marks: readonly { well: string; target: string; seen: Result }[],
): Promise<RunRow> {
  const { rules, wells, readings, overrules } = await contentOf(writer.db, row)
  if (rules.measure !== 'visual') throw badRequest(`O ensaio ${rules.name} é lido do arquivo do equipamento.`)
  checkWells({ format: row.format, wells }, rules)
  const open = new Set(
    wells.flatMap((well) =>
      rules.targets.filter((target) => answersFor(well, target)).map(({ name }) => wellKey(well.well, name)),
    ),
  )
  const stray = marks.find(({ well, target }) => !open.delete(wellKey(well, target)))
  if (stray)
    throw badRequest(`O poço ${stray.well} não espera um resultado de ${stray.target}, ou o tem duas vezes.`)
  const values = marks.map((mark) => ({ ...mark, cq: null }))
  // A call that was overruled is no longer the same call once its wells say something else.
  const proposals = (read: typeof readings) =>
    new Map(
      judgeRun({ rules, wells, readings: read, overrules: [] }).verdicts.map(
        ({ subject, target, proposed }) => [wellKey(subject, target.name), proposed],
      ),
    )
  const [before, after] = [proposals(readings), proposals(values)]
  const standing = overrules.filter(
    ({ subject, target }) => before.get(wellKey(subject, target)) === after.get(wellKey(subject, target)),
  )
  return updateEntity(writer, 'run', row, {
    rules: JSON.stringify(rules),
    event_date: values.length > 0 ? (row.event_date ?? today()) : null,
    readings: values.length > 0 ? JSON.stringify({ files: [], values }) : null,
    overrules: standing.length > 0 ? JSON.stringify(standing) : null,
  })
}

export async function discardReadings(writer: Writer, row: RunRow): Promise<RunRow> {
  const { files } = await contentOf(writer.db, row)
  const attached = await writer.db
    .selectFrom('attachments')
    .selectAll()
    .where('run_id', '=', row.id)
    .execute()
  for (const attachment of attached)
    if (files.some(({ sha256 }) => sha256 === attachment.sha256))
      await deleteEntity(writer, 'attachment', attachment)
  return updateEntity(writer, 'run', row, { readings: null, overrules: null, event_date: null })
}

interface Overruling {
  subject: string
  target: string
  result: Result | null
  reason: string
}

export async function overrule(
  writer: Writer,
  actor: Actor,
  row: RunRow,
  given: Overruling,
): Promise<RunRow> {
  const { subject, target, result, reason } = given
  const content = await contentOf(writer.db, row)
  const { verdicts, blocked, unread } = judgeRun(content)
  if (unread) throw badRequest(unread, 'unread')
  if (blocked.has(target))
    throw badRequest(`${blocked.get(target)} Nenhum resultado de ${target} vale nesta corrida.`, 'blocked')
  const verdict = verdicts.find((each) => each.subject === subject && each.target.name === target)
  if (!verdict?.proposed) throw badRequest('Não há resultado proposto para este tubo e este alvo.')
  const overrules = content.overrules.filter((each) => each !== verdict.overrule)
  if (result && result !== verdict.proposed) {
    if (!reason) throw invalid({ reason: ['Diga por que o resultado é outro.'] })
    overrules.push({ subject, target, result, reason, by: actor.name, at: writer.now })
    writer.changeSet.reason = reason
  }
  return updateEntity(writer, 'run', row, {
    overrules: overrules.length > 0 ? JSON.stringify(overrules) : null,
  })
}
