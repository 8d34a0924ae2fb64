/* Stores another laboratory's tests, a package's or a reply's. Each keeps its UUID, so none is ever stored twice. */
import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import type { PackageFile } from '../../../domain/packages/files.ts'
import { requireSupersedable } from '../../specimens/diagnoses/links.ts'
import { applyChanges } from '../../store/changes/apply.ts'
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

interface SentTest {
  uuid: string
  supersedes: string | null
  values: LooseValues
}

/** A retest replaces a test only where that one is here, in the same sample, and no other has replaced it. */
async function storeRetest(writer: Writer, { uuid, supersedes, values }: SentTest): Promise<void> {
  const stored = await storedByUuid(writer.db, 'diagnosis', [uuid, supersedes])
  const [test, older] = [stored.get(uuid), stored.get(supersedes)]
  const id = older && older.sample_id === (test ?? values).sample_id ? Number(older.id) : null
  const taken =
    id !== test?.supersedes_id && (await valuesInUse(writer.db, 'diagnoses', 'supersedes_id', [id])).size > 0
  if (id && test) await requireSupersedable(writer.db, id, Number(test.sample_id), Number(test.id))
  await applyChanges(writer, [
    { entity: 'diagnosis', uuid, values: { ...values, supersedes_id: taken ? null : id } },
  ])
}

/** A new test's values name its sample by id. One whose own id is that of a test of ours gets another. */
export async function storeTests(writer: Writer, sent: readonly SentTest[]): Promise<void> {
  const stored = await storedByUuid(
    writer.db,
    'diagnosis',
    sent.map(({ uuid }) => uuid),
  )
  const ids = sent.map(({ values }) => textOf(values.diagnostico_id))
  const taken = await valuesInUse(writer.db, 'diagnoses', 'diagnostico_id', ids)
  const tests = sent.map((test, index): SentTest => {
    const id = stored.has(test.uuid) || taken.has(ids[index]) ? undefined : (ids[index] ?? undefined)
    return { ...test, values: { ...test.values, diagnostico_id: id } }
  })
  await adoptTerms(
    writer,
    'diagnosis',
    tests.map(({ values }) => values),
  )
  const first = tests.filter(({ supersedes }) => !supersedes)
  await applyChanges(
    writer,
    first.map(({ uuid, values }) => ({
      entity: 'diagnosis',
      uuid,
      values: { ...values, supersedes_id: null },
    })),
  )
  // Each is written once, after the test that it replaces: an undo keeps a row that changed after it was made.
  const waiting = new Map<unknown, SentTest>(
    tests.flatMap((test) => (test.supersedes ? [[test.uuid, test]] : [])),
  )
  async function store(test: SentTest | undefined): Promise<void> {
    if (!test) return
    waiting.delete(test.uuid)
    await store(waiting.get(test.supersedes))
    await storeRetest(writer, test)
  }
  for (const test of waiting.values()) await store(test)
}
