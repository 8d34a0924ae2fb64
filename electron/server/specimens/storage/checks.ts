import { boxCode, boxUuidIn } from '../../../domain/storage/box-code.ts'
import {
  type Finding,
  findingKey,
  findingsOf,
  type Scan,
  type Settlement,
  settlementsFor,
} from '../../../domain/storage/inventory.ts'
import { type BoxCheck, type Inventory, settledSchema } from '../../../domain/storage/schemas.ts'
import { positionsOf } from '../../../domain/tubes/grid.ts'
import type { Box, BoxAddress } from '../../../domain/tubes/schemas.ts'
import { badRequest, conflict, notFound } from '../../platform/http/errors.ts'
import { applyChanges } from '../../store/changes/apply.ts'
import type { Change } from '../../store/changes/edit.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { parsedRowsWhere } from '../../store/rows/look-up.ts'
import { type Actor, owns } from '../../store/visibility/actor.ts'
import { allTubes, type Db } from '../../store/visibility/find.ts'
import { declareBox, keyOf, requireBox } from '../tubes/boxes.ts'
import { addTubeEvents, type Aliquot, NOWHERE } from '../tubes/events.ts'
import { boxesOf, keepEmptied } from '../tubes/placing.ts'
import { findByCode, presentTubes } from '../tubes/tubes.ts'

/** A box that only its tubes name gets a row, since a label or a check needs its UUID. */
async function uuidOf(writer: Writer, address: BoxAddress): Promise<string> {
  await declareBox(writer, await requireBox(writer.db, address))
  const box = writer.db.selectFrom('boxes').select('uuid').where('box_key', '=', keyOf(address))
  return (await box.executeTakeFirstOrThrow()).uuid
}

export async function codeOfBox(writer: Writer, address: BoxAddress): Promise<string> {
  return boxCode(await uuidOf(writer, address))
}

export async function findBox(db: Db, code: string): Promise<BoxAddress> {
  const printed = boxUuidIn(code) ?? ''
  // A label from the field may be of a box that the lab had made too.
  const alias = await db
    .selectFrom('row_aliases')
    .select('same_as')
    .where('uuid', '=', printed)
    .executeTakeFirst()
  const uuid = alias?.same_as ?? printed
  const box = await db
    .selectFrom('boxes')
    .select(['freezer', 'rack', 'box'])
    .where('uuid', '=', uuid)
    .executeTakeFirst()
  if (box) return box
  const removed = await db.selectFrom('tombstones').select('uuid').where('uuid', '=', uuid).executeTakeFirst()
  throw notFound(
    removed
      ? 'Esta caixa foi excluída, e a sua etiqueta não vale mais.'
      : 'Nenhuma caixa deste banco tem esta etiqueta.',
  )
}

export async function lastCheck(db: Db, actor: Actor, address: BoxAddress): Promise<BoxCheck | null> {
  const check = await db
    .selectFrom('boxes')
    .innerJoin('box_checks', 'box_checks.box_uuid', 'boxes.uuid')
    .leftJoin('users', 'users.id', 'box_checks.created_by_id')
    .select(['checked_at', 'right_count', 'findings', 'users.id as user_id', 'users.name'])
    .where('box_key', '=', keyOf(address))
    .orderBy('checked_at', 'desc')
    .orderBy('box_checks.id', 'desc')
    .limit(1)
    .executeTakeFirst()
  if (!check) return null
  return {
    checked_at: check.checked_at,
    checked_by: owns(actor, check.user_id ?? 0) ? check.name : null,
    right: check.right_count,
    findings: settledSchema.parse(JSON.parse(check.findings)),
  }
}

async function readScans(db: Db, actor: Actor, box: Box, scans: Inventory['scans']): Promise<Scan[]> {
  const unread = new Set(positionsOf(box))
  const read: Scan[] = []
  for (const { position, code } of scans) {
    if (!unread.delete(position))
      throw badRequest(
        `A posição ${position} não existe na caixa ${box.box}, ou foi lida duas vezes.`,
        'position',
      )
    const { results } = await findByCode(db, allTubes(db), code, (rows) => presentTubes(db, actor, rows))
    read.push({ position, code, found: results })
  }
  return read
}

type Settled = Finding & { settlement: Settlement }

function settle(findings: readonly Finding[], given: Inventory['settlements']): Settled[] {
  const open = findings.filter(({ kind }) => kind !== 'right')
  const keys = new Set(open.map(findingKey))
  if (Object.keys(given).some((key) => !keys.has(key)))
    throw conflict(
      'Alguém alterou estes tubos durante a conferência. Reveja os achados e conclua de novo.',
      'box_changed',
    )
  return open.map((finding) => {
    const settlement = given[findingKey(finding)]
    if (!settlement) throw badRequest(`Falta dizer o que fazer com ${finding.code}.`, 'unsettled')
    if (!settlementsFor(finding).includes(settlement))
      throw badRequest(
        `Isso não se aplica a ${finding.code}. Só o responsável altera um tubo, e só um que esteja disponível.`,
        'not_allowed',
      )
    return { ...finding, settlement }
  })
}

/** The moves are one batch, so that tubes may swap. A position is taken only from a tube that this check moves. */
async function applySettlements(writer: Writer, box: Box, settled: readonly Settled[]): Promise<void> {
  const withTube = (...wanted: Settlement[]) =>
    settled.flatMap(({ tube, ...finding }) =>
      tube?.id && wanted.includes(finding.settlement) ? [{ ...finding, id: tube.id }] : [],
    )
  await addTubeEvents(
    writer,
    withTube('use-up').map(({ id }) => ({
      tube: { id },
      kind: 'disposal',
      take: 'all',
      notes: 'Não encontrado na conferência da caixa.',
      set: { ...NOWHERE, tube_status: 'esgotado' },
    })),
  )
  const moved = withTube('record-here', 'take-out')
  const ids = moved.map(({ id }) => id)
  const rows = (await parsedRowsWhere(writer.db, 'aliquot', 'id', ids)) as unknown as Aliquot[]
  const uuids = new Map(rows.map(({ id, uuid }) => [id, uuid]))
  const sources = await boxesOf(writer.db, rows)
  const place = { freezer: box.freezer, rack: box.rack, box: box.box }
  await applyChanges(
    writer,
    moved.map(({ id, settlement, position }): Change => ({
      entity: 'aliquot',
      uuid: uuids.get(id),
      values: {
        ...(settlement === 'take-out' ? NOWHERE : { ...place, box_position: position }),
        tube_status: 'armazenado',
      },
    })),
    ({ values }) => {
      throw badRequest(
        `A posição ${String(values?.box_position)} continua registrada para outro tubo. Registre onde ele está, ou que saiu da caixa.`,
        'position_taken',
      )
    },
  )
  await keepEmptied(writer, sources)
}

export async function saveCheck(
  writer: Writer,
  actor: Actor,
  { scans, settlements, ...address }: Inventory,
): Promise<void> {
  const { db } = writer
  const box = await requireBox(db, address)
  const tubes = await presentTubes(db, actor, allTubes(db).where('box_key', '=', keyOf(address)))
  const findings = findingsOf({ box, tubes }, await readScans(db, actor, box, scans))
  const settled = settle(findings, settlements)
  const values = {
    box_uuid: await uuidOf(writer, address),
    checked_at: writer.now,
    right_count: findings.length - settled.length,
    findings: JSON.stringify(settledSchema.parse(settled)),
  }
  await applySettlements(writer, box, settled)
  await applyChanges(writer, [{ entity: 'box_check', values }])
}
