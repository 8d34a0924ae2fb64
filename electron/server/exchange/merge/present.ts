/* Disputes as a person reads them: each value beside what the lab has now, and who is behind the two. */
import { createHash } from 'node:crypto'
import { sql } from 'kysely'
import { ENTITIES, fieldsOf, type LooseValues } from '../../../domain/catalogue/entities.ts'
import { type Field, type FieldValue, isHidden } from '../../../domain/catalogue/field.ts'
import { formatField, labelWithUnit } from '../../../domain/catalogue/format-field.ts'
import { changedFields } from '../../../domain/catalogue/rules.ts'
import { STRUCTURE } from '../../../domain/catalogue/structure.ts'
import type { Vocabularies } from '../../../domain/catalogue/vocabularies.ts'
import { countRows } from '../../../domain/changes/activity.ts'
import { RECORD_ENTITIES } from '../../../domain/changes/schemas.ts'
import { counted } from '../../../domain/counts.ts'
import type { Conflict } from '../../../domain/sync/schemas.ts'
import { describeRemaining } from '../../../domain/tubes/amounts.ts'
import { readValuesJson } from '../../store/changes/history.ts'
import { rowLabel } from '../../store/changes/read-set.ts'
import { findEntity, rowsWhere } from '../../store/rows/look-up.ts'
import { differences, POINTERS, type RowChange } from '../../store/rows/portable.ts'
import { isEntity, type Kind, OTHER_KINDS, TABLE_OF } from '../../store/rows/rows.ts'
import { loadVocabularies } from '../../store/rows/vocabularies.ts'
import type { Db } from '../../store/visibility/find.ts'
import { pointersTo } from '../sync/land.ts'
import type { Member } from './copies.ts'
import { heldIn, netOf } from './disputes.ts'
import { kitChangeIn, presentKit } from './kits.ts'
import { type LabRow, LabRows, type Named } from './lab-rows.ts'
import { labUsesOf } from './lab-uses.ts'
import { onHeir } from './translate.ts'

/** An import may wait in one dispute. All of it is kept, and its first values are shown. */
const SHOWN_VALUES = 300

const OTHER_LABELS: Record<string, string> = {
  deleted_at: 'Na lixeira',
  host_id: 'Hospedeiro',
  aliquot_id: 'Tubo',
  supersedes_id: 'Substitui o teste',
  freezer: 'Freezer',
  rack: 'Rack',
  box: 'Caixa',
  row_count: 'Linhas',
  column_count: 'Colunas',
  name: 'Nome',
  checked_at: 'Conferida em',
}

/**
 * A dispute is for those who own its record, and its author sees their own side. An administrator gets those about the
 * shared lists, and those of deactivated accounts, which nobody else might see.
 */
export function disputesFor(db: Db, viewer: Member) {
  return db
    .selectFrom('disputes as d')
    .leftJoin('hosts', 'hosts.uuid', 'd.host_uuid')
    .innerJoin('users as owner', (join) => join.on('owner.id', '=', sql`coalesce(hosts.owner_id, d.user_id)`))
    .where('d.outcome', 'is', null)
    .where((eb) =>
      eb.or([
        eb(
          'owner.id',
          'in',
          viewer.owners.map(({ id }) => id),
        ),
        eb('d.user_id', '=', viewer.id),
        ...(viewer.is_staff ? [eb('owner.is_active', '=', 0), eb('d.host_uuid', 'is', null)] : []),
      ]),
    )
}

export function readDisputes(db: Db, viewer: Member) {
  return disputesFor(db, viewer)
    .innerJoin('change_sets as s', 's.id', 'd.change_set_id')
    .leftJoin('users as author', 'author.id', 's.user_id')
    .leftJoin('field_copies as c', 'c.uuid', 'd.copy_uuid')
    .selectAll('d')
    .select(['owner.id as owner_id', 'owner.is_active', 'c.name as copy', 'author.name as user'])
    .select(['s.uuid as entry', 's.at', 's.workstation', 's.site', 's.kind as set_kind'])
    .orderBy('d.id')
}

export type OpenDispute = Awaited<ReturnType<ReturnType<typeof readDisputes>['execute']>>[number]

export function roleIn(dispute: OpenDispute, viewer: Member): 'owner' | 'admin' | 'author' {
  if (viewer.owners.some(({ id }) => id === dispute.owner_id)) return 'owner'
  return viewer.is_staff && (!dispute.is_active || !dispute.host_uuid) ? 'admin' : 'author'
}

function labelOf(row: Named | undefined, rows: LabRows): string {
  if (!row) return ''
  const { entity, values } = row
  const record = RECORD_ENTITIES.find((each) => each === entity)
  if (record) return rowLabel(record, values) || ENTITIES[record].label
  const [parent] = rows.above(values)
  if (entity === 'tube_event' || entity === 'attachment')
    return `${entity === 'attachment' ? 'Anexo' : 'Evento'} de ${labelOf(parent, rows) || 'um registro removido'}`
  if (entity === 'label_batch')
    return `Etiquetas de campo: ${counted(Number(values.animals), 'animal', 'animais')}, kit ${String(values.kit_name)}`
  if (entity === 'box_check') return 'Conferência de caixa'
  const name = values[isEntity(entity) ? STRUCTURE[entity].name : OTHER_KINDS[entity].name]
  return `${entity === 'box' ? 'Caixa ' : ''}${String(name ?? '')}`
}

