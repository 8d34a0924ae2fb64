import { type Activity, describeTallies } from '../../../domain/changes/activity.ts'
import type { RowChange } from '../../../domain/changes/schemas.ts'
import { describeChange, eventLabel } from '../../../domain/tubes/events.ts'
import { counted } from '../../../domain/counts.ts'
import { readValuesJson } from '../../store/changes/history.ts'
import { eventsOf, presentEvents, rowLabel, tallyOf } from '../../store/changes/read-set.ts'
import { findEntity } from '../../store/rows/look-up.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import type { Db } from '../../store/visibility/find.ts'
import { type SetRow, undoOf, undoRefusal } from './undoable.ts'

const LISTED_ROWS = 10

async function describeTransfer(db: Db, set: SetRow): Promise<string> {
  const hosts = (await tallyOf(db, set.id)).find(({ entity }) => entity === 'host')?.rows ?? 0
  const { before = null, after = null } = (await eventsOf(db, set.id).limit(1).executeTakeFirst()) ?? {}
  const [from, to] = [before, after].map((json) => readValuesJson(json).owner)
  return `${set.undoes_id ? 'Devolveu' : 'Transferiu'} ${counted(hosts, 'hospedeiro')} de ${from} para ${to}`
}

/** A merge, a move or a link names its rows, which are few. */
async function describeCorrection(db: Db, set: SetRow): Promise<string> {
  const events = await eventsOf(db, set.id).where('action', 'in', ['delete', set.kind]).execute()
  const [first = '', second = ''] = (await presentEvents(db, events)).map(({ label }) => label)
  if (set.kind === 'merge') return `Uniu ${first} a ${second}`
  if (set.kind === 'unlink') return `Separou ${first} das outras capturas`
  if (set.kind === 'link') return `Vinculou ${first} a outra captura do mesmo animal`
  const host = await findEntity(db, 'host', events[0]?.host_id ?? 0)
  return `Moveu a amostra ${first} para ${host ? rowLabel('host', host) : 'outro hospedeiro'}`
}

async function summarise(db: Db, set: SetRow): Promise<string> {
  if (set.kind === 'transfer') return describeTransfer(db, set)
  if (['merge', 'move', 'link', 'unlink'].includes(set.kind)) return describeCorrection(db, set)
  if (set.import_id) {
    const entry = await db
      .selectFrom('imports')
      .select('file_name')
      .where('id', '=', set.import_id)
      .executeTakeFirst()
    const undone = await db
      .selectFrom('change_sets')
      .select('kind')
      .where('id', '=', set.undoes_id ?? 0)
      .executeTakeFirst()
    const verb =
      set.kind === 'import' ? 'Importou' : `${undone?.kind === 'undo' ? 'Refez' : 'Desfez'} a importação de`
    return `${verb} ${entry?.file_name ?? 'um arquivo'}`
  }
  const tallies = await tallyOf(db, set.id)
  if (tallies.some(({ entity }) => entity === 'result_report')) return 'Emitiu um laudo'
  const done = describeTallies(tallies)
  const prefix = { undo: 'Desfez uma alteração', 'test-run': 'Registrou uma corrida' }[set.kind]
  return prefix ? `${prefix}: ${done.toLowerCase()}` : done
}

/** A host that has passed to someone else since shows nothing more. */
async function firstRows(db: Db, actor: Actor, set: SetRow) {
  if (set.kind === 'transfer') return []
  const events = await eventsOf(db, set.id)
    .leftJoin('hosts', 'hosts.id', 'history.host_id')
    .where((eb) =>
      eb.or([
        eb('hosts.owner_id', 'in', actor.ownerIds),
        eb('before', 'is', null).and('hosts.id', 'is', null),
      ]),
    )
    .limit(LISTED_ROWS + 1)
    .execute()
  return (await presentEvents(db, events)).map((row) =>
    row.before && row.after ? row : { ...row, before: row.before && {}, after: row.after && {} },
  )
}

/** What was taken from each tube, or happened to it, where its fields do not show it. */
async function firstTubeEvents(db: Db, actor: Actor, set: SetRow): Promise<RowChange[]> {
  const events = await db
    .selectFrom('history')
    .innerJoin('tube_events as e', 'e.id', 'history.entity_id')
    .innerJoin('aliquots', 'aliquots.id', 'e.aliquot_id')
    .innerJoin('samples', 'samples.id', 'e.sample_id')
    .innerJoin('hosts', 'hosts.id', 'samples.host_id')
    .select(['e.kind', 'e.change_ul', 'e.change_mg', 'e.amount_text', 'tube_id', 'other_material_entity'])
    .where((eb) => eb.and({ change_set_id: set.id, entity: 'tube_event' }))
    .where('action', 'not in', ['create', 'delete', 'move'])
    .where((eb) =>
      eb.or([eb('e.kind', '<>', 'undo'), eb('e.change_ul', '<>', 0), eb('e.change_mg', '<>', 0)]),
    )
    .where('owner_id', 'in', actor.ownerIds)
    .orderBy('history.id')
    .limit(LISTED_ROWS + 1)
    .execute()
  return events.map((event) => ({
    entity: 'aliquot',
    label: rowLabel('aliquot', event),
    before: {},
    after: {},
    note: `${eventLabel(event.kind)} ${describeChange(event)}`.trim(),
  }))
}

export async function describeSet(db: Db, actor: Actor, set: SetRow & { user: string }): Promise<Activity> {
  const { uuid: id, at, user, workstation, reason } = set
  const rows = [...(await firstRows(db, actor, set)), ...(await firstTubeEvents(db, actor, set))]
  // An import that was undone before there were change sets is known to be so by its entry alone.
  const entry = db
    .selectFrom('imports')
    .select('undone_at')
    .where('id', '=', set.import_id ?? 0)
  const undoneAt =
    set.kind === 'import' ? (await entry.executeTakeFirst())?.undone_at : (await undoOf(db, set))?.at
  return {
    id,
    at,
    user,
    workstation,
    reason,
    summary: await summarise(db, set),
    rows: rows.slice(0, LISTED_ROWS),
    has_more_rows: rows.length > LISTED_ROWS,
    undone_at: undoneAt ?? null,
    refusal: undoneAt ? null : await undoRefusal(db, actor, set),
  }
}
