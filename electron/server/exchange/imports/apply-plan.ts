import { sql } from 'kysely'
import {
  blankValues,
  type Entity,
  ENTITY_NAMES,
  fieldsOf,
  type LooseValues,
} from '../../../domain/catalogue/entities.ts'
import type { FieldValue } from '../../../domain/catalogue/field.ts'
import { LINKS } from '../../../domain/catalogue/structure.ts'
import { perEntity } from '../../../domain/imports/outcomes.ts'
import { cellAt } from '../../platform/db/columns.ts'
import { applyChanges } from '../../store/changes/apply.ts'
import type { Change } from '../../store/changes/edit.ts'
import { liftTubes, reserveIds } from '../../store/changes/statements.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { reserveCodes } from '../../store/identity/codes.ts'
import { textOf } from '../../store/rows/look-up.ts'
import { fromCell } from '../../store/rows/rows.ts'
import { storeBoxes } from './boxes.ts'
import { type PackedStep, type PlanHeader, type Step, unpackStep } from './plan/steps.ts'
import { refreshHosts } from './refresh-hosts.ts'
import { partOf, type Run, type Span } from './run.ts'
import { LARGE_IMPORT_ROWS } from './run-input.ts'
import { setIndexesAside, TUBE_FILTER_INDEXES } from './set-aside.ts'
import { settleTubes } from './settle-tubes.ts'
import { readStored } from './staging.ts'
import { storeListed } from './listed-rows.ts'

/** From this many rows on, PostgreSQL's statistics of before the import would lead it to scan where it should seek. */
const ANALYSE_FROM_ROWS = 2000

/** Few enough that their values are let go before the garbage collector has to move them. */
const NEW_ROWS_AT_ONCE = 1000

/** A step as changes, a part at a time. `firstIds` turns the plan's -1, -2… into the ids reserved for its new rows. */
function* changesOf(
  { entity, inserts, updates }: Step,
  firstIds: Record<Entity, number>,
): Generator<Change[]> {
  const targets: Partial<Record<string, Entity>> = { ...LINKS, id: entity }
  function resolved(name: string, value: FieldValue): FieldValue {
    const target = typeof value === 'number' && value < 0 && targets[name]
    return target ? firstIds[target] - value - 1 : value
  }
  const { uuid: uuids = [], ...cells } = inserts.cells
  // Most of a template's columns are empty, and would be carried through every stage for nothing.
  const filled = Object.entries(cells).filter(([, column]) => column.some((cell) => cell !== null))
  const blank = blankValues(filled.map(([name]) => name))
  function created(first: number, length: number): Change[] {
    const rows = Array.from({ length }, (): LooseValues => ({ ...blank }))
    for (const [name, column] of filled) {
      const field = fieldsOf(entity)[name] ?? { type: 'integer', label: name }
      rows.forEach(
        (values, at) => (values[name] = resolved(name, fromCell(field, cellAt(column, first + at)))),
      )
    }
    return rows.map((values, at) => ({ entity, uuid: textOf(cellAt(uuids, first + at)), values }))
  }
  // A new row may take a key that a changed one leaves, so those go together.
  const size = updates.length > 0 ? inserts.rows : NEW_ROWS_AT_ONCE
  let first = 0
  for (; first + size < inserts.rows; first += size) yield created(first, size)
  yield [
    ...created(first, inserts.rows - first),
    ...updates.map(({ uuid, after }) => ({
      entity,
      uuid,
      values: Object.fromEntries(
        Object.entries(after).map(([name, value]) => [name, value && resolved(name, value)]),
      ),
      event: 'deleted_at' in after ? { action: 'restore' } : undefined,
    })),
  ]
}

export async function applyPlan(run: Run, writer: Writer, plan: PlanHeader, span: Span): Promise<void> {
  const firstIds = perEntity(() => 0)
  for (const entity of ENTITY_NAMES)
    firstIds[entity] = await reserveIds(writer, entity, plan.counts.entities[entity].created)
  for (const entity of ['host', 'sample'] as const) await reserveCodes(writer, entity, plan.ownCodes[entity])
  await liftTubes(writer, plan.movedTubes)
  await storeListed(writer, plan)

  const total = plan.counts.total.created + plan.counts.total.updated
  if (total >= LARGE_IMPORT_ROWS) await run.leaveLog(writer)
  const tubes = { added: plan.counts.entities.aliquot.created, stored: firstIds.aliquot - 1 }
  const indexes = await setIndexesAside(writer, TUBE_FILTER_INDEXES, tubes)
  const restated: string[] = []
  let done = 0
  for (let number = 1; number <= plan.steps; number++) {
    const step = await readStored<PackedStep>(run.env.db.live.read, 'import_steps', run.input.jobId, number)
    await run.report('writing', done, total, partOf(span, [0, 0.45]))
    for (const { uuid, after } of step.updates) if (after.tube_status) restated.push(uuid)
    for (const changes of changesOf(unpackStep(step), firstIds))
      done += (await applyChanges(writer, changes)).length
  }
  await settleTubes(writer, restated)
  for (const statement of indexes) await sql.raw(statement).execute(writer.db)

  await storeBoxes(writer, plan.boxes)

  if (writer.dialect === 'postgres' && total >= ANALYSE_FROM_ROWS)
    await sql`analyze hosts (id), samples (id, host_id), aliquots (id, sample_id), diagnoses (id, sample_id)`.execute(
      writer.db,
    )
  await refreshHosts(run, writer, partOf(span, [0.45, 0.97]))
}
