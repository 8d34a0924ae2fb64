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
  writer: Writer,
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
  const along = (await otherCaptures(writer.db, [host])).filter(({ owner_id }) => owns(actor, owner_id))
  await applyChanges(
    writer,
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
    write(async (writer) => {
      const [kept, merged] = [
        await ownHost(writer, actor, body.kept),
        await ownHost(writer, actor, body.merged),
      ]
      requireTwo(kept, merged)
      await requireVersion(body.kept_version, kept, () => null)
      await requireVersion(body.merged_version, merged, () => null)
      Object.assign(writer.changeSet, { kind: 'merge', reason: body.reason || null })
      await mergeHosts(writer, kept, merged, body.take)
      return { id: await changeSetUuid(writer) }
    }),

  'corrections.move': ({ actor, body, write }) =>
    write(async (writer) => {
      const { sample, host: from } = await findListed(writer.db, { kind: 'sample', id: body.sample_id })
      if (!sample) throw notFound('Amostra não encontrada.')
      requireOwner(actor, from.owner_id)
      const to = await ownHost(writer, actor, body.host)
      requireTwo(from, to)
      Object.assign(writer.changeSet, { kind: 'move', reason: body.reason || null })
      // It keeps the date and the permits that it was given, which may not be this capture's.
      const differs = sample.mesmo_captura && CAPTURE_FIELDS.some((name) => sample[name] !== to[name])
      await updateEntity(
        writer,
        'sample',
        sample,
        { host_id: to.id, ...(differs && { mesmo_captura: false }) },
        'move',
      )
      return { id: await changeSetUuid(writer) }
    }),

  'corrections.link': ({ actor, body, write }) =>
    write(async (writer) => {
      const host = await ownHost(writer, actor, body.host)
      Object.assign(writer.changeSet, { kind: body.same_as ? 'link' : 'unlink', reason: body.reason || null })
      if (body.same_as) await linkCaptures(writer, actor, host, await ownHost(writer, actor, body.same_as))
      else if ((await otherCaptures(writer.db, [host])).length === 0)
        throw badRequest('Este animal não tem outras capturas.')
      else await updateEntity(writer, 'host', host, { animal_link: newUuid() }, 'unlink')
      return { id: await changeSetUuid(writer) }
    }),
} satisfies Routes
