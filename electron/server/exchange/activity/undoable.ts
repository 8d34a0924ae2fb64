/* Whose change sets a person sees, and which of them can be undone. */
import type { Selectable } from 'kysely'
import { RECORD_ENTITIES } from '../../../domain/changes/schemas.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { readValuesJson } from '../../store/changes/history.ts'
import { eventsOf, tallyOf } from '../../store/changes/read-set.ts'
import { parsedRowsWhere } from '../../store/rows/look-up.ts'
import { RUN_ROWS } from '../../store/undo/runs.ts'
import { POOL_ROWS } from '../../store/undo/pools.ts'
import { SHIPMENT_ROWS, shipmentRefusal } from '../../store/undo/shipments.ts'
import { type Actor, owns } from '../../store/visibility/actor.ts'
import type { Db } from '../../store/visibility/find.ts'
import { touchesForeignRows } from './foreign-rows.ts'

export type SetRow = Selectable<Tables['change_sets']>

/**
 * Those that a person or their groups made to records or boxes; and, for an administrator, every transfer. Accounts,
 * lists and pages have a history too, but their own screens correct them. A colleague may be in another group as well,
 * so one of theirs that touches anybody else's record, shipment or permit is left out whole, with its reason.
 */
export function ownSets(db: Db, actor: Actor) {
  return db.selectFrom('change_sets as s').where((eb) => {
    const events = eb
      .selectFrom('history')
      .select('history.id')
      .whereRef('change_set_id', '=', 's.id')
      .where('entity', 'in', [
        ...RECORD_ENTITIES,
        ...RUN_ROWS,
        'box',
        'box_check',
        'freezer_failure',
        'attachment',
        'result_report',
        'permit',
        'tube_event',
        ...SHIPMENT_ROWS,
        ...POOL_ROWS,
      ])
    const foreign = eb
      .selectFrom('history')
      .innerJoin('hosts', 'hosts.id', 'history.host_id')
      .select('history.id')
      .whereRef('change_set_id', '=', 's.id')
      .where('owner_id', 'not in', actor.ownerIds)
    const own = eb.and([
      eb.or([eb('s.user_id', '=', actor.id), eb.not(eb.or([eb.exists(foreign), touchesForeignRows(actor)]))]),
      eb('s.user_id', 'in', actor.ownerIds),
      eb('s.kind', 'not in', ['transfer', 'checklist']),
      eb.or([eb('s.import_id', 'is not', null), eb.exists(events)]),
    ])
    return actor.is_staff ? eb.or([own, eb('s.kind', '=', 'transfer')]) : own
  })
}

export function undoOf(db: Db, set: Pick<SetRow, 'id'>) {
  return db
    .selectFrom('change_sets')
    .select(['uuid', 'at'])
    .where('undoes_id', '=', set.id)
    .orderBy('id', 'desc')
    .executeTakeFirst()
}

/** A box goes back to its old name or size only with all its tubes, so each must be one that the change set took along. */
async function hasOtherTubes(db: Db, actor: Actor, set: SetRow): Promise<boolean> {
  const events = (entity: string) =>
    db
      .selectFrom('history')
      .select('entity_id')
      .where('change_set_id', '=', set.id)
      .where('entity', '=', entity)
  const other = await db
    .selectFrom('boxes')
    .innerJoin('aliquots', 'aliquots.box_key', 'boxes.box_key')
    .innerJoin('samples', 'samples.id', 'aliquots.sample_id')
    .innerJoin('hosts', 'hosts.id', 'samples.host_id')
    .select('aliquots.id')
    .where('boxes.id', 'in', events('box'))
    .where((eb) =>
      eb.or([eb('owner_id', 'not in', actor.ownerIds), eb('aliquots.id', 'not in', events('aliquot'))]),
    )
    .limit(1)
    .executeTakeFirst()
  return other !== undefined
}

/** A sample goes back only to a host that the person could move it to now. */
async function hasClosedHost(db: Db, actor: Actor, set: SetRow): Promise<boolean> {
  const moves = await eventsOf(db, set.id)
    .where('history.entity', '=', 'sample')
    .where('before', 'like', '%"host_id":%')
    .execute()
  const ids = moves.flatMap(({ before }) => Number(readValuesJson(before).host_id) || [])
  const removed = await db
    .selectFrom('tombstones')
    .select('content')
    .where((eb) => eb.and({ change_set_id: set.id, entity: 'host' }))
    .execute()
  return [
    ...(await parsedRowsWhere(db, 'host', 'id', ids)),
    ...removed.map(({ content }) => readValuesJson(content)),
  ].some((host) => !owns(actor, Number(host.owner_id)) || (ids.length > 0 && host.deleted_at))
}

/** Why one of `ownSets`, which is not yet undone, cannot be. */
export async function undoRefusal(db: Db, actor: Actor, set: SetRow): Promise<string | null> {
  if (set.kind === 'undo' && set.import_id) return 'Use Desfazer ou Refazer no Histórico de importações.'
  if (!set.import_id && (await tallyOf(db, set.id)).some(({ entity }) => entity === 'result_report'))
    return 'Um laudo emitido não se desfaz. Use Corrigir laudo, na página dele.'
  const shipped = set.import_id ? null : await shipmentRefusal(db, set, actor.ownerIds)
  if (shipped) return shipped
  if (!set.import_id && set.kind !== 'tubes' && (await hasOtherTubes(db, actor, set)))
    return 'A caixa tem outros tubos, que ficariam fora dela. Altere-a em Armazenamento.'
  const undone = await db
    .selectFrom('change_sets')
    .select('kind')
    .where('id', '=', set.undoes_id ?? 0)
    .executeTakeFirst()
  if (undone?.kind === 'merge') return 'Para refazer a união, una os registros de novo.'
  if (['move', 'merge', 'undo'].includes(set.kind) && (await hasClosedHost(db, actor, set)))
    return 'O hospedeiro anterior está na lixeira, ou agora é de outra pessoa.'
  const foreign = db.selectFrom('change_sets as s').select('s.id').where('s.id', '=', set.id)
  if (set.kind !== 'transfer' && (await foreign.where(touchesForeignRows(actor)).executeTakeFirst()))
    return 'Esta alteração inclui algo que agora é de outra pessoa.'
  return null
}
