import type { CallTo, Routes } from '../../store/calls/routes.ts'
import { type Actor, requireOwner } from '../../store/visibility/actor.ts'
import { alreadyFinished, finishing, readDraft } from '../deposit/drafts.ts'
import { type Db, findSample, liveSamples, type SampleWithHost } from '../../store/visibility/find.ts'
import { answerRepeat, givenUuid } from '../deposit/repeats.ts'
import { countOf, refuseWith } from '../deposit/requests.ts'
import { readValues, requireVersion } from '../../store/changes/input.ts'
import { fromRow } from '../../store/rows/rows.ts'
import { insertEntity, updateEntity } from '../../store/changes/apply.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { invalid, notFound } from '../../platform/http/errors.ts'
import { offsetOf, paged } from '../../platform/http/paging.ts'
import { filteredRecords, viewerOf } from '../../store/list/filter.ts'
import { presentSample } from './present.ts'
import { findEarlier, findNamedHost, missingHost } from './save.ts'

async function requireSample(db: Db, actor: Actor, id: number): Promise<SampleWithHost> {
  const found = await findSample(db, actor, id)
  if (!found) throw notFound('Amostra não encontrada.')
  return found
}

async function storeDraft(writer: Writer, actor: Actor, body: CallTo<'samples.create'>['body']) {
  const host = await findNamedHost(writer.db, actor, body)
  if (!host) throw invalid(missingHost(body))
  const draft = await readDraft(writer.db, 'sample', body)
  const earlier = body.id
    ? (await requireSample(writer.db, actor, body.id)).sample
    : await findEarlier(writer.db, actor, host, body.uuid)
  if (earlier && !earlier.is_draft) throw alreadyFinished()
  const sample = earlier
    ? await updateEntity(writer, 'sample', earlier, { ...draft, host_id: host.id })
    : await insertEntity(writer, 'sample', { ...draft, uuid: givenUuid(body.uuid), host_id: host.id })
  return presentSample(actor, sample, host)
}

export const sampleRoutes = {
  'samples.create': ({ actor, body, write }) =>
    write(async (writer) => {
      if (body.is_draft) return storeDraft(writer, actor, body)
      const host = await findNamedHost(writer.db, actor, body)
      const reading = readValues(writer.db, 'sample', body, undefined, host)
      if (!host) return refuseWith(missingHost(body), reading)
      const values = await reading
      const earlier = await findEarlier(writer.db, actor, host, values.uuid)
      if (earlier && !earlier.is_draft)
        return answerRepeat(earlier, values, presentSample(actor, earlier, host))
      const sample = earlier
        ? await updateEntity(writer, 'sample', earlier, { ...finishing('sample'), ...values })
        : await insertEntity(writer, 'sample', { ...values, host_id: host.id })
      return presentSample(actor, sample, host)
    }),

  'samples.saveDraft': ({ actor, body, write }) => write((writer) => storeDraft(writer, actor, body)),

  async 'samples.list'({ ctx, actor, query, request }) {
    let samples = liveSamples(ctx.db.read)
    const { search, mine, hospedeiro } = query
    if (search) {
      // The search alone picks the rows. Beside a condition on hosts, SQLite would go through its matches once a host.
      const filter = { search, filtro_responsavel: mine ? 'minhas' : 'todas' } as const
      let found = filteredRecords(ctx.db.read, filter, viewerOf(ctx, actor)).select('r.sample_id')
      if (hospedeiro) found = found.where('r.host_id', '=', hospedeiro)
      samples = samples.where('samples.id', 'in', found)
    } else {
      if (hospedeiro) samples = samples.where('host_id', '=', hospedeiro)
      if (mine) samples = samples.where('owner_id', 'in', actor.ownerIds)
    }
    const rows = await samples
      .selectAll('samples')
      .select(['hosts.owner_id', 'hosts.catalog_number'])
      .orderBy('samples.id', query.hospedeiro ? 'asc' : 'desc')
      .limit(query.page_size)
      .offset(offsetOf(query))
      .execute()
    const wanted = query.fields && ['id', ...query.fields.split(',').map((name) => name.trim())]
    const results = rows.map((row) => {
      const sample = presentSample(actor, fromRow('sample', row), row)
      return wanted
        ? Object.fromEntries(Object.entries(sample).filter(([name]) => wanted.includes(name)))
        : sample
    })
    return paged(request, query, results, await countOf(samples))
  },

  async 'samples.read'({ ctx, actor, params }) {
    const { sample, host } = await requireSample(ctx.db.read, actor, params.id)
    return presentSample(actor, sample, host)
  },

  'samples.update': ({ actor, params, body, write }) =>
    write(async (writer) => {
      const { sample, host } = await requireSample(writer.db, actor, params.id)
      if (sample.is_draft) throw notFound('Amostra não encontrada.')
      requireOwner(actor, host.owner_id)
      await requireVersion(body.version, sample, () => presentSample(actor, sample, host))
      const changes = await readValues(writer.db, 'sample', body, sample)
      return presentSample(actor, await updateEntity(writer, 'sample', sample, changes), host)
    }),
} satisfies Routes
