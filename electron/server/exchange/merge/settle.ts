/* A person's decision. Keeping the field's side is a change of theirs, made now, and checked like any other. */
import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import { parseValues } from '../../../domain/catalogue/parse-values.ts'
import { changedFields } from '../../../domain/catalogue/rules.ts'
import type { Decision } from '../../../domain/sync/schemas.ts'
import { joinMessages } from '../../../domain/text.ts'
import { placeOf } from '../../../domain/tubes/events.ts'
import { requireUser, toUser } from '../../people/users/users.ts'
import { badRequest, conflict, forbidden, notFound } from '../../platform/http/errors.ts'
import { applyChanges } from '../../store/changes/apply.ts'
import { readValuesJson } from '../../store/changes/history.ts'
import { disposalOf } from '../../store/changes/implied-events.ts'
import { changeSetId, type Writer } from '../../store/changes/writer.ts'
import { CODE_FIELD, type Coded, holdersOf } from '../../store/identity/codes.ts'
import { findEntity, parsedRowsWhere, rowsWhere, textOf } from '../../store/rows/look-up.ts'
import { POINTERS, PROVENANCE, type RowChange, without } from '../../store/rows/portable.ts'
import { isEntity, type Kind, TABLE_OF } from '../../store/rows/rows.ts'
import { loadVocabularies } from '../../store/rows/vocabularies.ts'
import { takeFromBin } from '../../store/visibility/bin.ts'
import type { Db } from '../../store/visibility/find.ts'
import { codeOf } from '../sync/land.ts'
import { ANY_DAY, type Asker, permissionProblem, valueProblem } from './check.ts'
import { type Member, memberOf } from './copies.ts'
import { close, closeMoot, heldIn, netOf } from './disputes.ts'
import { heirAmong, rivalOf } from './holding.ts'
import { kitChangeIn, mergeKit } from './kits.ts'
import { type LabRow, LabRows } from './lab-rows.ts'
import { mergeChanges } from './merge-changes.ts'
import { type OpenDispute, presentDisputes, readDisputes, roleIn } from './present.ts'
import { cleaned, onHeir, withHeir, withProvenance, withTwins } from './translate.ts'
import { writeSteps } from './write-steps.ts'

export const DISPUTE_GONE = 'Divergência não encontrada. Outra pessoa pode tê-la resolvido.'

export const DISPUTE_MOVED = 'Os valores mudaram depois que você abriu esta divergência. Confira-os de novo.'

export const NOT_THEIRS = 'Apenas o responsável pelo registro pode aceitar esta alteração.'

/** These go and come back with the row that they hang from. */
const DEPENDANTS: Partial<Record<Kind, Kind>> = {
  host: 'attachment',
  sample: 'attachment',
  diagnosis: 'attachment',
  aliquot: 'tube_event',
}

/** A removed row as it was, with the events and attachments that were removed with it. */
async function comingBack(db: Db, row: LabRow, rows: LabRows): Promise<RowChange[]> {
  const tombstones = await db
    .selectFrom('tombstones')
    .select(['entity', 'uuid', 'content'])
    .where('change_set_id', '=', row.removedIn ?? 0)
    .where('entity', '=', DEPENDANTS[row.entity] ?? '')
    .execute()
  const along = tombstones.filter(({ content }) => readValuesJson(content)[`${row.entity}_id`] === row.id)
  await rows.load(along.map(({ entity, uuid }) => ({ entity: entity as Kind, uuid })))
  return [row, ...along.flatMap(({ uuid }) => rows.get(uuid) ?? [])].map(({ entity, uuid, values }) => {
    const replaced = rows.live(values.supersedes_id) ? [] : ['supersedes_id']
    return { entity, uuid, before: null, after: without(values, replaced) }
  })
}

/** The changes, with the removed rows that they need, and with what hangs from the rows that they remove. */
async function completed(db: Db, held: readonly RowChange[]): Promise<RowChange[]> {
  const rows = await LabRows.of(db, held)
  const [needed, changes] = [new Map<string, RowChange>(), [] as RowChange[]]
  for (const given of held) {
    const change = await onHeir(given, rows)
    const row = rows.live(change.uuid)
    if (row && change.after && changedFields(row.values, without(change.after, PROVENANCE)).length === 0)
      continue
    if (change.after) {
      changes.push(row ? { ...change, before: {}, after: without(change.after, PROVENANCE) } : change)
      const own = change.before ? rows.get(change.uuid) : undefined
      for (const { uuid } of [...(own ? [own] : []), ...rows.above({ ...own?.values, ...change.after })]) {
        const removed = rows.live(uuid) || rows.isMade(uuid) ? undefined : rows.get(uuid)
        for (const back of removed ? await comingBack(db, removed, rows) : [])
          needed.set(back.uuid, await withHeir(back, rows))
      }
    } else if (row) {
      changes.push({ ...change, before: row.values })
      const entity = DEPENDANTS[row.entity]
      if (!entity || heirAmong(held, row.values.catalog_number)) continue
      for (const { uuid } of await rowsWhere(db, TABLE_OF[entity], `${row.entity}_id`, [row.id], ['uuid']))
        changes.push({ entity, uuid: String(uuid), before: {}, after: null })
    }
  }
  return netOf([...needed.values(), ...changes])
}

