import { checkAttachment } from '../../../domain/content/attachments.ts'
import type { Letterhead } from '../../../domain/result-reports/schemas.ts'
import { invalid } from '../../platform/http/errors.ts'
import { insertEntity } from '../../store/changes/apply.ts'
import type { Writer } from '../../store/changes/writer.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import type { Db } from '../../store/visibility/find.ts'

export async function readLetterhead(db: Db) {
  const newest = await db
    .selectFrom('letterheads')
    .select(['uuid', 'name', 'details', 'logo'])
    .orderBy('id', 'desc')
    .limit(1)
    .executeTakeFirst()
  return newest ?? { uuid: null, name: '', details: '', logo: null }
}

/** Until an administrator names the laboratory, all that is known of it is this person's institution. */
export async function letterheadFor(db: Db, actor: Actor) {
  const letterhead = await readLetterhead(db)
  return { ...letterhead, name: letterhead.name || (actor.institution ?? '') }
}

/** A new row each time, since issued reports name the old one. */
export async function saveLetterhead(writer: Writer, letterhead: Letterhead): Promise<void> {
  const [, base64] = letterhead.logo?.split(',') ?? []
  const image = base64 && checkAttachment('logo', 'logotipo', Buffer.from(base64, 'base64'))
  if (typeof image === 'string') throw invalid({ logo: [image] })
  await insertEntity(writer, 'letterhead', letterhead)
}
