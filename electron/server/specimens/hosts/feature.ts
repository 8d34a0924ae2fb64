import { sql } from 'kysely'
import { z } from 'zod'
import { DEPOSIT_EXTRAS } from '../../../domain/deposit/row.ts'
import {
  hostSchema,
  hostSelectionShape,
  hostStatusSchema,
  IDENTIFICATION_FIELDS,
  speciesCorrectionSchema,
} from '../../../domain/hosts/schemas.ts'
import { WORKFLOW_STEPS } from '../../../domain/hosts/workflow.ts'
import { pageOf } from '../../../domain/page.ts'
import { alreadyFinished, draftRoutes, draftShape, readDraft } from '../deposit/drafts.ts'
import { answerRepeat, givenUuid } from '../deposit/repeats.ts'
import { bodyOf, countOf } from '../deposit/requests.ts'
import { createHost } from '../../store/changes/create.ts'
import { requireVersion } from '../../store/changes/input.ts'
import { fromRow } from '../../store/rows/rows.ts'
import { deleteEntity, insertEntity, updateEntity } from '../../store/changes/store.ts'
import type { Feature } from '../../platform/http/feature.ts'
import { invalid } from '../../platform/http/errors.ts'
import { offsetOf, paged, pageQuery } from '../../platform/http/paging.ts'
import { defineRoute, idParams } from '../../platform/http/route.ts'
import { filteredRecords } from '../../store/list/filter.ts'
import { presentHost, presentHosts, readStatuses } from './present.ts'
import {
  binHost,
  editHost,
  findOwnByUuid,
  finishDraft,
  readNewHost,
  requireHost,
  requireOwnHost,
  selectedHosts,
} from './save.ts'

const create = defineRoute({
  method: 'POST',
  path: '/api/hospedeiros/',
  summary: 'Create a host, or finish the draft that has the same UUID',
  access: 'member',
  status: 201,
  body: bodyOf('host', {}),
  returns: hostSchema,
  handler: ({ actor, body, write }) =>
    write(async (w) => {
      const values = await readNewHost(w.db, body)
      const earlier = await findOwnByUuid(w.db, actor, values.uuid)
      if (earlier && !earlier.is_draft)
        return answerRepeat(earlier, values, await presentHost(w.db, actor, earlier))
      const host = earlier ? await finishDraft(w, earlier, values) : await createHost(w, actor.id, values)
      return presentHost(w.db, actor, host)
    }),
})

const saveDraft = defineRoute({
  method: 'POST',
  path: '/api/hospedeiros/save_draft/',
  summary: 'Store an unfinished host, however incomplete',
  access: 'member',
  status: 201,
  body: bodyOf('host', draftShape),
  returns: hostSchema,
  handler: ({ actor, body, write }) =>
    write(async (w) => {
      const draft = await readDraft(w.db, 'host', body)
      const earlier = body.id
        ? await requireOwnHost(w.db, actor, body.id)
        : await findOwnByUuid(w.db, actor, body.uuid)
      if (earlier && !earlier.is_draft) throw alreadyFinished()
      const host = earlier
        ? await updateEntity(w, 'host', earlier, draft)
        : await insertEntity(w, 'host', { ...draft, uuid: givenUuid(body.uuid), owner_id: actor.id })
      return presentHost(w.db, actor, host)
    }),
})

const yesOrNo = z.stringbool().optional()

