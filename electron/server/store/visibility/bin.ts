import { applyChanges } from '../changes/apply.ts'
import type { Writer } from '../changes/writer.ts'
import { liveSamples, type Found } from './find.ts'

async function setBinned(
  writer: Writer,
  entity: 'host' | 'sample',
  rows: readonly { uuid: string }[],
  at: string | null,
) {
  const event = { action: at ? 'delete' : 'restore' }
  await applyChanges(
    writer,
    rows.map(({ uuid }) => ({ entity, uuid, values: { deleted_at: at }, event })),
  )
}

/** A sample goes alone. A host goes with its samples, all at one instant. */
export async function moveToBin(writer: Writer, { host, sample }: Found): Promise<void> {
  const samples = liveSamples(writer.db).select('samples.uuid').where('host_id', '=', host.id)
  await setBinned(writer, 'sample', sample ? [sample] : await samples.execute(), writer.now)
  if (!sample) await setBinned(writer, 'host', [host], writer.now)
}

/** A host comes back with the samples that went with it, and a sample brings its host back. */
export async function takeFromBin(writer: Writer, { host, sample }: Found): Promise<void> {
  const samples = writer.db
    .selectFrom('samples')
    .select('uuid')
    .where('host_id', '=', host.id)
    .where('deleted_at', '=', host.deleted_at)
  await setBinned(writer, 'host', [host], null)
  await setBinned(writer, 'sample', sample ? [sample] : await samples.execute(), null)
}
