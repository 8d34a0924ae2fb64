import { tallySchema } from '../../../../domain/imports/outcomes.ts'
import { recordEvent } from '../../../store/changes/history.ts'
import type { Ending } from '../order.ts'
import type { Run } from '../run.ts'
import { refreshHosts } from '../write/refresh-hosts.ts'
import { Ledger } from './ledger.ts'
import { removeCreated } from './remove.ts'
import { restoreChanged } from './restore.ts'

const AFTER_DIAGNOSES = ['aliquot', 'sample', 'host', 'laboratory', 'pathogen', 'institution'] as const

/** Takes an import back in one transaction, children first. The catalogue numbers that it used stay used. */
export function undoImport(run: Run, importId: number): Promise<Ending> {
  return run.write(async (w): Promise<Ending> => {
    const entry = await w.db
      .selectFrom('imports')
      .selectAll()
      .where('id', '=', importId)
      .executeTakeFirstOrThrow()
    if (entry.undone_at) return 'undone'
    const { created, updated } = tallySchema.parse(JSON.parse(entry.counts)).total
    const ledger = new Ledger(run, w, importId, created + updated)

    // Stored tests first let go of the new rows that the import linked them to. For the rest, removing comes first: it
    // frees the places and ids that changed rows go back to.
    await restoreChanged(ledger, 'diagnosis')
    await removeCreated(ledger, 'diagnosis')
    for (const entity of AFTER_DIAGNOSES) {
      await removeCreated(ledger, entity)
      await restoreChanged(ledger, entity)
    }
    await refreshHosts(run, w, [...ledger.touchedHosts], [0.75, 0.97])

    await w.db
      .updateTable('imports')
      .set({ undone_at: w.now, undone_by_id: w.userId, undo_counts: JSON.stringify(ledger.counts) })
      .where('id', '=', importId)
      .execute()
    const after = { file_name: entry.file_name }
    await recordEvent(w, {
      entity: 'import',
      entity_id: importId,
      action: 'undo',
      import_id: importId,
      after,
    })
    return 'undone'
  })
}
