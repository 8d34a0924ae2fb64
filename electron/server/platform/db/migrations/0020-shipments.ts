/*
 * A tube used to hold one dispatch in its `sent_*` fields, and a second wrote over the first. Each that the fields or the
 * history still tell of becomes part of a shipment, flagged for checking. None subtracts anything: nobody knows whether
 * the tube's amount was already corrected by hand.
 */
import { sql } from 'kysely'
import { v7 as newUuid } from 'uuid'
import type { Cell } from '../store.ts'
import { type Migration, type MigrationTx, runScript } from './migration.ts'

const TRACKING = `id $id, uuid $key not null unique, version integer not null default 1, created_at $key not null,
  modified $key not null, created_by_id integer references users (id), import_id integer`
const ADDRESS = 'recipient text not null, contact text, address text, country text'

const TABLES = `
create table shipments (
  ${TRACKING}, ${ADDRESS}, code $key not null, kind text not null, state $key not null, sender text, sender_phone text,
  sent_date $key, return_due_date $key, carrier text, tracking_code text, sisgen_number text, dry_ice_kg $real,
  un3373 integer, needs_review integer, notes text, extras text
);
create index shipments_due on shipments (state, return_due_date);
create table shipment_items (
  ${TRACKING}, shipment_uuid $key not null, aliquot_uuid $key not null, whole integer, amount text,
  checked integer, taken_ul $real, taken_mg $real, taken_from text, returned_date $key, returned_amount text,
  condition text, notes text, extras text
);
create index shipment_items_shipment on shipment_items (shipment_uuid);
create index shipment_items_aliquot on shipment_items (aliquot_uuid);
create table recipients (${TRACKING}, ${ADDRESS});
create table sample_requests (${TRACKING}, ${ADDRESS}, kind text not null, purpose text not null, amount text);
create table requested_samples (
  ${TRACKING}, request_uuid $key not null, sample_uuid $key not null, decision text not null, answered_by text,
  answer text, shipment_uuid $key
);
create index requested_samples_request on requested_samples (request_uuid);
create table overdue_notices (
  shipment_uuid $key not null, owner_id integer not null references users (id), due_date $key not null,
  primary key (shipment_uuid, owner_id, due_date)
);
alter table attachments add column shipment_id integer references shipments (id);
create index attachments_shipment on attachments (shipment_id) where shipment_id is not null;
`

type Row = Record<string, Cell>

const FIELDS = ['sent_to', 'sent_date', 'sent_amount', 'return_due_date', 'returned_date', 'tube_status']

function fieldsIn(row: Row): Row {
  return Object.fromEntries(FIELDS.flatMap((name) => (name in row ? [[name, row[name] ?? null]] : [])))
}

const differ = (a: Row, b: Row, names: string[]): boolean => names.some((name) => a[name] !== b[name])

const keyOf = (row: Row): string => JSON.stringify([row.sent_to, row.sent_date, row.sent_amount])

/** An import that keeps the day corrects a dispatch. So does an edit that keeps the day or the name of a tube that is still away. */
function corrects(state: Row, earlier: Row, imported: boolean): boolean {
  const sameDay = state.sent_date === earlier.sent_date
  const stillAway = [state, earlier].every(({ tube_status }) => tube_status === 'enviado')
  return stillAway ? sameDay || state.sent_to === earlier.sent_to : imported && sameDay
}

/** A tube's dispatches, oldest first, each with its last values. `changes` is its history, oldest first. */
function dispatchesOf(tube: Row, changes: readonly Row[]): Row[] {
  const states = [fieldsIn(tube)]
  for (const { before } of changes.toReversed())
    states.push({ ...states.at(-1), ...fieldsIn(JSON.parse(String(before)) as Row) })
  states.reverse()

  // `from` is what a dispatch wrote over, and `held` is what it said before and after each correction.
  const found: { row: Row; from: string; held: string[] }[] = []
  states.forEach((state, index) => {
    const [change, earlier] = [changes[index - 1], states[index - 1] ?? {}]
    const key = keyOf(state)
    const away = state.tube_status === 'enviado'
    const other = key !== keyOf(earlier)
    const undo = change?.action === 'undo'
    // An undo may also take back a correction, or bring back a dispatch that was undone.
    if (undo && other && found.at(-1)?.from === key) found.pop()
    if (!(state.sent_to ?? state.sent_date) && !away) return
    const again = Boolean(earlier.returned_date) && !state.returned_date
    const isNew = undo
      ? !found.at(-1)?.held.includes(key)
      : (other || again) && !corrects(state, earlier, Boolean(change?.import_id))
    const last = isNew ? undefined : found.pop()
    const imported = last ? last.row.import_id : change ? null : tube.import_id
    const whole = Number(away || Boolean(last?.row.whole))
    const edited = change && differ(state, earlier, FIELDS.slice(0, 5))
    found.push({
      row: { ...state, whole, import_id: edited ? null : (imported ?? null) },
      from: last?.from ?? keyOf(earlier),
      held: [...(last?.held ?? []), key],
    })
  })
  return found.map(({ row }) => row)
}