function fieldOf(entity: Kind, name: string): Field | undefined {
  if (isEntity(entity) && Object.hasOwn(fieldsOf(entity), name)) return fieldsOf(entity)[name]
  const label = Object.hasOwn(OTHER_LABELS, name) ? OTHER_LABELS[name] : undefined
  return label ? { type: 'text', label, remark: entity === 'attachment' } : undefined
}

interface View {
  rows: LabRows
  vocabularies: Vocabularies
  /** Whether the viewer may see a field's value at the lab, and in the field. */
  sees(field: Field, side: 'lab' | 'field'): boolean
}

function valuesOf(change: RowChange, { rows, vocabularies, sees }: View): Conflict['values'] {
  const { entity, uuid, before, after } = change
  const line = rows.lineOf(change)
  const record = labelOf(line[0], rows)
  const lab = rows.live(uuid)?.values
  function entry(
    name: string,
    field: Field,
    given: { lab: FieldValue | undefined; field: FieldValue | undefined },
  ) {
    const [atLab, inField] = (['lab', 'field'] as const).map((side) =>
      sees(field, side) ? (given[side] ?? null) : null,
    )
    function text(value: FieldValue | undefined, side: 'lab' | 'field'): string {
      if (!sees(field, side)) return 'Oculto'
      if (name === 'deleted_at') return value ? 'Sim' : 'Não'
      return name in POINTERS ? labelOf(rows.named(value), rows) : formatField(field, value, vocabularies)
    }
    const texts = { lab_text: text(atLab, 'lab'), field_text: text(inField, 'field') }
    return { record, name, label: labelWithUnit(field), lab: atLab ?? null, field: inField ?? null, ...texts }
  }

  const isBinned = line.some((row) => row.id && row.values.deleted_at) && !(after && 'deleted_at' in after)
  const state = {
    lab: lab ? (isBinned ? 'Na lixeira' : 'Existe') : rows.get(uuid) ? 'Removido' : 'Não existe',
    field: after ? (before ? 'Alterado' : 'Novo') : 'Removido',
  }
  const shown = lab && after && !isBinned ? [] : [entry('state', { type: 'text', label: 'Registro' }, state)]
  const theirs: LooseValues = after ?? before ?? {}
  const names = after
    ? lab
      ? changedFields(lab, after)
      : Object.keys(after)
    : differences(theirs, lab ?? theirs)
  for (const name of lab && after && names.length === 0 ? Object.keys(after) : names) {
    const field = fieldOf(entity, name)
    if (field && (before || !(name in POINTERS)))
      shown.push(entry(name, field, { lab: lab?.[name], field: theirs[name] }))
  }
  return shown
}

/** The last person at the lab whose change stands in the way. */
async function labAuthor(db: Db, dispute: OpenDispute, first: RowChange, rows: LabRows, rival?: LabRow) {
  const use = (await labUsesOf(db, [first], rows, dispute.set_kind === 'undo')).get(first.uuid)
  const other = rival ?? use
  const row = other ?? rows.get(first.uuid)
  const host = other ? undefined : rows.hostOf(first)?.id
  const events = await db
    .selectFrom('history as h')
    .leftJoin('users', 'users.id', 'h.user_id')
    .leftJoin('change_sets as s', 's.id', 'h.change_set_id')
    .select([
      'users.name as user',
      'h.at',
      'h.workstation',
      'h.entity',
      'h.entity_id',
      'h.action',
      'h.after',
      's.site',
    ])
    .where((eb) =>
      host
        ? eb('h.host_id', '=', host)
        : eb.and({ 'h.entity': row?.entity ?? '', 'h.entity_id': row?.id ?? 0 }),
    )
    .orderBy('h.id', 'desc')
    .execute()
  const others = events.filter(({ site }) => other ?? site !== dispute.site)
  const names = first.entity === 'tube_event' ? ['change_ul', 'change_mg'] : Object.keys(first.after ?? {})
  const cause = others.find((event) => {
    if (dispute.kind === 'deleted' && first.after && !first.after.deleted_at) return event.action === 'delete'
    const isOfRow = event.entity === first.entity && (!row || event.entity_id === row.id)
    return isOfRow && names.some((name) => name in readValuesJson(event.after))
  })
  const event = cause ?? (!use && ['refused', 'revoked'].includes(dispute.kind) ? undefined : others[0])
  if (event) return { user: event.user, at: event.at, workstation: event.workstation }
  if (!rival) return null
  // What an import made has no event of its own.
  const maker = db.selectFrom('users').select('name').where('uuid', '=', String(rival.values.created_by_id))
  return {
    user: (await maker.executeTakeFirst())?.name ?? null,
    at: String(rival.values.created_at),
    workstation: null,
  }
}

