import type { Kysely } from 'kysely'
import { collectionPart, type Subject } from '../../../domain/records/schemas.ts'
import { presentAliquotsOf } from '../../specimens/aliquots/present.ts'
import type { CallTo, Routes } from '../../store/calls/routes.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { findListed, parentOf, recordNotFound } from '../../store/visibility/find.ts'
import { presentDiagnosesOf } from '../../specimens/diagnoses/present.ts'
import { presentHost } from '../../specimens/hosts/present.ts'
import { presentSample } from '../../specimens/samples/present.ts'
import { presentRecords } from './present.ts'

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

function detailOf(kind: Subject['kind']) {
  return ({ ctx, actor, params }: CallTo<'records.hostDetail'>) =>
    readDetail(ctx.db.read, actor, { kind, id: params.id })
}

export const detailRoutes = {
  'records.detail': detailOf('sample'),

  'records.specimenDetail': detailOf('sample'),

  'records.hostDetail': detailOf('host'),
} satisfies Routes