async function readDispatches({ db }: MigrationTx): Promise<Row[]> {
  const sent = sql`entity = 'aliquot' and "before" like '%"sent_%' and "after" is not null`
  const tubes = sql`select id from aliquots where sent_to is not null or sent_date is not null or tube_status = 'enviado'
    union select entity_id from history where ${sent}`
  const { rows } =
    await sql<Row>`select a.id, a.uuid, a.import_id, h.owner_id, ${sql.raw(FIELDS.map((name) => `a.${name}`).join())}
    from aliquots a join samples s on s.id = a.sample_id join hosts h on h.id = s.host_id
    where a.id in (${tubes}) order by a.id`.execute(db)
  if (rows.length === 0) return []
  const history = await sql<Row>`select entity_id, action, import_id, "before" from history
    where entity = 'aliquot' and "before" is not null and "after" is not null and entity_id in (${tubes})
    order by id`.execute(db)
  const changes = Map.groupBy(history.rows, ({ entity_id }) => entity_id)
  return rows.flatMap((tube) =>
    dispatchesOf(tube, changes.get(tube.id) ?? []).map((dispatch) => ({
      ...dispatch,
      aliquot_uuid: tube.uuid ?? null,
      owner_id: tube.owner_id ?? null,
    })),
  )
}

/** One owner's tubes that left on one day, for one recipient and with one deadline, went together. */
function intoShipments(dispatches: readonly Row[]): Row[][] {
  const seen = new Map<string, number>()
  const groups = Map.groupBy(dispatches, (row) => {
    const key = JSON.stringify([row.owner_id, row.sent_to, row.sent_date, row.return_due_date, row.import_id])
    const turn = seen.get(key + row.aliquot_uuid) ?? 0
    seen.set(key + row.aliquot_uuid, turn + 1)
    return key + turn
  })
  return [...groups.values()]
    .flatMap((rows) =>
      Array.from({ length: Math.ceil(rows.length / 2000) }, (_, at) =>
        rows.slice(at * 2000, (at + 1) * 2000),
      ),
    )
    .sort(([a], [b]) => String(a?.sent_date ?? '').localeCompare(String(b?.sent_date ?? '')))
}

async function migrate(tx: MigrationTx): Promise<void> {
  await runScript(tx, TABLES)
  const now = new Date().toISOString()
  const tables: Record<'shipments' | 'shipment_items', Row[]> = { shipments: [], shipment_items: [] }
  for (const items of intoShipments(await readDispatches(tx))) {
    const [{ sent_to, sent_date = null, return_due_date = null, import_id = null } = {}] = items
    const uuid = newUuid()
    const tracking = { created_at: now, modified: now, import_id }
    const returned = items.filter(({ returned_date }) => returned_date).length
    tables.shipments.push({
      ...{ ...tracking, uuid, kind: 'loan', sent_date, return_due_date, needs_review: 1 },
      code: `REM-${String(sent_date ?? now)
        .slice(2, 10)
        .replaceAll('-', '')}-${uuid.slice(-6).toUpperCase()}`,
      state: returned === items.length ? 'closed' : returned > 0 ? 'partly_returned' : 'sent',
      recipient: sent_to ?? 'Destinatário não informado',
    })
    for (const { aliquot_uuid = null, whole = 0, sent_amount: amount = null, returned_date = null } of items)
      tables.shipment_items.push({
        ...{ ...tracking, uuid: newUuid(), shipment_uuid: uuid },
        ...{ aliquot_uuid, whole, amount, returned_date },
      })
  }
  for (const [table, rows] of Object.entries(tables))
    if (rows[0]) await tx.insertMany(table, Object.keys(rows[0]), rows.map(Object.values))
}

export const shipments: Migration = { main: migrate }
