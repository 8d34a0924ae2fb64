import type { Kysely } from 'kysely'
import { type Entity, type Values, withoutPeople } from '../../domain/catalogue/entities.ts'
import { COLLECTION_FIELDS } from '../../domain/catalogue/sample.ts'
import { detailSchema, type Subject } from '../../domain/records/schemas.ts'
import { type Actor, owns } from '../auth/actor.ts'
import type { Tables } from '../db/tables.ts'
import { fromRow, type Stored, valuesOf } from '../entities/rows.ts'
import { defineRoute, idParams } from '../http/route.ts'
import { presentRecords } from './present.ts'
import { findListed, recordNotFound } from './subject.ts'

async function readDetail(db: Kysely<Tables>, actor: Actor, subject: Subject) {
  const { host, sample } = await findListed(db, subject)
  const row = await db
    .selectFrom('records')
    .selectAll()
    .where('host_id', '=', host.id)
    .where('sample_id', sample ? '=' : 'is', sample?.id ?? null)
    .executeTakeFirst()
  if (!row) throw recordNotFound()

  function visible<E extends Entity>(entity: E, stored: Stored<E>): Values<E> & { id: number } {
    const values = { id: stored.id, ...valuesOf(entity, stored) }
    // An imported column that has no field may well be a list of people.
    return owns(actor, host.owner_id) ? values : { ...withoutPeople(entity, values), extras: null }
  }
  const sampleId = sample?.id ?? 0
  const aliquots = await db
    .selectFrom('aliquots')
    .selectAll()
    .where('sample_id', '=', sampleId)
    .orderBy('material_entity')
    .execute()
  const diagnoses = await db
    .selectFrom('diagnoses')
    .selectAll()
    .where('sample_id', '=', sampleId)
    .orderBy('id')
    .execute()
  const amostra = sample && visible('sample', sample)

  return {
    registro: (await presentRecords(db, actor, [row]))[0],
    hospedeiro: visible('host', host),
    amostra,
    aliquotas: aliquots.map((aliquot) => visible('aliquot', fromRow('aliquot', aliquot))),
    diagnosticos: diagnoses.map((diagnosis) => ({
      ...visible('diagnosis', fromRow('diagnosis', diagnosis)),
      aliquota_numero: aliquots.find(({ id }) => id === diagnosis.aliquot_id)?.material_entity ?? null,
      amostra_material_sample_id: row.material_sample_id,
      categoria_patogeno: diagnosis.target_pathogen,
      patogeno_alvo: diagnosis.patogeno_scientific_name,
      patogeno_nome: diagnosis.patogeno_scientific_name,
      resultado: diagnosis.sample_attribute,
      data_diagnostico: diagnosis.event_date,
      laboratorio: diagnosis.institution_name_input,
      superseded: diagnoses.some(({ supersedes_id }) => supersedes_id === diagnosis.id),
    })),
    colecao: amostra?.depositado_colecao
      ? Object.fromEntries(Object.entries(amostra).filter(([name]) => name in COLLECTION_FIELDS))
      : null,
  }
}

function detailRoute(path: string, kind: Subject['kind'], summary: string) {
  return defineRoute({
    method: 'GET',
    path,
    summary,
    access: 'member',
    params: idParams,
    returns: detailSchema,
    handler: ({ ctx, actor, params }) => readDetail(ctx.db.read, actor, { kind, id: params.id }),
  })
}

const RECORD = 'A record with its host, aliquots, diagnoses and collection deposit'

export const detailRoutes = [
  detailRoute('/api/registros/:id/detalhes/', 'sample', RECORD),
  detailRoute('/api/specimens/registros/:id/detalhes/', 'sample', RECORD),
  detailRoute('/api/ext/records/hosts/:id/', 'host', 'A host that has no sample'),
]
