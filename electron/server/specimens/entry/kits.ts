import type { Selectable } from 'kysely'
import { type FieldErrors, parseValues } from '../../../domain/catalogue/parse-values.ts'
import {
  type Kit,
  type KitContent,
  kitSampleKey,
  kitSchema,
  sampleValues,
  tubeValues,
} from '../../../domain/entry/kits.ts'
import { fold } from '../../../domain/text.ts'
import { invalid, notFound } from '../../platform/http/errors.ts'
import { recordEvent } from '../../store/changes/history.ts'
import { requireVersion, wireContext } from '../../store/changes/input.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { type Actor, requireOwner } from '../../store/visibility/actor.ts'
import type { Db } from '../../store/visibility/find.ts'
import type { KitsTable } from './tables.ts'

function present({ content, ...row }: Selectable<KitsTable>): Kit {
  return kitSchema.parse({ ...JSON.parse(content), ...row })
}

export async function listKits(db: Db, ownerIds: readonly number[]): Promise<Kit[]> {
  const rows = await db
    .selectFrom('kits')
    .selectAll()
    .where('owner_id', 'in', ownerIds)
    .orderBy('id')
    .execute()
  return rows.map(present).sort((a, b) => a.name.localeCompare(b.name, 'pt-BR', { numeric: true }))
}

async function requireKit(db: Db, actor: Actor, id: number): Promise<Selectable<KitsTable>> {
  const row = await db.selectFrom('kits').selectAll().where('id', '=', id).executeTakeFirst()
  if (!row) throw notFound('Kit não encontrado. Alguém do seu grupo pode tê-lo excluído.')
  requireOwner(actor, row.owner_id, 'Este kit é de outro grupo de trabalho.')
  return row
}

export async function readKit(db: Db, actor: Actor, id: number): Promise<Kit> {
  return present(await requireKit(db, actor, id))
}

/** The kit as it is stored, with each term under its code. */
async function checked(db: Db, kit: KitContent, others: readonly Kit[]) {
  const errors: FieldErrors = {}
  if (others.some((other) => fold(other.name) === fold(kit.name)))
    errors.name = ['O seu grupo já tem um kit com este nome.']

  const context = await wireContext(db)
  const seen = new Set<string>()
  const samples = kit.samples.map((given, index) => {
    const own = parseValues('sample', sampleValues(given), context)
    const tube = parseValues('aliquot', tubeValues(given), context)
    const sample = { ...given, ...own.values, ...tube.values, locality: given.locality } as typeof given
    for (const [name, messages] of Object.entries({ ...own.errors, ...tube.errors }))
      errors[`samples.${index}.${name}`] = messages
    if (seen.has(kitSampleKey(sample)))
      errors[`samples.${index}.body_part`] = ['Este material já está no kit. Diga a parte do corpo.']
    seen.add(kitSampleKey(sample))
    return sample
  })
  if (Object.keys(errors).length > 0) throw invalid(errors)
  return { name: kit.name, content: JSON.stringify({ columns: [...new Set(kit.columns)], samples }) }
}

export async function createKit(
  writer: Writer,
  owner: Pick<Actor, 'id' | 'ownerIds'>,
  kit: KitContent,
): Promise<Kit> {
  const after = await checked(writer.db, kit, await listKits(writer.db, owner.ownerIds))
  const row = await writer.db
    .insertInto('kits')
    .values({ ...after, owner_id: owner.id })
    .returningAll()
    .executeTakeFirstOrThrow()
  await recordEvent(writer, { entity: 'kit', entity_id: row.id, action: 'create', after })
  return present(row)
}

export async function updateKit(
  writer: Writer,
  actor: Actor,
  id: number,
  kit: KitContent & { version?: number | null },
): Promise<Kit> {
  const stored = await requireKit(writer.db, actor, id)
  await requireVersion(kit.version, stored, () => present(stored))
  // Two people who join one group may each bring a kit of one name, and must still be able to edit it.
  const renamed = fold(kit.name) !== fold(stored.name)
  const after = await checked(writer.db, kit, renamed ? await listKits(writer.db, actor.ownerIds) : [])
  const row = { ...stored, ...after, version: stored.version + 1 }
  await writer.db
    .updateTable('kits')
    .set({ ...after, version: row.version })
    .where('id', '=', id)
    .execute()
  const before = { name: stored.name, content: stored.content }
  await recordEvent(writer, { entity: 'kit', entity_id: id, action: 'update', before, after })
  return present(row)
}

export async function deleteKit(writer: Writer, actor: Actor, id: number): Promise<void> {
  const { name, content } = await requireKit(writer.db, actor, id)
  await writer.db.deleteFrom('kits').where('id', '=', id).execute()
  await recordEvent(writer, { entity: 'kit', entity_id: id, action: 'delete', before: { name, content } })
}