/** A row whose label is another's gets a code of the lab's, and so does all that was numbered under it. */
async function withNewCodes(db: Db, changes: readonly RowChange[]): Promise<RowChange[]> {
  const holders = await holdersOf(db, changes.map(codeOf))
  const taken = changes.flatMap((change) =>
    (holders.get(codeOf(change)) ?? change.uuid) === change.uuid ? [] : (codeOf(change) ?? []),
  )
  const isTaken = (code: unknown) => taken.some((each) => `${String(code)}-`.startsWith(`${each}-`))
  return changes.map((change) => {
    const names = [CODE_FIELD[change.entity as Coded], 'derived_from', 'derived_tube'].filter((name) =>
      isTaken(change.after?.[name]),
    )
    return change.after && names.length > 0 ? { ...change, after: without(change.after, names) } : change
  })
}

/** Takes out of the bin the records that are to be changed, and out of its position a tube of one's own that is in the way. */
async function makeWay(writer: Writer, changes: readonly RowChange[], asker: Asker): Promise<void> {
  const { db } = writer
  const rows = await LabRows.of(db, changes)
  for (const change of changes) {
    const row = rows.live(change.uuid)
    if (!change.after || change.after.deleted_at || (change.action === 'move' && row?.values.deleted_at))
      continue
    const line = [...(row ? [row] : []), ...rows.above({ ...row?.values, ...change.after })]
    for (const { entity, id = 0 } of line.filter(({ values }) => values.deleted_at).reverse()) {
      const host = await findEntity(db, 'host', line.at(-1)?.id ?? 0)
      const sample = entity === 'sample' ? await findEntity(db, 'sample', id) : null
      if (host && sample !== undefined && (sample ?? host).deleted_at)
        await takeFromBin(writer, { host, sample })
    }
    const uuid =
      change.entity === 'aliquot' &&
      change.after.box_position &&
      (await rivalOf(db, 'position', change, row?.values))
    if (!uuid || changes.some((other) => other.uuid === uuid)) continue
    const rival: RowChange = { entity: 'aliquot', uuid, before: {}, after: { box_position: null } }
    await rows.load([rival])
    if (!permissionProblem(rival, rows, asker))
      await applyChanges({ ...writer, from: undefined }, [{ ...rival, values: rival.after }])
  }
}

/** A move is from where the tube is now, to where the person has put it. */
function withTrueMoves(changes: readonly RowChange[], rows: LabRows): RowChange[] {
  const moved = new Set<unknown>()
  return changes.flatMap((change) => {
    const tube = change.after?.kind === 'move' && !change.before && rows.live(change.after.aliquot_id)
    if (!tube || change.entity !== 'tube_event') return change
    const final: LooseValues = { ...tube.values, ...changes.find(({ uuid }) => uuid === tube.uuid)?.after }
    const places = { from_place: placeOf(tube.values), to_place: placeOf(final) }
    const isNews = !moved.has(tube) && places.from_place !== places.to_place
    moved.add(tube)
    return isNews ? { ...change, after: { ...change.after, ...places } } : []
  })
}

/** A tube that was thrown away took along whatever the lab had left in it. */
async function withTrueDisposal(db: Db, changes: readonly RowChange[]): Promise<RowChange[]> {
  const [first, ...rest] = changes
  const isDisposal = first?.entity === 'tube_event' && first.after?.kind === 'disposal'
  const [tube] = await parsedRowsWhere(
    db,
    'aliquot',
    'uuid',
    isDisposal ? [textOf(first.after?.aliquot_id)] : [],
  )
  return first && tube
    ? [{ ...first, after: { ...first.after, ...disposalOf(tube) } }, ...rest]
    : [...changes]
}

/** The field gave a place to a tube that has left since. It has none until it is back. */
async function refuseIfSent(db: Db, changes: readonly RowChange[]): Promise<void> {
  const placed = changes.filter(
    ({ entity, before, after }) =>
      entity === 'aliquot' &&
      after &&
      before?.tube_status !== 'enviado' &&
      'tube_status' in after &&
      (after.tube_status ?? 'armazenado') === 'armazenado',
  )
  const uuids = placed.map(({ uuid }) => uuid)
  const tubes = await rowsWhere(db, 'aliquots', 'uuid', uuids, ['tube_id', 'tube_status'])
  const sent = tubes.find(({ tube_status }) => tube_status === 'enviado')
  if (sent)
    throw badRequest(
      `O tubo ${sent.tube_id} consta como enviado. Registre a devolução antes, ou fique com o lado do laboratório.`,
      'sent_out',
    )
}

