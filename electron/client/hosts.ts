import { failure } from './errors.ts'
import type { TypedForm } from '../domain/deposit/drafts.ts'
import type { RowSave, SentValues } from '../domain/deposit/save.ts'
import { measurementUnits } from '../domain/hosts/measurement-units.ts'
import type { Host } from '../domain/hosts/schemas.ts'
import type { Api } from './api.ts'
import { editBody } from './deposit.ts'

/** Each measurement goes with its unit, and a host is never itself published. */
function payload(values: SentValues): SentValues {
  return { ...values, ...measurementUnits((name) => values[name] != null), arctos: false }
}

async function createHost(api: Api, values: SentValues): Promise<Host> {
  const host = await api.call('hosts.create', payload({ sex: 'D', vitality: 'vivo', ...values }))
  // The host is saved whether or not the step is noted, and saying otherwise would invite a second copy.
  await api.send('hosts.advance', { id: host.id, next_step: 'amostragem' }).catch(() => undefined)
  return host
}

async function updateHost(api: Api, id: number, save: RowSave): Promise<Host> {
  const body = await editBody('host', save, () => api.call('hosts.read', { id }))
  return api.call('hosts.update', { ...payload(body), id })
}

export function saveHost(api: Api, save: RowSave): Promise<Host> {
  const saving = save.id ? updateHost(api, save.id, save) : createHost(api, save.values)
  return saving.catch(failure('Erro ao salvar os dados do hospedeiro.'))
}

export async function saveHostDraft(api: Api, values: SentValues, form: TypedForm): Promise<void> {
  await api.send('hosts.saveDraft', { ...payload(values), draft_form: form })
}
