import { z } from 'zod'
import { GENERAL_ERRORS } from '../domain/app-error.ts'
import { fieldEntries, type LooseValues } from '../domain/catalogue/entities.ts'
import { type DepositEntity, recordHeadSchema } from '../domain/deposit/row.ts'
import type { RowSave, SentValues } from '../domain/deposit/save.ts'
import type { Api } from './api.ts'
import { reword } from './errors.ts'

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

export const detailFailure = reword(({ message }) =>
  message === GENERAL_ERRORS.REQUEST_ERROR ? 'Erro ao carregar dados do registro' : `Erro: ${message}`,
)

/** What names a record. On a base server a record's id need not be its sample's. */
export async function readRecordHead(api: Api, id: number) {
  const { registro } = await api
    .read(z.object({ registro: recordHeadSchema }), 'records.specimenDetail', { id })
    .catch(detailFailure)
  return registro
}
