/* An attachment hangs from one host, sample, test, shipment, run or permit. It has no owner of its own, so it goes wherever that row goes. */
import type { Kysely } from 'kysely'
import { HOLDER_ENTITIES, type HolderEntity } from '../../../domain/attachments/schemas.ts'
import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import type { FieldErrors } from '../../../domain/catalogue/parse-values.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { type Cells, rowsWhere } from '../rows/look-up.ts'
import { type Kind, TABLE_OF, toCell } from '../rows/rows.ts'
import type { Change, Edit } from './edit.ts'

/** In a change, `id` may be the row's UUID. */
export function holderOf(attachment: LooseValues) {
  const entity = HOLDER_ENTITIES.find((each) => attachment[`${each}_id`]) ?? 'host'
  return { entity, id: toCell(attachment[`${entity}_id`]) }
}

/**
 * Turns the UUID of each attachment's row into its id. The edit's parent is then the record that its history goes in: the
 * sample, if there is one, and the host. Returns the edits whose row is gone.
 */
export async function findHolders(db: Kysely<Tables>, edits: readonly Edit[]) {
  const find = async (entity: HolderEntity, key: Cells[string] = null) =>
    (await rowsWhere(db, TABLE_OF[entity], typeof key === 'string' ? 'uuid' : 'id', [key]))[0]
  const orphans = new Map<Edit, FieldErrors>()
  for (const edit of edits) {
    const { entity, id } = holderOf({ ...edit.stored, ...edit.values })
    const row = await find(entity, id)
    if (!row) {
      orphans.set(edit, { [`${entity}_id`]: ['O registro indicado não existe mais.'] })
      continue
    }
    edit.values[`${entity}_id`] = Number(row.id)
    if (entity === 'shipment' || entity === 'permit' || entity === 'run') continue
    const sample = entity === 'diagnosis' ? await find('sample', row.sample_id) : row
    edit.parent = (entity === 'host' ? { host_id: row.id } : sample) as LooseValues
  }
  return orphans
}

/** The attachments of these rows. */
export async function attachmentsOf(
  db: Kysely<Tables>,
  entity: Kind,
  ids: readonly number[],
): Promise<Cells[]> {
  if (!HOLDER_ENTITIES.some((holder) => holder === entity)) return []
  return rowsWhere(db, 'attachments', `${entity}_id`, ids)
}

/** A row that is removed takes its attachments along, in the same change set, so one undo brings back both. */
export async function removalOfAttachments(
  db: Kysely<Tables>,
  entity: Kind,
  edits: readonly Edit[],
): Promise<Change[]> {
  const rows = await attachmentsOf(
    db,
    entity,
    edits.map(({ stored }) => Number(stored?.id)),
  )
  return rows.map(({ uuid }) => ({ entity: 'attachment', uuid: String(uuid), values: null }))
}
