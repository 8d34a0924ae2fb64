/* Stores another laboratory's tests, a package's or a reply's. Each keeps its UUID, so none is ever stored twice. */
import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import type { PackageFile } from '../../../domain/packages/files.ts'
import { requireSupersedable } from '../../specimens/diagnoses/links.ts'
import { applyChanges } from '../../store/changes/apply.ts'
import type { Change } from '../../store/changes/edit.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { parsedRowsWhere, rowsWhere, textOf, valuesInUse } from '../../store/rows/look-up.ts'
import type { Kind } from '../../store/rows/rows.ts'
import type { Db } from '../../store/visibility/find.ts'
import { adoptTerms } from './values.ts'

export async function storedByUuid(db: Db, entity: Kind, uuids: readonly (string | null)[]) {
  const rows = await parsedRowsWhere(db, entity, 'uuid', uuids)
  return new Map<unknown, LooseValues>(rows.map((row) => [row.uuid, row]))
}

/** The samples that are ours, or that we had lent on. Results of those come only in a reply, where they are reviewed. */
export async function heldSamples(db: Db, { samples, tubes }: PackageFile): Promise<Set<unknown>> {
  const stored = await rowsWhere(
    db,
    'samples',
    'uuid',
    samples.map(({ uuid }) => uuid),
    ['uuid', 'origin_lab'],
  )
  const ours = await valuesInUse(
    db,
    'shipments',
    'uuid',
    tubes.flatMap(({ came_in }) => came_in),
  )
  const returning = new Set(
    tubes.flatMap(({ sample, came_in }) => (came_in.some((uuid) => ours.has(uuid)) ? sample : [])),
  )
  return new Set([
    ...stored.flatMap(({ uuid, origin_lab }) => (origin_lab ? [] : uuid)),
    ...samples.flatMap(({ uuid, origin }) => (origin && returning.has(uuid) ? uuid : [])),
  ])
}

/** A test whose id is that of one of ours gets another. */
export async function storeTests(writer: Writer, tests: readonly { uuid: string; values: LooseValues }[]) {
  const stored = await storedByUuid(
    writer.db,
    'diagnosis',
    tests.map(({ uuid }) => uuid),
  )
  const ids = tests.map(({ values }) => textOf(values.diagnostico_id))
  const taken = await valuesInUse(writer.db, 'diagnoses', 'diagnostico_id', ids)
  const changes = tests.map(({ uuid, values }, index) => {
    const id = stored.has(uuid) || taken.has(ids[index]) ? undefined : (ids[index] ?? undefined)
    return { entity: 'diagnosis' as const, uuid, values: { ...values, diagnostico_id: id } }
  })
  await adoptTerms(
    writer,
    'diagnosis',
    changes.map(({ values }) => values),
  )
  await applyChanges(writer, changes)
}

/** A retest replaces a test only where both are here, and no other has replaced it. */
export async function linkRetests(
  writer: Writer,
  links: readonly { uuid: string; supersedes: string | null }[],
) {
  const tests = await storedByUuid(
    writer.db,
    'diagnosis',
    links.flatMap(({ uuid, supersedes }) => [uuid, supersedes]),
  )
  for (const { uuid, supersedes } of links) {
    const [test, older] = [tests.get(uuid), tests.get(supersedes)]
    const supersedes_id = older && older.sample_id === test?.sample_id ? Number(older.id) : null
    if (!test || test.supersedes_id === supersedes_id) continue
    if (supersedes_id)
      await requireSupersedable(writer.db, supersedes_id, Number(test.sample_id), Number(test.id))
    const change: Change = { entity: 'diagnosis', uuid, values: { supersedes_id } }
    await applyChanges(writer, [change], () => undefined)
  }
}
