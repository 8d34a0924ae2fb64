import { sql } from 'kysely'
import {
  blankValues,
  type Entity,
  ENTITY_NAMES,
  fieldsOf,
  type LooseValues,
} from '../../../domain/catalogue/entities.ts'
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
import { type PackedStep, type PlanHeader, type Step, unpackStep } from './plan/steps.ts'
import { refreshHosts } from './refresh-hosts.ts'
import { partOf, type Run, type Span } from './run.ts'
import { readStored } from './staging.ts'
import { storeListed } from './listed-rows.ts'

/** From this many rows on, PostgreSQL's statistics of before the import would lead it to scan where it should seek. */
const ANALYSE_FROM_ROWS = 2000

/** A step as changes. `firstIds` turns the plan's -1, -2… into the ids that were reserved for its new rows. */
function changesOf({ entity, inserts, updates }: Step, firstIds: Record<Entity, number>): Change[] {
  const { uuid: uuids = [], ...cells } = inserts.cells
  const blank = blankValues(Object.keys(cells))
  const rows = Array.from({ length: inserts.rows }, (): LooseValues => ({ ...blank }))
  for (const [name, column] of Object.entries(cells)) {
    const field = fieldsOf(entity)[name] ?? { type: 'integer', label: name }
    rows.forEach((values, row) => (values[name] = fromCell(field, cellAt(column, row))))
  }
  const changes = [
    ...rows.map((values, row) => ({ entity, uuid: textOf(cellAt(uuids, row)), values })),
    ...updates.map(({ uuid, after }) => ({
      entity,
      uuid,
      values: after,
      event: 'deleted_at' in after ? { action: 'restore' } : undefined,
    })),
  ]
  for (const [column, target] of Object.entries({ ...LINKS, id: entity }))
    for (const { values } of changes) {
      const ref = values[column]
      if (typeof ref === 'number' && ref < 0) values[column] = firstIds[target] - ref - 1
    }
  return changes
}

export async function applyPlan(run: Run, writer: Writer, plan: PlanHeader, span: Span): Promise<void> {
  const firstIds = perEntity(() => 0)
  for (const entity of ENTITY_NAMES)
    firstIds[entity] = await reserveIds(writer, entity, plan.counts.entities[entity].created)
  for (const entity of ['host', 'sample'] as const) await reserveCodes(writer, entity, plan.ownCodes[entity])
  await liftTubes(writer, plan.movedTubes)
  await storeListed(writer, plan)

  const total = plan.counts.total.created + plan.counts.total.updated
  let done = 0
  for (let number = 1; number <= plan.steps; number++) {
    const step = await readStored<PackedStep>(run.env.db.live.read, 'import_steps', run.input.jobId, number)
    await run.report('writing', done, total, partOf(span, [0, 0.45]))
    done += (await applyChanges(writer, changesOf(unpackStep(step), firstIds))).length
  }

  if (writer.dialect === 'postgres' && total >= ANALYSE_FROM_ROWS)
    await sql`analyze hosts (id), samples (id, host_id), aliquots (id, sample_id), diagnoses (id, sample_id)`.execute(
      writer.db,
    )
  await refreshHosts(run, writer, partOf(span, [0.45, 0.97]))
}