async function askerFor(db: Db, dispute: OpenDispute, person: Member) {
  const owner = await memberOf(db, toUser(await requireUser(db, dispute.owner_id)))
  const author = await memberOf(db, toUser(await requireUser(db, dispute.user_id)))
  const asker: Asker = {
    uuid: author.uuid,
    owners: new Set((roleIn(dispute, person) === 'owner' ? person : owner).owners.map(({ uuid }) => uuid)),
    isStaff: person.is_staff,
    level: 'import',
    context: { vocabularies: await loadVocabularies(db), today: ANY_DAY },
    mayRemove: true,
  }
  return { asker, owner, author }
}

/**
 * Work that was held unmerged, such as a revoked copy's, is merged once it is accepted. Nobody was shown the tube that
 * has its position, or the animal that has its label, so each of those becomes a dispute of its own.
 */
async function accept(writer: Writer, dispute: OpenDispute, person: Member, seen: number): Promise<void> {
  const { asker, author } = await askerFor(writer.db, dispute, person)
  const { copy_uuid, user_id, change_set_id, site, set_kind } = dispute
  writer.from = 'field'
  await mergeChanges(writer, heldIn(dispute), {
    ...{ asker, site, seen, floor: seen, isUndo: set_kind === 'undo', owner: author.uuid },
    source: { copy_uuid, user_id, change_set_id },
  })
}

async function keepField(writer: Writer, dispute: OpenDispute, person: Member, given: Decision['values']) {
  const { db } = writer
  const { asker, owner } = await askerFor(db, dispute, person)
  const [first, ...rest] = netOf(heldIn(dispute))
  const typed = without(given ?? {}, [
    ...Object.values(CODE_FIELD),
    ...Object.keys(POINTERS),
    'site',
    'deleted_at',
  ])
  // "a02" is the position A2. What cannot be read stays as it was typed, and is refused below.
  if (first && isEntity(first.entity))
    Object.assign(typed, parseValues(first.entity, typed, asker.context, first.after ?? {}).values)
  const held = first
    ? [cleaned({ ...first, after: first.after && { ...first.after, ...typed } }), ...rest]
    : []
  await refuseIfSent(db, held)
  const whole = await withNewCodes(
    db,
    await withTrueDisposal(db, await completed(db, await withTwins(writer, held))),
  )
  const rows = await LabRows.of(db, whole)
  const changes = withTrueMoves(whole, rows).map((change) => withProvenance(change, rows, asker, owner.uuid))
  for (const change of changes) {
    const { entity, uuid, before, after } = change
    const stored = rows.live(uuid)?.values
    if (before && after && !stored)
      throw badRequest('O laboratório não tem mais este registro, nem como trazê-lo de volta.')
    const problem =
      permissionProblem(change, rows, asker) ??
      (after && valueProblem(entity, { ...stored, ...after }, asker, stored && changedFields(stored, after)))
    if (problem) throw badRequest(problem)
  }
  await makeWay(writer, changes, asker)
  writer.from = 'field'
  const refused = await writeSteps(writer, changes, rows)
  const messages = [...refused.values()].slice(0, 1).flatMap((errors) => Object.values(errors).flat())
  if (messages.length > 0)
    throw badRequest(`${joinMessages(messages)} Resolva isso antes, ou fique com o lado do laboratório.`)
  return changes.map(({ uuid }) => uuid)
}

export async function settle(
  writer: Writer,
  person: Member,
  uuid: string,
  { keep, version, values }: Decision,
) {
  const { db } = writer
  const dispute = await readDisputes(db, person).where('d.uuid', '=', uuid).executeTakeFirst()
  if (!dispute) throw notFound(DISPUTE_GONE)
  if (version && version !== (await presentDisputes(db, [dispute], person))[0]?.version)
    throw conflict(DISPUTE_MOVED, 'stale_version')
  if (keep === 'field' && roleIn(dispute, person) === 'author') throw forbidden(NOT_THEIRS)
  if (keep === 'field') writer.changeSet.reason ??= settlementReason(dispute.user)
  await changeSetId(writer)
  await close(writer, dispute.id, keep)
  if (keep === 'lab') return
  if (dispute.kit)
    await mergeKit(writer, (await askerFor(db, dispute, person)).author, kitChangeIn(dispute.kit))
  else if (dispute.seen_id !== null) await accept(writer, dispute, person, dispute.seen_id)
  else await closeMoot(writer, await keepField(writer, dispute, person, values))
}

export function settlementReason(author: string | null): string {
  return `Divergência resolvida com o que veio do campo${author ? `, de ${author}` : ''}`
}
