import { findingKey, findingsOf } from '../../../domain/storage/inventory.ts'
import { saveCheck } from '../../specimens/storage/checks.ts'
import { recordFailure } from '../../specimens/storage/failures.ts'
import { keyOf, requireBox } from '../../specimens/tubes/boxes.ts'
import { presentTubes } from '../../specimens/tubes/tubes.ts'
import type { Writer } from '../../store/changes/writer.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import { allTubes } from '../../store/visibility/find.ts'

const CHECKED = { freezer: 'Freezer 1', rack: 'MOR', box: 'MOR-2' }
const DAYS_AGO = 40

/** An inventory that left one unlabelled tube pending, and a night on which a freezer warmed up. */
export async function seedStorage(writer: Writer, actor: Actor): Promise<void> {
  const { db } = writer
  const box = await requireBox(db, CHECKED)
  const tubes = await presentTubes(db, actor, allTubes(db).where('box_key', '=', keyOf(box)))
  const scans = tubes.map((tube, index) =>
    index === 0
      ? { position: tube.box_position ?? '', code: 'ETIQUETA-ILEGIVEL (exemplo)', found: [] }
      : { position: tube.box_position ?? '', code: tube.code, found: [tube] },
  )
  const open = findingsOf({ box, tubes }, scans).filter(({ kind }) => kind !== 'right')
  const settlements = Object.fromEntries(open.map((finding) => [findingKey(finding), 'pending' as const]))
  await saveCheck(writer, actor, { ...CHECKED, scans, settlements })

  const day = new Date(Date.parse(writer.now) - DAYS_AGO * 86_400_000).toISOString().slice(0, 10)
  await recordFailure(writer, {
    freezer: 'Freezer 2',
    started_at: `${day}T01:30:00-03:00`,
    ended_at: `${day}T09:00:59-03:00`,
    temperature: -35,
    with_entered_later: true,
    notes: 'Queda de energia fictícia.',
  })
}
