import { tallySchema } from '../../../domain/imports/outcomes.ts'
import { ENTITY_NAMES } from '../../../domain/catalogue/entities.ts'
import { recordEvent } from '../../store/changes/history.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { undoChangeSet } from '../../store/undo/undo.ts'
import type { UndoOptions } from '../../store/undo/undoing.ts'
import { wrongState } from './jobs.ts'
import { listedBy } from './listed-rows.ts'
import type { Ending } from './run-input.ts'
import { refreshHosts } from './refresh-hosts.ts'
import type { Run } from './run.ts'

const LISTED_LATER = 'Consta de uma importação posterior.'

function selectImports({ db }: Writer) {
  return db
    .selectFrom('imports')
    .innerJoin('change_sets', 'change_sets.import_id', 'imports.id')
    .select(['imports.id', 'change_sets.id as setId', 'imports.at', 'file_name', 'counts', 'undone_at'])
    .where('kind', '=', 'import')
    .orderBy('imports.id', 'desc')
}

type Entry = Awaited<ReturnType<ReturnType<typeof selectImports>['executeTakeFirstOrThrow']>>

/** Spares what later imports list. What earlier undos spared for this one's sake goes with it. */
async function undo(writer: Writer, entry: Entry, options: UndoOptions) {
  const others = await selectImports(writer).where('imports.id', '<>', entry.id).execute()
  async function sparing({ id }: Entry): Promise<UndoOptions> {
    const later = others.filter((other) => other.id > id && !other.undone_at).map((other) => other.id)
    const isListed = await listedBy(writer.db, later)
    return { ...options, spare: (entity, rowId) => (isListed(entity, rowId) ? LISTED_LATER : null) }
  }
  const result = await undoChangeSet(writer, entry.setId, await sparing(entry))
  const isListed = await listedBy(writer.db, [entry.id])
  for (const earlier of others.filter(
    ({ id, undone_at }) => id < entry.id && undone_at && undone_at >= entry.at,
  )) {
    const { counts } = await undoChangeSet(writer, earlier.setId, {
      ...(await sparing(earlier)),
      only: isListed,
    })
    for (const entity of ENTITY_NAMES)
      for (const outcome of ['removed', 'restored'] as const)
        result.counts[outcome][entity] += counts[outcome][entity]
  }
  return result
}

async function redo(writer: Writer, entry: Entry, options: UndoOptions) {
  const last = await writer.db
    .selectFrom('change_sets')
    .select('id')
    .where((eb) => eb.and({ import_id: entry.id, undoes_id: entry.setId }))
    .orderBy('id', 'desc')
    .executeTakeFirst()
  if (!last)
    throw wrongState(
      'Esta importação foi desfeita por uma versão anterior do programa. Importe o arquivo de novo.',
    )
  return undoChangeSet(writer, last.id, options)
}

/** Takes an import back, or takes its undo back, in one transaction. The codes that it used stay used. */
export function undoImport(
  run: Run,
  { kind, importId }: { kind: 'undo' | 'redo'; importId: number },
): Promise<Ending> {
  const undoes = kind === 'undo'
  const ending = undoes ? 'undone' : 'completed'
  return run.write(async (writer): Promise<Ending> => {
    const entry = await selectImports(writer).where('imports.id', '=', importId).executeTakeFirstOrThrow()
    if (Boolean(entry.undone_at) === undoes) return ending
    const { created, updated } = tallySchema.parse(JSON.parse(entry.counts)).total
    const total = created + updated
    let done = 0
    const { counts, kept } = await (undoes ? undo : redo)(writer, entry, {
      ownerIds: run.input.importer.ownerIds,
      advance: (rows) => run.report(`${kind}ing`, Math.min((done += rows), total), total, [0, 0.75]),
    })
    await refreshHosts(run, writer, [0.75, 0.97])

    const rows = kept.map(({ entity, record, reason }) => [importId, entity, record, reason])
    await writer.db.deleteFrom('import_kept').where('import_id', '=', importId).execute()
    await writer.insertMany('import_kept', ['import_id', 'entity', 'record', 'reason'], rows)
    await writer.db
      .updateTable('imports')
      .set({
        undone_at: undoes ? writer.now : null,
        undone_by_id: writer.userId,
        undo_counts: JSON.stringify({ ...counts, at: writer.now }),
      })
      .where('id', '=', importId)
      .execute()
    await recordEvent(writer, {
      entity: 'import',
      entity_id: importId,
      action: kind,
      after: { file_name: entry.file_name },
    })
    return ending
  })
}
