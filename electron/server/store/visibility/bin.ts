import { applyChanges } from '../changes/apply.ts'
import type { Writer } from '../changes/writer.ts'
import { liveSamples, type Found } from './find.ts'

async function setBinned(
  w: Writer,
  entity: 'host' | 'sample',
  rows: readonly { uuid: string }[],
  at: string | null,
) {
  const event = { action: at ? 'delete' : 'restore' }
  await applyChanges(
    w,
    rows.map(({ uuid }) => ({ entity, uuid, values: { deleted_at: at }, event })),
  )
}

/** A sample goes alone. A host goes with its samples, all at one instant. */
export async function moveToBin(w: Writer, { host, sample }: Found): Promise<void> {
  const samples = liveSamples(w.db).select('samples.uuid').where('host_id', '=', host.id)
  await setBinned(w, 'sample', sample ? [sample] : await samples.execute(), w.now)
  if (!sample) await setBinned(w, 'host', [host], w.now)
}

/** A host comes back with the samples that went with it, and a sample brings its host back. */
export async function takeFromBin(w: Writer, { host, sample }: Found): Promise<void> {
  const samples = w.db
    .selectFrom('samples')
    .select('uuid')
    .where('host_id', '=', host.id)
    .where('deleted_at', '=', host.deleted_at)
  await setBinned(w, 'host', [host], null)
  await setBinned(w, 'sample', sample ? [sample] : await samples.execute(), null)
}
