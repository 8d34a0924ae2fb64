/* Attachments follow their rows. Each side says which files it lacks and how much of each it has, and gets the next bytes. */
import type { Carrier } from '../../../domain/sync/schemas.ts'
import type { Database, Tx } from '../../platform/db/store.ts'
import { hasContent, keepContent, withReceived } from '../../platform/files/stored-content.ts'
import { type Want, wantSchema } from '../../platform/settings/field-copy.ts'
import type { RowChange } from '../../store/rows/portable.ts'
import type { Piece } from './messages.ts'
import type { PieceReader } from './parcel.ts'

/** A cut connection loses at most one message. */
const BYTES_PER_MESSAGE: Record<Carrier, number> = { network: 2 ** 22, file: 2 ** 30 }

/** The whole files of the attachments among these rows. */
export function filesOf(rows: readonly Pick<RowChange, 'entity' | 'uuid' | 'after'>[]): Want[] {
  return rows.flatMap(({ entity, uuid, after }) =>
    entity === 'attachment'
      ? (wantSchema.safeParse({ ...after, attachment_uuid: uuid, from: 0 }).data ?? [])
      : [],
  )
}

export async function presentAmong(db: Database, wants: readonly Want[]): Promise<Want[]> {
  const present: Want[] = []
  for (const want of wants) if (await hasContent(db.read, db.location, want)) present.push(want)
  return present
}

/** Notes those that are not here, and gives how many of them are news. */
export async function awaitFiles(
  db: Database,
  tx: Tx,
  copy_uuid: string,
  files: readonly Want[],
): Promise<number> {
  let added = 0
  for (const { attachment_uuid, sha256, size } of files) {
    if (await hasContent(tx.db, db.location, { sha256, size })) continue
    const rows = await tx.db
      .insertInto('awaited_files')
      .values({ copy_uuid, attachment_uuid, sha256, size })
      .onConflict((conflict) => conflict.doNothing())
      .returning('sha256')
      .execute()
    added += rows.length
  }
  return added
}

export async function wantsOf(db: Database, copy: string): Promise<Want[]> {
  const awaited = await db.read
    .selectFrom('awaited_files')
    .select(['attachment_uuid', 'sha256', 'size'])
    .where('copy_uuid', '=', copy)
    .orderBy('attachment_uuid')
    .execute()
  const begun = await db.live.read
    .selectFrom('file_pieces')
    .select((eb) => ['sha256', eb.fn.sum('size').as('bytes')])
    .where('copy_uuid', '=', copy)
    .groupBy('sha256')
    .execute()
  const had = new Map(begun.map(({ sha256, bytes }) => [sha256, Number(bytes)]))
  return awaited.map((file) => ({ ...file, from: had.get(file.sha256) ?? 0 }))
}

/** What fits in one message, of the wanted files that are here. */
export async function piecesFor(db: Database, wants: readonly Want[], by: Carrier): Promise<Piece[]> {
  const pieces = new Map<string, Piece>()
  let room = BYTES_PER_MESSAGE[by]
  for (const { sha256, size, from } of wants) {
    const length = Math.min(size - from, room)
    if (length <= 0 || pieces.has(sha256) || !(await hasContent(db.read, db.location, { sha256, size })))
      continue
    pieces.set(sha256, { sha256, from, length })
    room -= length
  }
  return [...pieces.values()]
}

async function complete(
  db: Database,
  copy: string,
  { sha256, from }: Piece,
  rest: AsyncIterable<Buffer>,
): Promise<void> {
  const key = { copy_uuid: copy, sha256 }
  const begun = db.live.read.selectFrom('file_pieces').where((eb) => eb.and(key))
  async function* whole() {
    const before = begun.select('position').where('position', '<', from).orderBy('position')
    for (const { position } of await before.execute()) {
      const stored = await begun.select('content').where('position', '=', position).executeTakeFirstOrThrow()
      yield stored.content.subarray(0, from - position)
    }
    yield* rest
  }
  await withReceived(db.location, whole(), (received) =>
    db.write(async (tx) => {
      // Nothing changes on the way, so a wrong hash is a file that its sender has damaged. Asking again would not mend it.
      if (received.sha256 === sha256) await keepContent(tx.db, db.location, received)
      await tx.db
        .deleteFrom('awaited_files')
        .where((eb) => eb.and(key))
        .execute()
    }),
  )
  await db.live.write((tx) =>
    tx.db
      .deleteFrom('file_pieces')
      .where((eb) => eb.and(key))
      .execute(),
  )
}

/**
 * Keeps the pieces that go on from where an awaited file stopped, and gives how many did. One that ends the file may
 * start earlier: a laptop whose sync was cut does not know how much arrived, and may come next by pen drive.
 */
export async function takePieces(db: Database, copy: string, pieces: readonly Piece[], bytesOf: PieceReader) {
  const wants = new Map(pieces.length > 0 ? (await wantsOf(db, copy)).map((want) => [want.sha256, want]) : [])
  let taken = 0
  for (const piece of pieces) {
    const want = wants.get(piece.sha256)
    if (!want || piece.from + piece.length > want.size) continue
    const isLast = piece.from + piece.length === want.size
    if (isLast ? piece.from > want.from : piece.from !== want.from) continue
    wants.delete(piece.sha256)
    taken += 1
    if (isLast) await complete(db, copy, piece, bytesOf(piece))
    else
      await db.live.write(async (tx) => {
        const key = { copy_uuid: copy, sha256: piece.sha256 }
        // The same message may be arriving twice at once.
        await tx.db
          .deleteFrom('file_pieces')
          .where((eb) => eb.and(key))
          .where('position', '>=', piece.from)
          .execute()
        let position = piece.from
        for await (const content of bytesOf(piece)) {
          await tx.db
            .insertInto('file_pieces')
            .values({ ...key, position, size: content.length, content })
            .execute()
          position += content.length
        }
      })
  }
  return taken
}
