import type { Kysely } from 'kysely'
import { z } from 'zod'
import { COLLECTION_FIELDS } from '../../../domain/catalogue/sample.ts'
import { replyShape } from '../../../domain/catalogue/schemas.ts'
import { detailSchema, type Subject } from '../../../domain/records/schemas.ts'
import { presentAliquotsOf } from '../../specimens/aliquots/present.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { parentOf } from '../../store/visibility/find.ts'
import { presentDiagnosesOf } from '../../specimens/diagnoses/present.ts'
import { presentHost } from '../../specimens/hosts/present.ts'
import { defineRoute, idParams } from '../../platform/http/route.ts'
import { presentSample } from '../../specimens/samples/present.ts'
import { presentRecords } from './present.ts'
import { findListed, recordNotFound } from './subject.ts'

function collectionPart<T>(sample: Record<string, T>): Record<string, T> {
  return Object.fromEntries(Object.entries(sample).filter(([name]) => name in COLLECTION_FIELDS))
}

const replySchema = detailSchema.extend({
  colecao: z.object(collectionPart<z.ZodType>(replyShape('sample'))).nullable(),
})

async function readDetail(db: Kysely<Tables>, actor: Actor, subject: Subject) {
  const { host, sample } = await findListed(db, subject)
  const row = await db
    .selectFrom('records')
    .selectAll()
    .where('host_id', '=', host.id)
    .where('sample_id', sample ? '=' : 'is', sample?.id ?? null)
    .executeTakeFirst()
  if (!row) throw recordNotFound()

  const amostra = sample && presentSample(actor, sample, host)
  return {
    registro: (await presentRecords(db, actor, [row]))[0],
    hospedeiro: await presentHost(db, actor, host),
    amostra,
    aliquotas: sample ? await presentAliquotsOf(db, sample.id, parentOf(actor, { sample, host })) : [],
    diagnosticos: sample ? await presentDiagnosesOf(db, actor, sample.id) : [],
    colecao: amostra?.depositado_colecao ? collectionPart<unknown>(amostra) : null,
  }
}

function detailRoute(path: string, kind: Subject['kind'], summary: string) {
  return defineRoute({
    method: 'GET',
    path,
    summary,
    access: 'member',
    params: idParams,
    returns: replySchema,
    handler: ({ ctx, actor, params }) => readDetail(ctx.db.read, actor, { kind, id: params.id }),
  })
}

const RECORD = 'A record with its host, aliquots, diagnoses and collection deposit'

export const detailRoutes = [
  detailRoute('/api/registros/:id/detalhes/', 'sample', RECORD),
  detailRoute('/api/specimens/registros/:id/detalhes/', 'sample', RECORD),
  detailRoute('/api/ext/records/hosts/:id/', 'host', 'A host that has no sample'),
]
