import type { Writer } from '../changes/writer.ts'

const KEPT_MS = 7 * 24 * 3_600_000

/** Runs `work` once for a key, and answers a repeat with the first result. A failure is not remembered. */
export async function once<R>(
  writer: Writer,
  id: { user_id: number; key: string; route: string },
  work: (writer: Writer) => Promise<R>,
): Promise<R> {
  const earlier = await writer.db
    .selectFrom('idempotency_keys')
    .select('reply')
    .where((eb) => eb.and(id))
    .executeTakeFirst()
  if (earlier) return (JSON.parse(earlier.reply) as { result: R }).result
  const result = await work(writer)
  await writer.db
    .deleteFrom('idempotency_keys')
    .where('at', '<', new Date(Date.now() - KEPT_MS).toISOString())
    .execute()
  await writer.db
    .insertInto('idempotency_keys')
    .values({ ...id, reply: JSON.stringify({ result }), at: writer.now })
    .execute()
  return result
}
