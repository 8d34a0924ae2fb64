import { sql } from 'kysely'
import { fold } from '../../../domain/text.ts'
import { alreadyFinished, readDraft } from '../deposit/drafts.ts'
import { answerRepeat, givenUuid } from '../deposit/repeats.ts'
import { countOf } from '../deposit/requests.ts'
import type { Routes } from '../../store/calls/routes.ts'
import { requireVersion } from '../../store/changes/input.ts'
import { fromRow } from '../../store/rows/rows.ts'
import { deleteEntity, insertEntity, updateEntity } from '../../store/changes/apply.ts'
import { invalid } from '../../platform/http/errors.ts'
import { offsetOf, paged } from '../../platform/http/paging.ts'
import { filteredRecords } from '../../store/list/filter.ts'
import { markedWith, otherCaptures } from './captures.ts'
import { presentHost, presentHosts, readStatuses } from './present.ts'
import {
  editHost,
  findOwnByUuid,
  finishDraft,
  readNewHost,
  requireHost,
  requireOwnHost,
  selectedHosts,
} from './save.ts'
import { draftHosts, liveHosts } from '../../store/visibility/find.ts'
import { moveToBin } from '../../store/visibility/bin.ts'

export const hostRoutes = {
  'hosts.create': ({ actor, body, write }) =>
    write(async (writer) => {
      const values = await readNewHost(writer.db, body)
      const earlier = await findOwnByUuid(writer.db, actor, values.uuid)
      if (earlier && !earlier.is_draft)
        return answerRepeat(earlier, values, await presentHost(writer.db, actor, earlier))
      const host = earlier
        ? await finishDraft(writer, earlier, values)
        : await insertEntity(writer, 'host', values)
      return presentHost(writer.db, actor, host)
    }),

  'hosts.saveDraft': ({ actor, body, write }) =>
    write(async (writer) => {
      const draft = await readDraft(writer.db, 'host', body)
      const earlier = body.id
        ? await requireOwnHost(writer.db, actor, body.id)
        : await findOwnByUuid(writer.db, actor, body.uuid)
      if (earlier && !earlier.is_draft) throw alreadyFinished()
      const host = earlier
        ? await updateEntity(writer, 'host', earlier, draft)
        : await insertEntity(writer, 'host', { ...draft, uuid: givenUuid(body.uuid), owner_id: actor.id })
      return presentHost(writer.db, actor, host)
    }),

  async 'hosts.list'({ ctx, actor, query, request }) {
    const { search, individual_mark: mark, mine, is_draft } = query
    let hosts = is_draft ? draftHosts(ctx.db.read, actor) : liveHosts(ctx.db.read)
    if (mine) hosts = hosts.where('owner_id', 'in', actor.ownerIds)
    if (mark) hosts = hosts.where('id', 'in', markedWith(ctx.db.read, [mark]))
    if (search) {
      const viewer = { dialect: ctx.db.dialect, ownerIds: actor.ownerIds }
      hosts = hosts.where(
        'id',
        'in',
        filteredRecords(ctx.db.read, { search }, viewer, 'all').select('r.host_id'),
      )
    }
    // Studies number their animals from 1, and "1" starts a word in a great many hosts.
    const exactFirst = sql`case when lower(other_catalog_numbers) = lower(${search}) then 0 else 1 end`
    const rows = await hosts
      .selectAll()
      .$if(!!search, (found) => found.orderBy(exactFirst))
      .orderBy('id', 'desc')
      .limit(query.page_size)
      .offset(offsetOf(query))
      .execute()
    const results = await presentHosts(
      ctx.db.read,
      actor,
      rows.map((row) => fromRow('host', row)),
    )
    return paged(request, query, results, await countOf(hosts))
  },

  'hosts.read': async ({ ctx, actor, params }) =>
    presentHost(ctx.db.read, actor, await requireHost(ctx.db.read, actor, params.id)),

  async 'hosts.status'({ ctx, actor, params }) {
    const host = await requireHost(ctx.db.read, actor, params.id)
    return { id: host.id, ...(await readStatuses(ctx.db.read, [host]))(host) }
  },

  'hosts.advance': ({ actor, params, body: { next_step: step }, write }) =>
    write(async (writer) => {
      const host = await requireOwnHost(writer.db, actor, params.id)
      if (!(await readStatuses(writer.db, [host]))(host).available_steps[step])
        throw invalid({
          next_step: [`Salve ${host.is_draft ? 'o hospedeiro' : 'uma amostra'} antes desta etapa.`],
        })
      await writer.db
        .insertInto('host_steps')
        .values({ host_id: host.id, step })
        .onConflict((conflict) => conflict.column('host_id').doUpdateSet({ step }))
        .execute()
      return presentHost(writer.db, actor, host)
    }),

  'hosts.update': ({ actor, params, body, write }) =>
    write(async (writer) => {
      const host = await requireOwnHost(writer.db, actor, params.id)
      await requireVersion(body.version, host, () => presentHost(writer.db, actor, host))
      const saved = host.is_draft
        ? await finishDraft(writer, host, await readNewHost(writer.db, body))
        : await editHost(writer, host, body)
      return presentHost(writer.db, actor, saved)
    }),

  'hosts.delete': ({ actor, params, write }) =>
    write(async (writer) => {
      const host = await requireOwnHost(writer.db, actor, params.id)
      await (host.is_draft ? deleteEntity(writer, 'host', host) : moveToBin(writer, { host, sample: null }))
    }),

  'hosts.correctSpecies': ({ actor, body, write }) =>
    write(async (writer) => {
      const hosts = await selectedHosts(writer.db, actor, body)
      if (hosts.length === 0) throw invalid({ host_ids: ['Selecione pelo menos um registro.'] })
      const species = fold(body.scientific_name)
      const renamed = hosts.filter((host) => fold(host.scientific_name ?? '') !== species)
      const other_captures = await presentHosts(writer.db, actor, await otherCaptures(writer.db, renamed))
      let corrected = 0
      for (const host of hosts)
        if ((await editHost(writer, host, body)).version !== host.version) corrected += 1
      return { corrected, unchanged: hosts.length - corrected, other_captures }
    }),
} satisfies Routes
