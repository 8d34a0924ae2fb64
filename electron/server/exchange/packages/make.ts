/* What the sender gives the recipient. A tube goes as new, holding what was sent, with none of its places or events. */
import { sql } from 'kysely'
import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import { AMOUNT_FIELDS, type Travelling } from '../../../domain/catalogue/origin.ts'
import type { PackageFile, SentRecord } from '../../../domain/packages/files.ts'
import { MAX_PACKAGE_TESTS, type PackageChoice } from '../../../domain/packages/schemas.ts'
import { hasLeft } from '../../../domain/shipments/rules.ts'
import { INITIAL_FIELDS, parseAmount, UNIT_OF } from '../../../domain/tubes/amounts.ts'
import { badRequest } from '../../platform/http/errors.ts'
import { type ItemRow, itemsOf, type ShipmentRow } from '../../specimens/shipments/read.ts'
import { takenBy, withTubes } from '../../specimens/shipments/send.ts'
import type { Aliquot } from '../../specimens/tubes/events.ts'
import { holdersOf } from '../../store/identity/codes.ts'
import { listOf, parsedRowsWhere, textOf } from '../../store/rows/look-up.ts'
import { pick } from '../../store/rows/rows.ts'
import { loadVocabularies } from '../../store/rows/vocabularies.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import type { Db } from '../../store/visibility/find.ts'
import { testsToSend } from './pools.ts'
import { otherUuids } from './results.ts'
import { valuesToSend } from './values.ts'

/** The items with their tubes. Until the dispatch, the list and the amounts may still change. */
export async function sentTubes(db: Db, actor: Actor, shipment: ShipmentRow) {
  if (!hasLeft(shipment)) throw badRequest(`A remessa ${shipment.code} ainda não foi enviada.`, 'not_sent')
  return withTubes({ db }, actor, await itemsOf(db, shipment))
}

export async function tubesByUuid(db: Db, actor: Actor, shipment: ShipmentRow) {
  return new Map((await sentTubes(db, actor, shipment)).map(({ tube }) => [tube.uuid, tube]))
}

function amountSent(item: ItemRow): LooseValues {
  const taken = takenBy(item)
  const values = pick({}, AMOUNT_FIELDS)
  for (const { measure, value } of taken.length > 0 ? taken : [parseAmount(item.amount ?? '') ?? []].flat()) {
    const [amount, unit] = INITIAL_FIELDS[measure]
    Object.assign(values, { [amount]: value, [unit]: UNIT_OF[measure] })
  }
  return values
}

/** A renumbered tube may still wear its first label. Its codes all start with its sample's, and so are a range of the index. */
async function formerCodes(db: Db, tubeIds: readonly number[]) {
  const rows = await db
    .selectFrom('aliquots as a')
    .innerJoin('samples as s', 's.id', 'a.sample_id')
    .innerJoin('codes as c', (join) =>
      join.on(sql<boolean>`c.code > s.material_sample_id || '-A' and c.code < s.material_sample_id || '-B'`),
    )
    .select(['a.uuid', 'c.uuid as named', 'a.tube_id', 'c.code'])
    .where('a.id', 'in', listOf(db, tubeIds))
    .execute()
  return Map.groupBy(
    rows.filter((row) => row.named === row.uuid && row.code !== row.tube_id),
    ({ uuid }) => uuid,
  )
}

async function earlierArrivals(db: Db, tubeUuids: readonly string[]) {
  const rows = await db
    .selectFrom('package_tubes')
    .innerJoin('packages', 'packages.uuid', 'package_uuid')
    .select(['aliquot_uuid', 'shipment_uuid'])
    .where('aliquot_uuid', 'in', listOf(db, tubeUuids))
    .where('condition', '<>', 'missing')
    .execute()
  return Map.groupBy(rows, ({ aliquot_uuid }) => aliquot_uuid)
}

