/*
 * Shipments come back from an export by their UUIDs, and subtract nothing: their events do that. A stored one only moves
 * forward, as when another installation's newer export has its returns. A shipment belongs to the owners of its tubes, so
 * it is planned last, and only with one of them.
 */
import { type Entity, fieldsOf, type LooseValues } from '../../../../domain/catalogue/entities.ts'
import { formatField } from '../../../../domain/catalogue/format-field.ts'
import { changedFields } from '../../../../domain/catalogue/rules.ts'
import { SHIPMENT_STATES } from '../../../../domain/catalogue/shipment.ts'
import { itemsWithOwners } from '../../../specimens/shipments/read.ts'
import { type Cells, listOf, parsedRowsWhere, textOf } from '../../../store/rows/look-up.ts'
import { pick } from '../../../store/rows/rows.ts'
import { findNamedTubes, type NamedTube } from './named-tubes.ts'
import type { Planner, Planning } from './planning.ts'
import {
  CREATED,
  type Failure,
  isFailure,
  refuse,
  refuseIncomplete,
  type RowResult,
  SeenKeys,
} from './row-result.ts'
import { type StagedRow, warn } from './staged-row.ts'

const STATES = Object.keys(SHIPMENT_STATES)
const progressOf = ({ state }: LooseValues): number => STATES.indexOf(String(state))
const isSent = (shipment: LooseValues): boolean => progressOf(shipment) >= STATES.indexOf('sent')

interface Listed {
  row: StagedRow
  stored?: LooseValues
  /** The file comes from elsewhere, and what it says is no older than what is stored. */
  current: boolean
  hasTubes: boolean
}

async function storedByUuid({ db }: Planning, entity: Entity, rows: readonly StagedRow[]) {
  const found = await parsedRowsWhere(
    db,
    entity,
    'uuid',
    rows.map(({ values }) => textOf(values.uuid)),
  )
  return new Map(found.map((row) => [row.uuid, row]))
}

function compare(planning: Planning, row: StagedRow, stored: LooseValues, advances: boolean): RowResult {
  const { entity, fields } = row.planned.layout
  const differing = changedFields(
    stored,
    pick(
      row.values,
      fields.map(([name]) => name),
    ),
  )
  if (differing.length > 0 && !advances)
    warn(row, {
      code: 'shipment-kept',
      field: null,
      message: 'A remessa já existe com outros valores, e fica como está. Altere-a em Remessas.',
    })
  const names = advances ? differing : []
  const changes = Object.entries(fieldsOf(entity)).flatMap(([name, field]) => {
    const shown = (values: LooseValues) =>
      formatField(field, values[name] ?? null, planning.context.vocabularies)
    return names.includes(name)
      ? { field: name, label: field.label, before: shown(stored), after: shown(row.values), conflict: null }
      : []
  })
  return {
    outcome: names.length > 0 ? 'updated' : 'unchanged',
    stored: stored as Cells,
    record: String(row.values.code ?? row.values.tube_id),
    before: pick(stored, names),
    after: pick(row.values, names),
    changes,
    decision: null,
  }
}

/** `tubes` holds the file's tubes by their codes. */
export function planShipments(
  planning: Planning,
  tubes: SeenKeys,
): Record<'shipment' | 'shipment_item', Planner> {
  const { db } = planning
  const seen = new SeenKeys()
  const listed = new Map<unknown, Listed>()
  const pairs = new Set<string>()

  function refusalOf(row: StagedRow): Failure | null {
    if (row.errors) return { outcome: 'refused', errors: row.errors }
    return refuseIncomplete(row) ?? seen.refuseRepeat(row, 'uuid', row.values.uuid)
  }

  async function listShipments(rows: readonly StagedRow[]): Promise<void> {
    const byUuid = await storedByUuid(planning, 'shipment', rows)
    const items = await itemsWithOwners(db)
      .select(['shipment_uuid', 'aliquot_uuid', 'owner_id'])
      .where('shipment_uuid', 'in', listOf(db, ['', ...[...byUuid.keys()].map(String)]))
      .execute()
    const foreign = new Set<unknown>(
      items.filter((item) => !planning.owns(item.owner_id)).map((item) => item.shipment_uuid),
    )
    for (const item of items) pairs.add(item.shipment_uuid + item.aliquot_uuid)
    for (const row of rows) {
      const { uuid, export_stamp } = row.values
      const stored = byUuid.get(uuid)
      const refusal =
        refusalOf(row) ??
        (foreign.has(uuid) ? refuse('uuid', 'not-owner', 'Esta remessa é de outra pessoa.') : null)
      const current =
        !stored || (!planning.stamps.has(export_stamp) && progressOf(row.values) >= progressOf(stored))
      if (refusal) planning.addRow(row, refusal)
      else listed.set(uuid, { row, stored, current, hasTubes: false })
    }
  }

  function planItem(row: StagedRow, stored: LooseValues | undefined, tube: NamedTube): RowResult {
    const { values } = row
    const refusal = refusalOf(row)
    if (refusal) return refusal
    const shipment = listed.get(values.shipment_uuid)
    if (!shipment)
      return refuse(
        'shipment_uuid',
        'unknown-parent',
        'A remessa deste tubo não está na aba Remessas, ou tem erros.',
      )
    if (isFailure(tube)) return tube
    values.whole ??= false

    const pair = `${values.shipment_uuid}${values.aliquot_uuid}`
    if (stored) {
      if (`${stored.shipment_uuid}${stored.aliquot_uuid}` !== pair)
        return refuse('uuid', 'identity-mismatch', 'Este UUID é de outro tubo ou de outra remessa.')
      const leaves = isSent(shipment.row.values) && !isSent(shipment.stored ?? {})
      const returns = Boolean(values.returned_date) && !stored.returned_date
      return compare(planning, row, stored, shipment.current && (leaves || returns))
    }
    if (pairs.has(pair)) return refuse('aliquot_uuid', 'duplicate', 'O tubo já está nesta remessa.')
    if (shipment.stored && isSent(shipment.stored) && !isSent(shipment.row.values))
      return refuse('shipment_uuid', 'already-sent', 'A remessa já foi enviada, sem este tubo.')
    pairs.add(pair)
    const result = tube.ifNew
    shipment.hasTubes ||= result === CREATED
    return result
  }

  async function planItems(rows: readonly StagedRow[]): Promise<void> {
    const byUuid = await storedByUuid(planning, 'shipment_item', rows)
    const tubeOf = await findNamedTubes(planning, tubes, rows)
    for (const row of rows) planning.addRow(row, planItem(row, byUuid.get(row.values.uuid), tubeOf(row)))
  }

  function finish(): Promise<void> {
    for (const { row, stored, current, hasTubes } of listed.values()) {
      if (stored)
        planning.addRow(
          row,
          compare(planning, row, stored, current && progressOf(row.values) > progressOf(stored)),
        )
      else
        planning.addRow(
          row,
          hasTubes ? CREATED : refuse(null, 'no-tubes', 'Nenhum tubo desta remessa pode ser importado.'),
        )
    }
    return Promise.resolve()
  }

  return { shipment: { plan: listShipments }, shipment_item: { plan: planItems, finish } }
}
