import { v7 as newUuid } from 'uuid'
import { CAPTURE_FIELDS } from '../../../domain/catalogue/derive.ts'
import { animalId } from '../../../domain/hosts/animal.ts'
import { fold } from '../../../domain/text.ts'
import { badRequest, notFound } from '../../platform/http/errors.ts'
import type { Routes } from '../../store/calls/routes.ts'
import { applyChanges, updateEntity } from '../../store/changes/apply.ts'
import { requireVersion } from '../../store/changes/input.ts'
import { changeSetUuid } from '../../store/changes/read-set.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { viewerOf } from '../../store/list/filter.ts'
import { isListed } from '../../store/rows/listed.ts'
import { fromRow, type Stored } from '../../store/rows/rows.ts'
import { type Actor, owns, requireOwner } from '../../store/visibility/actor.ts'
import { findListed } from '../../store/visibility/find.ts'
import { otherCaptures } from '../hosts/captures.ts'
import { mergeHosts } from './merge.ts'
import { readRowsToCorrect } from './rows.ts'

async function ownHost({ db }: Writer, actor: Actor, uuid: string): Promise<Stored<'host'>> {
  const row = await db.selectFrom('hosts').selectAll().where('uuid', '=', uuid).executeTakeFirst()
  if (!row || !isListed(row))
    throw notFound('Hospedeiro não encontrado. Ele pode ter sido removido ou unido a outro.')
  requireOwner(actor, row.owner_id, `${row.catalog_number} é de outra pessoa. Nada foi alterado.`)
  return fromRow('host', row)
}

function requireTwo(host: Stored<'host'>, other: Stored<'host'>): void {
  if (host.id === other.id) throw badRequest('Escolha outro hospedeiro.')
}

/** The capture takes its animal's other captures along, and the other one is pinned, so that a corrected band parts neither. */
async function linkCaptures(
  w: Writer,
  actor: Actor,
  host: Stored<'host'>,
  other: Stored<'host'>,
): Promise<void> {
  requireTwo(host, other)
  if (fold(host.scientific_name ?? '') !== fold(other.scientific_name ?? ''))
    throw badRequest(
      `As espécies diferem (${host.scientific_name} e ${other.scientific_name}). Corrija a espécie antes de vincular.`,
    )
  const animal_link = animalId(other) ?? newUuid()
  if (animalId(host) === animal_link) throw badRequest('Estas capturas já são do mesmo animal.')
  const along = (await otherCaptures(w.db, [host])).filter(({ owner_id }) => owns(actor, owner_id))
  await applyChanges(
    w,
    [host, other, ...along].map(({ uuid }) => ({
      entity: 'host',
      uuid,
      values: { animal_link },
      event: { action: 'link' },
    })),
  )
}

export const correctionRoutes = {
  'corrections.rows': ({ ctx, actor, query }) => readRowsToCorrect(ctx.db.read, viewerOf(ctx, actor), query),

  'corrections.merge': ({ actor, body, write }) =>
    write(async (w) => {
      const [kept, merged] = [await ownHost(w, actor, body.kept), await ownHost(w, actor, body.merged)]
      requireTwo(kept, merged)
      await requireVersion(body.kept_version, kept, () => null)
      await requireVersion(body.merged_version, merged, () => null)
      Object.assign(w.changeSet, { kind: 'merge', reason: body.reason || null })
      await mergeHosts(w, kept, merged, body.take)
      return { id: await changeSetUuid(w) }
    }),

  'corrections.move': ({ actor, body, write }) =>
    write(async (w) => {
      const { sample, host: from } = await findListed(w.db, { kind: 'sample', id: body.sample_id })
      if (!sample) throw notFound('Amostra não encontrada.')
      requireOwner(actor, from.owner_id)
      const to = await ownHost(w, actor, body.host)
      requireTwo(from, to)
      Object.assign(w.changeSet, { kind: 'move', reason: body.reason || null })
      // It keeps the date and the permits that it was given, which may not be this capture's.
      const differs = sample.mesmo_captura && CAPTURE_FIELDS.some((name) => sample[name] !== to[name])
      await updateEntity(
        w,
        'sample',
        sample,
        { host_id: to.id, ...(differs && { mesmo_captura: false }) },
        'move',
      )
      return { id: await changeSetUuid(w) }
    }),

  'corrections.link': ({ actor, body, write }) =>
    write(async (w) => {
      const host = await ownHost(w, actor, body.host)
      Object.assign(w.changeSet, { kind: body.same_as ? 'link' : 'unlink', reason: body.reason || null })
      if (body.same_as) await linkCaptures(w, actor, host, await ownHost(w, actor, body.same_as))
      else if ((await otherCaptures(w.db, [host])).length === 0)
        throw badRequest('Este animal não tem outras capturas.')
      else await updateEntity(w, 'host', host, { animal_link: newUuid() }, 'unlink')
      return { id: await changeSetUuid(w) }
    }),
} satisfies Routes
