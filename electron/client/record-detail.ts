import { z } from 'zod'
import { detailFailure } from './deposit.ts'
import { hasStatus } from '../domain/app-error.ts'
import { withoutPeople } from '../domain/catalogue/entities.ts'
import { COLLECTION_FIELDS } from '../domain/catalogue/sample.ts'
import { asSeenBy } from '../domain/records/ownership.ts'
import { detailSchema, type InfoRequest, type RecordDetail, type Subject } from '../domain/records/schemas.ts'
import { squash } from '../domain/text.ts'
import type { Api } from './api.ts'
import { reword } from './errors.ts'
import type { Caller } from './records.ts'

const objectSchema = z.record(z.string(), z.unknown())

/** The base API does not fix these names, so the forms' are taken too, in camel or snake case. */
function withCollectionNames(collection: unknown): unknown {
  const given = objectSchema.safeParse(Array.isArray(collection) ? collection[0] : collection).data
  if (!given) return null
  const bySpelling = new Map(Object.entries(given).map(([name, value]) => [squash(name), value]))
  return Object.fromEntries(
    Object.entries(COLLECTION_FIELDS).map(([name, field]) => [
      name,
      given[name] ?? bySpelling.get(squash(field.formName)),
    ]),
  )
}

const lenientDetail = z.preprocess((body) => {
  const given = objectSchema.safeParse(body).data ?? {}
  return {
    ...given,
    registro: given.registro ?? given,
    colecao: withCollectionNames(given.colecao),
  }
}, detailSchema)

/** Null when there is no such record. A base server may offer either of the two detail calls. */
export async function fetchDetail(
  { api, user }: Caller,
  { kind, id }: Subject,
): Promise<RecordDetail | null> {
  const calls =
    kind === 'host'
      ? (['records.hostDetail'] as const)
      : (['records.detail', 'records.specimenDetail'] as const)
  for (const name of calls) {
    const detail = await api
      .read(lenientDetail, name, { id })
      .catch((error: unknown) => (hasStatus(error, 404) ? null : detailFailure(error)))
    if (!detail) continue
    const registro = asSeenBy(detail.registro, user)
    if (registro.is_owner) return { ...detail, registro }
    return {
      ...detail,
      registro,
      hospedeiro: detail.hospedeiro && withoutPeople('host', detail.hospedeiro),
      amostra: detail.amostra && withoutPeople('sample', detail.amostra),
      colecao: detail.colecao && withoutPeople('sample', detail.colecao),
      aliquotas: detail.aliquotas.map((aliquot) => withoutPeople('aliquot', aliquot)),
      diagnosticos: detail.diagnosticos.map((diagnosis) => withoutPeople('diagnosis', diagnosis)),
    }
  }
  return null
}

const DELETE_ERRORS: Record<number, string> = {
  403: 'Você não tem permissão para deletar este registro.',
  404: 'Registro não encontrado. Pode ter sido removido anteriormente.',
  500: 'Erro no servidor.',
}

export function deleteRecord(api: Api, { kind, id }: Subject): Promise<void> {
  return api
    .call(kind === 'host' ? 'hosts.delete' : 'records.delete', { id })
    .catch(reword(({ status }) => DELETE_ERRORS[status ?? 0]))
}

const REQUEST_ERRORS: Record<number, string> = {
  401: 'Não autorizado. Faça login novamente.',
  403: 'Acesso negado.',
  404: 'Endpoint não encontrado',
  500: 'Erro interno do servidor',
}

export async function requestInformation(api: Api, request: InfoRequest): Promise<void> {
  await api.send('records.requestInfo', request).catch(
    reword(({ status, code, message }) => {
      // Our server tells a missing record from a missing call.
      if (code === 'not_found' && message.startsWith('Registro')) return undefined
      return REQUEST_ERRORS[status ?? 0]
    }),
  )
}