/** What the held change ran into: the other tube or animal, or what is left in the tube. */
async function obstacle(
  db: Db,
  first: RowChange,
  rows: LabRows,
  rival?: LabRow,
): Promise<[string, string, string] | null> {
  if (rival) return ['Pertence a', labelOf(rival, rows), labelOf(rows.lineOf(first)[0], rows)]
  const heir = await rows.heirOf(first.uuid)
  if (heir) return ['Foi unido a', labelOf(heir, rows), '']
  const removed = !first.after && rows.live(first.uuid)
  if (removed) {
    const counts: Partial<Record<Kind, number>> = {}
    for (const { entity, column } of pointersTo(removed.entity))
      counts[entity] = (await rowsWhere(db, TABLE_OF[entity], column, [removed.id], ['id'])).length
    const events = counts.tube_event ? counted(counts.tube_event, 'evento de tubo', 'eventos de tubo') : ''
    const all = [countRows(counts), events].filter(Boolean).join('; ')
    return all ? ['Dependem dele', all, ''] : null
  }
  const tube = first.entity === 'tube_event' && rows.live(first.after?.aliquot_id)
  const stored = tube && (await findEntity(db, 'aliquot', tube.id))
  return stored ? ['Resta no tubo', describeRemaining(stored), ''] : null
}

type Shown = Pick<Conflict, 'entity' | 'record' | 'values' | 'lab_author'>

async function presentRows(
  db: Db,
  dispute: OpenDispute,
  { viewer, seesLab, vocabularies }: { viewer: Member; seesLab: boolean; vocabularies: Vocabularies },
): Promise<Shown | null> {
  const all = netOf(heldIn(dispute))
  const changes = all.slice(0, SHOWN_VALUES)
  const [first] = changes
  if (!first) return null
  const rows = await LabRows.of(db, changes)
  await rows.load(dispute.rival_uuid ? [{ entity: first.entity, uuid: dispute.rival_uuid }] : [])
  const rival = rows.get(dispute.rival_uuid)
  const record = labelOf(rows.lineOf(first)[0], rows)
  const isViewers = (host: Named) => viewer.owners.some(({ uuid }) => uuid === host.values.owner_id)
  const role = roleIn(dispute, viewer)
  const values: Conflict['values'] = []
  for (const held of changes) {
    // A tube's moves, and the events that go when it goes, say nothing that its own values do not.
    if (held !== first && held.entity === 'tube_event' && (!held.after || held.after.kind === 'move'))
      continue
    const change = await onHeir(held, rows)
    // One act, such as a merge, may hold the records of two people who no longer work together.
    const host = rows.hostOf(change)
    const isOthers = host !== undefined && (host.id ? !isViewers(host) : role === 'admin')
    const sees: View['sees'] = (field, side) =>
      (side === 'field' || seesLab) &&
      !(isOthers && isHidden(field) && (side === 'lab' || dispute.user_id !== viewer.id))
    values.push(...valuesOf(change, { rows, vocabularies, sees }))
  }
  const [label, lab = '', field = ''] = (seesLab && (await obstacle(db, first, rows, rival))) || []
  if (label) values.unshift({ record, name: 'obstacle', label, lab, field, lab_text: lab, field_text: field })
  const rivalHost = rival && rows.hostOf({ ...rival, before: null, after: null })
  const namesAuthor = seesLab && (!rivalHost || isViewers(rivalHost))
  const lab_author = namesAuthor ? await labAuthor(db, dispute, first, rows, rival) : null
  // A whole grid may wait under its first animal, and one click would discard it.
  const own = rows.hostOf(first)?.uuid
  const others = all.filter(({ entity, uuid }) => entity === 'host' && uuid !== own).length
  const title = others > 0 ? `${record} e mais ${counted(others, 'animal', 'animais')}` : record
  return { entity: first.entity, record: title, values, lab_author }
}

/** `hidesLab` is for a copy that may learn nothing more from its lab. */
export async function presentDisputes(
  db: Db,
  disputes: readonly OpenDispute[],
  viewer: Member,
  hidesLab = false,
) {
  const vocabularies = await loadVocabularies(db)
  const presented: Conflict[] = []
  for (const dispute of disputes) {
    const { uuid, kind, message, row_uuid, host_uuid, user, at, workstation } = dispute
    const role = roleIn(dispute, viewer)
    const seesLab = role !== 'author' && !hidesLab
    const kit = dispute.kit && { change: kitChangeIn(dispute.kit), userId: dispute.user_id, seesLab }
    const shown = kit
      ? { entity: 'kit', lab_author: null, ...(await presentKit(db, kit, vocabularies)) }
      : await presentRows(db, dispute, { viewer, seesLab, vocabularies })
    if (!shown) continue
    presented.push({
      ...{ ...shown, uuid, kind, message, row_uuid, host_uuid, copy: dispute.copy ?? '' },
      values: shown.values.slice(0, SHOWN_VALUES),
      field_author: { user, at, workstation },
      may_keep_field: role !== 'author',
      version: createHash('sha256')
        .update(JSON.stringify([shown.values, dispute.changes.length]))
        .digest('base64url')
        .slice(0, 16),
    })
  }
  return presented
}
