/*
 * A partner's results as the sender holds them. One that came by workbook, by import and by reply is one test, which
 * keeps the UUID that it first got here: `test_uuid` is ours, and `sent_uuid` the partner's.
 */
import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import type { SentResult } from '../../../domain/packages/files.ts'
import { pairTests } from '../../../domain/packages/same-test.ts'
import { fold } from '../../../domain/text.ts'
import type { ShipmentRow } from '../../specimens/shipments/read.ts'
import { parsedRowsWhere, rowsWhere, textOf } from '../../store/rows/look-up.ts'
import type { Row } from '../../store/rows/rows.ts'
import type { Db } from '../../store/visibility/find.ts'
import { storedByUuid } from './tests.ts'

export type Held = Row<'partner_result'> & { sent: SentResult }

export function replyTo(db: Db, { uuid }: ShipmentRow) {
  return db.selectFrom('shipment_replies').selectAll().where('shipment_uuid', '=', uuid).executeTakeFirst()
}

export async function resultsTo(db: Db, { uuid }: ShipmentRow): Promise<Held[]> {
  const rows = await db
    .selectFrom('partner_results')
    .selectAll()
    .where('shipment_uuid', '=', uuid)
    .orderBy('id')
    .execute()
  // It was checked when it was opened.
  return rows.map((row) => ({ ...row, sent: JSON.parse(row.content) as SentResult }))
}

/** The partner's UUIDs by ours, or ours by the partner's, of the tests that came in a reply. */
export async function otherUuids(db: Db, by: 'test_uuid' | 'sent_uuid', uuids: readonly (string | null)[]) {
  const other = by === 'test_uuid' ? 'sent_uuid' : 'test_uuid'
  const rows = await rowsWhere(db, 'partner_results', by, uuids, [by, other])
  return new Map<unknown, string>(rows.flatMap((row) => (row[other] ? [[row[by], String(row[other])]] : [])))
}

function isCredited({ institution_name_input }: LooseValues, labs: readonly unknown[]): boolean {
  const typed = fold(textOf(institution_name_input) ?? '')
  return labs.some((lab) => typed.includes(fold(String(lab))))
}

/** The UUIDs of the tests that these results are, where someone has imported or typed them already. */
async function findTwins(db: Db, shipment: ShipmentRow, rows: readonly Held[]): Promise<Map<Held, string>> {
  const open = rows.filter(({ decision, withdrawn }) => decision !== 'accepted' && !withdrawn)
  const tubes = await storedByUuid(
    db,
    'aliquot',
    open.map(({ aliquot_uuid }) => aliquot_uuid),
  )
  const samples = Array.from(tubes.values(), ({ sample_id }) => Number(sample_id))
  const tests = await parsedRowsWhere(db, 'diagnosis', 'sample_id', samples)
  const uuids = new Set(tests.map(({ uuid }) => String(uuid)))
  const replied = await otherUuids(db, 'test_uuid', [...uuids])
  const claimed = new Set<unknown>(rows.map(({ test_uuid }) => test_uuid))
  const labs = [shipment.recipient, (await replyTo(db, shipment))?.lab ?? []].flat()
  const twins = pairTests(
    open.flatMap((row) => {
      const [tube, { on_tube, values }] = [tubes.get(row.aliquot_uuid), row.sent]
      return uuids.has(row.test_uuid)
        ? []
        : { row, sample: tube?.sample_id, tube: on_tube && tube?.id, values }
    }),
    tests.flatMap((test) =>
      claimed.has(test.uuid) || test.origin_lab
        ? []
        : { sample: test.sample_id, tube: test.aliquot_id, values: test },
    ),
    ({ row, values }, { values: test }) => {
      if (row.sent_uuid && replied.has(test.uuid)) return false
      const since = String(test.created_at) >= shipment.created_at
      const dated = Boolean(test.event_date && values.event_date)
      const sameDay = dated && test.event_date === values.event_date
      if (isCredited(test, labs)) return dated ? sameDay : since
      // The workbook may name the laboratory otherwise than it names itself.
      return Boolean(test.import_id) && since && sameDay && test.sample_attribute === values.sample_attribute
    },
  )
  return new Map(Array.from(twins, ([{ row }, { values }]) => [row, String(values.uuid)]))
}

/** The results, with our UUIDs in the place of the partner's. An import may come at any time, so twins are found as they are read. */
export async function resultsToReview(db: Db, shipment: ShipmentRow): Promise<Held[]> {
  const rows = await resultsTo(db, shipment)
  const twins = await findTwins(db, shipment, rows)
  const older = rows.map(({ sent }) => sent.supersedes)
  const ours = await otherUuids(db, 'sent_uuid', older)
  for (const row of rows) ours.set(row.sent.uuid, twins.get(row) ?? row.test_uuid)
  return rows.map((row) => {
    const [{ sent }, uuid] = [row, twins.get(row) ?? row.test_uuid]
    const supersedes = ours.get(sent.supersedes) ?? sent.supersedes
    return { ...row, test_uuid: uuid, sent: { ...sent, uuid, supersedes } }
  })
}
