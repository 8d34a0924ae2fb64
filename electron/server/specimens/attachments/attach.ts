import type { HolderEntity } from '../../../domain/attachments/schemas.ts'
import type { DatabaseLocation } from '../../platform/db/store.ts'
import { keepContent, type Received } from '../../platform/files/stored-content.ts'
import { insertEntity } from '../../store/changes/apply.ts'
import type { Writer } from '../../store/changes/writer.ts'
import type { Stored } from '../../store/rows/rows.ts'

/** The same file under the same name is attached once, so a folder that was cut short can be sent again. */
export async function attach(
  writer: Writer,
  location: DatabaseLocation,
  { entity, id }: { entity: HolderEntity; id: number },
  name: string,
  received: Received,
): Promise<Stored<'attachment'>> {
  await keepContent(writer.db, location, received)
  const values = { [`${entity}_id`]: id, name, size: received.size, sha256: received.sha256 }
  const same = await writer.db
    .selectFrom('attachments')
    .selectAll()
    .where((eb) => eb.and(values))
    .executeTakeFirst()
  return same ?? insertEntity(writer, 'attachment', values)
}
