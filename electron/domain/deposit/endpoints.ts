import { DEPOSIT_EXTRAS } from './row.ts'
import { idParams, type Endpoints } from '../endpoint.ts'
import { draftEntitySchema, serverDraftSchema } from './drafts.ts'

export const depositEndpoints = {
  'deposit.drafts': {
    route: 'GET /api/ext/drafts/',
    summary: "The caller's drafts of hosts and samples, the newest first",
    access: 'member',
    capability: DEPOSIT_EXTRAS,
    lists: serverDraftSchema,
    window: true,
    failure: 'Erro ao listar rascunhos',
  },
  'deposit.discardDraft': {
    route: 'DELETE /api/ext/drafts/:entity/:id/',
    summary: 'Discard a draft',
    access: 'member',
    params: idParams.extend({ entity: draftEntitySchema }),
    window: true,
    failure: 'Erro ao descartar rascunho',
  },
} as const satisfies Endpoints
