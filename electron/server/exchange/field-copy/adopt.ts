import { randomUUID } from 'node:crypto'
import type { Grant } from '../../../domain/sync/schemas.ts'
import type { Database } from '../../platform/db/store.ts'
import { conflict } from '../../platform/http/errors.ts'
import {
  type CopyState,
  type Position,
  readCopyState,
  writeCopyState,
} from '../../platform/settings/field-copy.ts'
import { anyTable } from '../../store/rows/look-up.ts'
import { TABLE_OF } from '../../store/rows/rows.ts'
import { SYNCED } from '../../store/rows/sync-policy.ts'
import type { Db } from '../../store/visibility/find.ts'
import { mirrorPeople } from './mirror.ts'
import { markForLaying } from './shared-rows.ts'

export function startingAt(head: string | null): Position {
  return { trip: randomUUID(), head, floor: head, since: null, until: null, after: 0, scope: null }
}

export async function requireCopy(db: Db): Promise<CopyState> {
  const state = await readCopyState(db)
  if (!state) throw conflict('Este banco de dados não é uma cópia de campo.', 'not_a_copy')
  return state
}

/** The hash is of the password that the person has just typed. The lab's own never leaves the lab. */
export function adopt(db: Database, { person, ...grant }: Grant, passwordHash: string): Promise<void> {
  return db.write(async (tx) => {
    const state = await readCopyState(tx.db)
    if (state && (state.uuid !== grant.uuid || state.lab_id !== grant.lab_id))
      throw conflict('Esta cópia de campo é de outro laboratório.', 'sync_other_lab')
    const credential = grant.credential ?? state?.credential
    if (!credential || (!state && (await tx.db.selectFrom('users').select('id').limit(1).executeTakeFirst())))
      throw conflict(
        'Este banco de dados já está em uso. Uma cópia de campo começa em uma pasta nova.',
        'not_empty',
      )
    const fresh = {
      position: startingAt(null),
      round: 0,
      last_sync_at: null,
      revoked: false,
      taxa: null,
      wanted: [],
    }
    await writeCopyState(tx.db, { ...(state ?? fresh), ...grant, credential })
    // The lists that a new database starts with give way to the lab's.
    for (const entity of state ? [] : SYNCED) {
      const rows = await anyTable(tx.db)
        .selectFrom(TABLE_OF[entity] as string)
        .select('uuid')
        .execute()
      await markForLaying(
        tx,
        rows.map(({ uuid }) => ({ entity, uuid: String(uuid) })),
      )
    }
    await mirrorPeople(tx, [person])
    await tx.db
      .updateTable('users')
      .set({ password_hash: passwordHash })
      .where('uuid', '=', person.uuid)
      .execute()
  })
}