const list = defineRoute({
  method: 'GET',
  path: '/api/hospedeiros/with_status/',
  summary: 'List hosts with their status, the newest first',
  access: 'member',
  query: pageQuery.extend({
    search: z.string().trim().max(200).optional().describe('As in the records list, so it finds no draft'),
    individual_mark: z.string().max(100).optional(),
    mine: yesOrNo,
    is_draft: yesOrNo,
  }),
  returns: pageOf(hostSchema),
  async handler({ ctx, actor, query, request }) {
    const { search, individual_mark: mark, mine, is_draft } = query
    let hosts = ctx.db.read
      .selectFrom('hosts')
      .where('deleted_at', 'is', null)
      .where('is_draft', '=', is_draft ? 1 : 0)
    if (mine || is_draft) hosts = hosts.where('owner_id', 'in', is_draft ? [actor.id] : actor.ownerIds)
    if (mark) {
      hosts = hosts
        .where('individual_mark', 'is not', null)
        .where(sql`lower(individual_mark)`, '=', sql`lower(${mark.trim()})`)
    }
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
})

const read = defineRoute({
  method: 'GET',
  path: '/api/hospedeiros/:id/',
  summary: 'One host',
  access: 'member',
  params: idParams,
  returns: hostSchema,
  handler: async ({ ctx, actor, params }) =>
    presentHost(ctx.db.read, actor, await requireHost(ctx.db.read, actor, params.id)),
})

const status = defineRoute({
  method: 'GET',
  path: '/api/hospedeiros/:id/status/',
  summary: "A host's status, open steps and possible actions",
  access: 'member',
  params: idParams,
  returns: hostStatusSchema,
  async handler({ ctx, actor, params }) {
    const host = await requireHost(ctx.db.read, actor, params.id)
    return { id: host.id, ...(await readStatuses(ctx.db.read, [host]))(host) }
  },
})

const advance = defineRoute({
  method: 'POST',
  path: '/api/hospedeiros/:id/advance_workflow/',
  summary: 'Move a host on to a step that is open to it',
  access: 'member',
  params: idParams,
  body: z.object({
    next_step: z.enum(WORKFLOW_STEPS, `Use uma destas etapas: ${WORKFLOW_STEPS.join(', ')}.`),
  }),
  returns: hostSchema,
  handler: ({ actor, params, body: { next_step: step }, write }) =>
    write(async (w) => {
      const host = await requireOwnHost(w.db, actor, params.id)
      if (!(await readStatuses(w.db, [host]))(host).available_steps[step])
        throw invalid({
          next_step: [`Salve ${host.is_draft ? 'o hospedeiro' : 'uma amostra'} antes desta etapa.`],
        })
      await w.db
        .insertInto('host_steps')
        .values({ host_id: host.id, step })
        .onConflict((conflict) => conflict.column('host_id').doUpdateSet({ step }))
        .execute()
      return presentHost(w.db, actor, host)
    }),
})

const update = defineRoute({
  method: 'PUT',
  path: '/api/hospedeiros/:id/',
  summary: 'Change the fields sent, or finish a draft',
  access: 'member',
  params: idParams,
  body: bodyOf('host', {}),
  returns: hostSchema,
  handler: ({ actor, params, body, write }) =>
    write(async (w) => {
      const host = await requireOwnHost(w.db, actor, params.id)
      await requireVersion(body.version, host, () => presentHost(w.db, actor, host))
      const saved = host.is_draft
        ? await finishDraft(w, host, await readNewHost(w.db, body))
        : await editHost(w, host, body)
      return presentHost(w.db, actor, saved)
    }),
})

const remove = defineRoute({
  method: 'DELETE',
  path: '/api/hospedeiros/:id/',
  summary: 'Move a host and its samples to the bin, or discard a draft',
  access: 'member',
  params: idParams,
  handler: ({ actor, params, write }) =>
    write(async (w) => {
      const host = await requireOwnHost(w.db, actor, params.id)
      await (host.is_draft ? deleteEntity(w, 'host', host) : binHost(w, host))
    }),
})

const correctSpecies = defineRoute({
  method: 'POST',
  path: '/api/ext/hosts/species/',
  summary: 'Correct the species of many hosts: all of them, or none',
  access: 'member',
  body: z.object({
    ...hostSelectionShape,
    scientific_name: z.string('Nome científico é obrigatório').trim().min(1, 'Nome científico é obrigatório'),
    ...Object.fromEntries(IDENTIFICATION_FIELDS.map((name) => [name, z.string().nullish()])),
  }),
  returns: speciesCorrectionSchema,
  handler: ({ actor, body, write }) =>
    write(async (w) => {
      const hosts = await selectedHosts(w.db, actor, body)
      if (hosts.length === 0) throw invalid({ host_ids: ['Selecione pelo menos um registro.'] })
      let corrected = 0
      for (const host of hosts) if ((await editHost(w, host, body)).version !== host.version) corrected += 1
      return { corrected, unchanged: hosts.length - corrected }
    }),
})

export const hostsFeature: Feature = {
  capabilities: [DEPOSIT_EXTRAS],
  routes: [create, saveDraft, list, read, status, advance, update, remove, correctSpecies, ...draftRoutes],
}
