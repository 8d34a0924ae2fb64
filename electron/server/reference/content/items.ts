import type { Generated, Kysely } from 'kysely'
import { z } from 'zod'
import { ATTACHMENTS, checkAttachment } from '../../../domain/content/attachments.ts'
import { type Item, itemSchema, itemBodySchema } from '../../../domain/content/schemas.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { recordEvent } from '../../store/changes/history.ts'
import { requireVersion } from '../../store/changes/input.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { storeFile } from '../../platform/files/files.ts'
import { invalid, notFound } from '../../platform/http/errors.ts'

declare module '../../platform/db/tables.ts' {
  interface Tables {
    content_items: {
      id: Generated<number>
      kind: string
      place: number
      /** JSON. */
      fields: string
      file_id: string | null
      version: number
    }
  }
}

/** Without `file` an item keeps the one it has; null removes it. */

function selectItems(db: Kysely<Tables>) {
  return db
    .selectFrom('content_items')
    .leftJoin('files', 'files.id', 'content_items.file_id')
    .selectAll('content_items')
    .select(['files.name', 'files.size'])
    .orderBy('place')
}

export async function requireItemRow(db: Kysely<Tables>, id: number) {
  const row = await selectItems(db).where('content_items.id', '=', id).executeTakeFirst()
  if (!row) throw notFound('Este item não existe mais.')
  return row
}

type ItemRow = Awaited<ReturnType<typeof requireItemRow>>

function fieldsOf(row: ItemRow): Record<string, string> {
  return z.record(z.string(), z.string()).parse(JSON.parse(row.fields))
}

function present(row: ItemRow): Item {
  const { id, version, file_id, name, size } = row
  return itemSchema.parse({ ...fieldsOf(row), id, version, file: file_id ? { name, size } : null })
}

export async function listItems(db: Kysely<Tables>): Promise<Item[]> {
  return (await selectItems(db).execute()).map(present)
}

async function dropFile(writer: Writer, id: string | null | undefined): Promise<void> {
  if (id) await writer.db.deleteFrom('files').where('id', '=', id).execute()
}

async function nextPlace(db: Kysely<Tables>): Promise<number> {
  const last = await db
    .selectFrom('content_items')
    .select('place')
    .orderBy('place', 'desc')
    .executeTakeFirst()
  return (last?.place ?? 0) + 1
}

export async function saveItem(
  writer: Writer,
  body: z.infer<typeof itemBodySchema>,
  before?: ItemRow,
): Promise<Item> {
  const { file, version, ...fields } = body
  const { kind } = fields
  if (before) {
    if (before.kind !== kind) throw invalid({ kind: ['O tipo de um item não pode ser alterado.'] })
    await requireVersion(version, before, () => present(before))
  }
  const upload = file && checkAttachment(kind, file.name, Buffer.from(file.base64, 'base64'))
  if (typeof upload === 'string') throw invalid({ file: [upload] })
  const file_id =
    upload === undefined ? (before?.file_id ?? null) : upload && (await storeFile(writer, upload))
  if (!file_id && ATTACHMENTS[kind].required) throw invalid({ file: ['Escolha um arquivo.'] })

  const cells = { kind, file_id, fields: JSON.stringify(fields), version: (before?.version ?? 0) + 1 }
  const { id } = await (
    before
      ? writer.db.updateTable('content_items').set(cells).where('id', '=', before.id).returning('id')
      : writer.db
          .insertInto('content_items')
          .values({ ...cells, place: await nextPlace(writer.db) })
          .returning('id')
  ).executeTakeFirstOrThrow()
  if (before?.file_id !== file_id) await dropFile(writer, before?.file_id)
  await recordEvent(writer, {
    entity: 'content_item',
    entity_id: id,
    action: before ? 'update' : 'create',
    before: before && fieldsOf(before),
    after: fields,
  })
  return present(await requireItemRow(writer.db, id))
}

export async function removeItem(writer: Writer, row: ItemRow): Promise<void> {
  await writer.db.deleteFrom('content_items').where('id', '=', row.id).execute()
  await dropFile(writer, row.file_id)
  await recordEvent(writer, {
    entity: 'content_item',
    entity_id: row.id,
    action: 'delete',
    before: fieldsOf(row),
  })
}

/** Swaps an item with its neighbour of the same kind, if it has one. */
export async function moveItem(writer: Writer, row: ItemRow, direction: 'up' | 'down'): Promise<void> {
  const siblings = await selectItems(writer.db).where('kind', '=', row.kind).execute()
  const neighbour = siblings[siblings.findIndex(({ id }) => id === row.id) + (direction === 'up' ? -1 : 1)]
  if (!neighbour) return
  await writer.db
    .updateTable('content_items')
    .set({ place: neighbour.place })
    .where('id', '=', row.id)
    .execute()
  await writer.db
    .updateTable('content_items')
    .set({ place: row.place })
    .where('id', '=', neighbour.id)
    .execute()
}
