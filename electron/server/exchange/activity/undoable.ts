/* Whose change sets a person sees, and which of them can be undone. */
import type { Selectable } from 'kysely'
import { RECORD_ENTITIES } from '../../../domain/changes/schemas.ts'
import type { Tables } from '../../platform/db/tables.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import type { Db } from '../../store/visibility/find.ts'

export type SetRow = Selectable<Tables['change_sets']>

/**
 * Those that a person or their groups made to records or boxes; and, for an administrator, every transfer. Accounts,
 * lists and pages have a history too, but their own screens correct them.
 */
export function ownSets(db: Db, actor: Actor) {
  return db.selectFrom('change_sets as s').where((eb) => {
    const events = eb
      .selectFrom('history')
      .select('history.id')
      .whereRef('change_set_id', '=', 's.id')
      .where('entity', 'in', [...RECORD_ENTITIES, 'box'])
    const own = eb.and([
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

/** Why one of `ownSets`, which is not yet undone, cannot be. */
export async function undoRefusal(db: Db, actor: Actor, set: SetRow): Promise<string | null> {
  if (set.kind === 'undo' && set.import_id)
    return 'Para trazer de volta uma importação desfeita, importe o arquivo de novo.'
  if (!set.import_id && (await hasOtherTubes(db, actor, set)))
    return 'A caixa tem outros tubos, que ficariam fora dela. Altere-a em Armazenamento.'
  return null
}
