import { z } from 'zod'
import { GENERAL_ERRORS } from '../domain/app-error.ts'
import { fieldEntries, type LooseValues } from '../domain/catalogue/entities.ts'
import { serverDraftSchema } from '../domain/deposit/drafts.ts'
import { type DepositEntity, recordHeadSchema } from '../domain/deposit/row.ts'
import type { RowSave, SentValues } from '../domain/deposit/save.ts'
import type { Api } from './api.ts'
import { reword } from './errors.ts'

/** Says what failed and then, where the server told, why. A conflict already says both. */
export function failure(what: string) {
  return reword(({ message, status }) => {
    if (status === 409) return undefined
    if (message === GENERAL_ERRORS.REQUEST_ERROR) return what
    return `${what}${what.endsWith('.') ? '' : ':'} ${message}`
  })
}

/** Our server takes the changes with their version. A base server has no versions, and wants the whole row. */
export async function editBody(
  entity: DepositEntity,
  { version, values }: RowSave,
  read: () => Promise<object>,
): Promise<SentValues> {
  if (typeof version === 'number') return { ...values, version }
  const stored = (await read()) as LooseValues
  const kept = fieldEntries(entity).flatMap(([name]) => (stored[name] == null ? [] : [[name, stored[name]]]))
  return { ...Object.fromEntries(kept), ...values }
}

export function listServerDrafts(api: Api) {
  return api.list('/api/ext/drafts/', serverDraftSchema).catch(failure('Erro ao listar rascunhos'))
}

export function discardServerDraft(api: Api, { entity, id }: { entity: string; id: number }) {
  return api.delete(`/api/ext/drafts/${entity}/${id}/`).catch(failure('Erro ao descartar rascunho'))
}

/** What names a record. On a base server a record's id need not be its sample's. */
export async function readRecordHead(api: Api, id: number) {
  const { registro } = await api
    .get(`/api/specimens/registros/${id}/detalhes/`, z.object({ registro: recordHeadSchema }))
    .catch(
      reword(({ message }) =>
        message === GENERAL_ERRORS.REQUEST_ERROR ? 'Erro ao carregar dados do registro' : `Erro: ${message}`,
      ),
    )
  return registro
}