/** The UUID that an id of these rows stands for. */
export function uuidsOf(rows: readonly LooseValues[]): (id: unknown) => string | null {
  const uuids = new Map<unknown, string>(rows.map(({ id, uuid }) => [id, String(uuid)]))
  return (id) => uuids.get(id) ?? null
}

export function requireFewTests(count: number): void {
  if (count > MAX_PACKAGE_TESTS) throw badRequest('Um arquivo leva até 50.000 resultados.', 'too_many')
}

export async function makePackage(
  db: Db,
  actor: Actor,
  shipment: ShipmentRow,
  { lab, results, names }: PackageChoice,
): Promise<PackageFile> {
  const packed = await sentTubes(db, actor, shipment)
  const tubes = packed.map(({ tube }) => tube)
  const sampleIds = tubes.map(({ sample_id }) => sample_id)
  const samples = await parsedRowsWhere(db, 'sample', 'id', sampleIds)
  const hosts = await parsedRowsWhere(
    db,
    'host',
    'id',
    samples.map(({ host_id }) => Number(host_id)),
  )
  const own = results ? await testsToSend(db, sampleIds) : []
  // A partner must know its own test again, though it came here first by workbook.
  const theirs = await otherUuids(
    db,
    'test_uuid',
    own.map(({ uuid }) => String(uuid)),
  )
  const tests = own.map((test): LooseValues => ({
    ...test,
    uuid: theirs.get(test.uuid) ?? String(test.uuid),
  }))
  requireFewTests(tests.length)
  const vocabularies = await loadVocabularies(db)
  const former = await formerCodes(
    db,
    tubes.map(({ id }) => id),
  )
  const arrivals = await earlierArrivals(
    db,
    tubes.map(({ uuid }) => uuid),
  )
  const [hostOf, sampleOf, tubeOf, testOf] = [
    uuidsOf(hosts),
    uuidsOf(samples),
    uuidsOf(tubes),
    uuidsOf(tests),
  ]
  const record = (entity: Travelling, row: LooseValues): SentRecord => ({
    uuid: String(row.uuid),
    origin: textOf(row.origin_lab),
    values: valuesToSend(entity, row, vocabularies, names),
  })
  const formerIdsOf = ({ former_ids }: LooseValues) => (Array.isArray(former_ids) ? former_ids : [])
  const holders = await holdersOf(db, hosts.flatMap(formerIdsOf))
  const labels = new Set(tubes.map(({ tube_id }) => tube_id))
  const received = new Set(samples.flatMap(({ id, origin_lab }) => (origin_lab ? Number(id) : [])))
  // An extract names its source only where that is no tube of ours that stays behind.
  const sourceOf = ({ derived_from, sample_id }: Aliquot) =>
    labels.has(derived_from) || received.has(sample_id) ? derived_from : null
  const { uuid, code, kind, recipient, sent_date, return_due_date } = shipment
  return {
    lab,
    made_at: new Date().toISOString(),
    shipment: {
      uuid,
      code,
      kind,
      recipient,
      sent_date,
      return_due_date,
      sender: names ? shipment.sender : null,
    },
    hosts: hosts.map((host) => ({
      ...record('host', host),
      merged: formerIdsOf(host).flatMap((id) => holders.get(id) ?? []),
    })),
    samples: samples.map((sample) => ({ ...record('sample', sample), host: String(hostOf(sample.host_id)) })),
    tubes: packed.map(({ item, tube }) => ({
      ...record('aliquot', { ...tube, ...amountSent(item), derived_from: sourceOf(tube) }),
      sample: String(sampleOf(tube.sample_id)),
      former_codes: former.get(tube.uuid)?.map((row) => row.code) ?? [],
      came_in: arrivals.get(tube.uuid)?.map((row) => row.shipment_uuid) ?? [],
    })),
    tests: results
      ? tests.map((test) => ({
          ...record('diagnosis', test),
          sample: String(sampleOf(test.sample_id)),
          tube: tubeOf(test.aliquot_id),
          supersedes: testOf(test.supersedes_id),
        }))
      : null,
  }
}
