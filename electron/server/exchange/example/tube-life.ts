/* A day at the bench, so that the example has extracts, thaws, a correction, an emptied tube and a disposal. */
import { applyAction, type LocalAction } from '../../specimens/tubes/actions.ts'
import { createBox } from '../../specimens/tubes/boxes.ts'
import { requireOwnTubes } from '../../specimens/tubes/events.ts'
import type { Writer } from '../../store/changes/writer.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import { allTubes } from '../../store/visibility/find.ts'

const EXTRACTS = { freezer: 'Freezer 1', rack: 'RNA', box: 'Extratos (exemplo)' }

export async function seedTubeLife(writer: Writer, actor: Actor): Promise<void> {
  const rows = await allTubes(writer.db)
    .select('aliquots.id')
    .where((eb) => eb.and({ owner_id: actor.id, remaining_ul: 500, rack: 'MOR' }))
    .orderBy('aliquots.id', 'desc')
    .limit(10)
    .execute()
  const ids = rows.map(({ id }) => Number(id))
  async function act(from: number, to: number, action: LocalAction): Promise<void> {
    const tubes = await requireOwnTubes(writer.db, actor, ids.slice(from, to))
    await applyAction({ ...writer, changeSet: { kind: 'tubes' } }, tubes, action)
  }
  await createBox(writer, { ...EXTRACTS, rows: 9, columns: 9 })
  await act(0, 6, {
    action: 'derive',
    amount: '140 μL',
    derivative: 'rna',
    derived_amount: '60 μL',
    extraction_kit: 'Kit fictício de RNA viral',
    concentrations: [18.4, 22.1, 9.7, 31, null, 14.2],
    place: { ...EXTRACTS, box_position: 'A1' },
  })
  await act(0, 2, { action: 'withdraw', amount: '50 μL', notes: 'Sorologia (exemplo fictício)' })
  await act(6, 7, { action: 'thaw', notes: 'Ficou na bancada (exemplo fictício)' })
  await act(7, 8, { action: 'correct', amount: '450 μL', notes: 'Medido com pipeta (exemplo fictício)' })
  await act(8, 9, { action: 'withdraw', amount: 'tudo', notes: 'Isolamento viral (exemplo fictício)' })
  await act(9, 10, { action: 'use-up', notes: 'Tubo trincado (exemplo fictício)' })
}
