import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import type { Writer } from './writer.ts'

export interface Event {
  entity: string
  entity_id: number
  /** `create`, `update`, `delete`, `restore`, or a word of the feature's own. */
  action: string
  host_id?: number | null
  sample_id?: number | null
  import_id?: number | null
  before?: LooseValues
  after?: LooseValues
}

export async function recordEvent(w: Writer, { before, after, ...event }: Event): Promise<void> {
  await w.db
    .insertInto('history')
    .values({
      ...event,
      user_id: w.userId,
      workstation: w.workstation,
      at: w.now,
      before: before ? JSON.stringify(before) : null,
      after: after ? JSON.stringify(after) : null,
    })
    .execute()
}
