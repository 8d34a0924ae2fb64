import type { Selectable } from 'kysely'
import { placeKey } from '../../../domain/catalogue/identifiers.ts'
import { describeFailure, describePeriod } from '../../../domain/storage/failure.ts'
import type { Failure, FailurePeriod, NewFailure } from '../../../domain/storage/schemas.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { invalid } from '../../platform/http/errors.ts'
import { insertEntity } from '../../store/changes/apply.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { slices } from '../../store/rows/look-up.ts'
import { type Actor, owns } from '../../store/visibility/actor.ts'
import type { Db } from '../../store/visibility/find.ts'
import { addTubeEvents } from '../tubes/events.ts'
import { occupantsOf } from './occupants.ts'

type FailureRow = Selectable<Tables['freezer_failures']>

/** The last day of a period may be today, and today ends later in some places. */
const DAY_MS = 86_400_000

export function presentFailure(actor: Actor, row: FailureRow): Failure {
  const { uuid, freezer, started_at, ended_at, temperature, thawed, tube_count, notes, created_by_id } = row
  const shown = owns(actor, created_by_id ?? 0) ? notes : null
  return {
    uuid,
    freezer,
    started_at,
    ended_at,
    temperature,
    thawed: thawed === 1,
    tubes: tube_count,
    notes: shown,
  }
}

export async function readFailures(db: Db): Promise<FailureRow[]> {
  const rows = await db.selectFrom('freezer_failures').selectAll().execute()
  return rows.sort((a, b) => Date.parse(b.started_at) - Date.parse(a.started_at))
}

/** Two people who find the same freezer warm must not count two thaws. */
async function overlapOf(db: Db, period: FailurePeriod & { uuid?: string }): Promise<string | null> {
  const same = (await readFailures(db)).find(
    (other) =>
      other.uuid !== period.uuid &&
      placeKey(other.freezer) === placeKey(period.freezer) &&
      Date.parse(other.started_at) <= Date.parse(period.ended_at) &&
      Date.parse(other.ended_at) >= Date.parse(period.started_at),
  )
  return same ? `Este freezer já tem uma falha registrada em ${describePeriod(same)}.` : null
}

/** Why the undo that is being written must not bring back its failure: it was recorded again meanwhile. */
export async function repeatsFailure({ db, changeSet }: Writer): Promise<string | null> {
  const back = await db
    .selectFrom('history')
    .innerJoin('freezer_failures', 'freezer_failures.id', 'history.entity_id')
    .selectAll('freezer_failures')
    .where((eb) => eb.and({ change_set_id: changeSet.id ?? 0, entity: 'freezer_failure' }))
    .executeTakeFirst()
  return back ? overlapOf(db, back) : null
}

export async function checkPeriod(db: Db, period: FailurePeriod): Promise<void> {
  const [start, end] = [Date.parse(period.started_at), Date.parse(period.ended_at)]
  if (start > Date.now()) throw invalid({ started_at: ['O início não pode estar no futuro.'] })
  if (end < start) throw invalid({ ended_at: ['O fim não pode ser anterior ao início.'] })
  if (end > Date.now() + DAY_MS) throw invalid({ ended_at: ['O fim não pode estar no futuro.'] })
  const overlap = await overlapOf(db, period)
  if (overlap) throw invalid({ started_at: [overlap] })
}

export async function recordFailure(writer: Writer, failure: NewFailure): Promise<FailureRow> {
  const { freezer, started_at, ended_at, temperature, thawed = temperature >= 0 } = failure
  await checkPeriod(writer.db, failure)
  const { during, enteredLater } = await occupantsOf(writer.db, failure)
  const marked = failure.with_entered_later ? [...during, ...enteredLater] : during
  if (marked.length === 0)
    throw invalid({ freezer: ['Nenhum tubo consta neste freezer nesse período. Confira o nome e as datas.'] })
  const row = await insertEntity(writer, 'freezer_failure', {
    freezer,
    started_at,
    ended_at,
    temperature,
    thawed: Number(thawed),
    tube_count: marked.length,
    notes: failure.notes || null,
  })
  const mark = { kind: 'failure', part_of: row.uuid, event_date: started_at.slice(0, 10), thawed } as const
  const notes = describeFailure(failure)
  for (const ids of slices(marked)) {
    await addTubeEvents(
      writer,
      ids.map((id) => ({ ...mark, notes, tube: { id } })),
    )
    // A full freezer takes seconds, and this thread also answers everyone's reads.
    await new Promise(setImmediate)
  }
  return row
}
