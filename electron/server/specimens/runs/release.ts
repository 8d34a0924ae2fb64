/* Turns a run's calls into tests. Until then nothing of the run counts anywhere. */
import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import { today } from '../../../domain/parse/date.ts'
import { type AssayRules, pathogenTargets } from '../../../domain/runs/assay.ts'
import { judgeRun, RESULT_LABELS, type Verdict } from '../../../domain/runs/calls.ts'
import { holdsSubject, listSome } from '../../../domain/runs/layout.ts'
import type { Run } from '../../../domain/runs/schemas.ts'
import { fold, joinMessages } from '../../../domain/text.ts'
import { badRequest, invalid } from '../../platform/http/errors.ts'
import { type Caller, type WriteEnv, writeFor } from '../../store/calls/caller.ts'
import { applyChanges, updateEntity } from '../../store/changes/apply.ts'
import { wireContext } from '../../store/changes/input.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { rowsWhere } from '../../store/rows/look-up.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import type { Db } from '../../store/visibility/find.ts'
import { recordPoolResults } from '../pools/results.ts'
import { addTubeEvents } from '../tubes/events.ts'
import { checkTest } from './assays.ts'
import { contentOf, presentRun, requireOpenRun, type RunRow } from './read.ts'
import { readSubjects } from './subjects.ts'
import { withdrawals } from './volumes.ts'

async function valuesByTarget(db: Db, rules: AssayRules, date: string): Promise<Map<string, LooseValues>> {
  const context = await wireContext(db)
  return new Map(
    pathogenTargets(rules).map((target) => {
      const { values, errors } = checkTest(rules, target, date, context)
      if (errors.event_date) throw invalid({ event_date: errors.event_date })
      const problems = Object.values(errors).flat()
      if (problems.length > 0)
        throw badRequest(`O ensaio ${rules.name} deixou de valer: ${joinMessages(problems)}`)
      return [target.name, values]
    }),
  )
}

function ownValues({ result, proposed, cq, reason, overrule }: Verdict): LooseValues {
  return {
    sample_attribute: result,
    ct: cq,
    inconclusive_reason:
      result !== 'inconclusivo' ? null : overrule ? 'Decisão de quem leu a corrida' : reason,
    notes:
      overrule && proposed
        ? `A leitura propunha ${RESULT_LABELS[proposed].toLowerCase()}. Alterado por ${overrule.by}: ${overrule.reason}`
        : null,
  }
}

const SAME_TEST = ['sample_id', 'patogeno_scientific_name', 'diagnostic_technique', 'gene']

/** A repeat replaces a standing inconclusive test of its sample, pathogen, technique and gene: its own tube's, or else the latest. */
async function supersede(db: Db, tests: readonly LooseValues[]): Promise<void> {
  const keyOf = (test: Record<string, unknown>): string =>
    SAME_TEST.map((name) => fold(String(test[name] ?? ''))).join('\n')
  const earlier = await rowsWhere(
    db,
    'diagnoses',
    'sample_id',
    tests.map(({ sample_id }) => Number(sample_id)),
  )
  const replaced = new Set(earlier.map(({ supersedes_id }) => supersedes_id))
  const open = Map.groupBy(
    earlier
      .filter(({ id, sample_attribute }) => sample_attribute === 'inconclusivo' && !replaced.has(id))
      // Another laboratory's test is not ours to replace.
      .filter(({ origin_lab }) => !origin_lab)
      .sort((a, b) => Number(a.id) - Number(b.id)),
    keyOf,
  )
  for (const ownTube of open.size > 0 ? [true, false] : [])
    for (const test of tests.filter(({ supersedes_id }) => !supersedes_id)) {
      const doubtful = open
        .get(keyOf(test))
        ?.findLast(
          ({ id, aliquot_id, event_date }) =>
            !replaced.has(id) &&
            (!ownTube || aliquot_id === test.aliquot_id) &&
            String(event_date ?? '') <= String(test.event_date),
        )
      if (!doubtful) continue
      test.supersedes_id = Number(doubtful.id)
      replaced.add(doubtful.id)
    }
}

export async function release(
  writer: Writer,
  actor: Actor,
  row: RunRow,
  date?: string | null,
): Promise<RunRow> {
  const { db } = writer
  const content = await contentOf(db, row)
  const { verdicts, unread } = judgeRun(content)
  if (unread) throw badRequest(unread, 'unread')
  if (verdicts.length === 0) throw badRequest('Esta corrida não tem nenhum tubo.', 'unread')
  const subjects = await readSubjects(db, actor, content.wells.filter(holdsSubject))
  const unusable = [...subjects.values()].flatMap(({ code, problem }) =>
    problem ? `${code} ${problem}` : [],
  )
  if (unusable.length > 0)
    throw badRequest(
      `A corrida não foi liberada: ${listSome(unusable, 3)}. Para liberar o resto, descarte a leitura e marque esses poços como Outro uso.`,
      'unusable',
    )
  const shared = await valuesByTarget(db, content.rules, date || (row.event_date ?? today()))
  const event_date = String([...shared.values()][0]?.event_date)

  const tests: LooseValues[] = []
  const ofPools = []
  for (const verdict of verdicts) {
    const held = subjects.get(verdict.subject)
    if (!held || !verdict.result) continue
    const values = {
      ...shared.get(verdict.target.name),
      ...ownValues(verdict),
      run: row.name,
      run_uuid: row.uuid,
    }
    if (held.kind === 'pool') ofPools.push({ pool_uuid: held.uuid, values })
    else tests.push({ ...values, sample_id: held.record_id, aliquot_id: held.aliquot_id })
  }
  await supersede(db, tests)
  writer.changeSet.kind = 'test-run'
  await applyChanges(
    writer,
    tests.map((values) => ({ entity: 'diagnosis', values })),
  )
  if (ofPools.length > 0) await recordPoolResults(writer, actor, ofPools)
  const taken = await withdrawals(db, { amount: row.amount, wells: content.wells }, subjects)
  await addTubeEvents(
    writer,
    taken.map((event) => ({ ...event, event_date, notes: `Corrida ${row.name}` })),
  )
  return updateEntity(writer, 'run', row, { event_date, released_at: writer.now, released_by: actor.uuid })
}

interface Order {
  caller: Caller
  uuid: string
  version: number
  event_date?: string | null
}

export default function releaseRun(
  env: WriteEnv,
  { caller, uuid, version, event_date }: Order,
): Promise<Run> {
  const { actor } = caller
  return writeFor(env, caller, async (writer) => {
    const row = await requireOpenRun(writer.db, actor, uuid, version)
    return presentRun(writer.db, actor, await release(writer, actor, row, event_date))
  })
}
