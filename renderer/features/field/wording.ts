import { describeUnsent, type Unsent } from '../../../electron/domain/field/unsent.ts'
import type { SyncOutcome } from '../../../electron/domain/sync/schemas.ts'
import { counted, formatInstant } from '../../ui/format.ts'

export const DISPUTES_PAGE = '/campo/divergencias'

/** What a sync may change that no live refresh follows. */
export const SYNCED = ['sync.', 'preprinted.']

export function describeProjects(projects: readonly string[] | null): string {
  return projects ? projects.join(', ') : 'Todos'
}

export function describeLastSync(at: string | null): string {
  return at ? formatInstant(at) : 'Nunca'
}

/** Drafts are left out: no sync sends them. */
export function describeWaiting(unsent: Unsent): string {
  const waiting = describeUnsent({ ...unsent, drafts: 0 })
  return waiting ? `A enviar: ${waiting}.` : 'Nada a enviar.'
}

export function describeOutcome({ sent, received }: SyncOutcome): string {
  if (sent + received === 0) return 'Sincronizado. Não havia nada de novo.'
  const out = counted(sent, 'alteração enviada', 'alterações enviadas')
  return `Sincronizado: ${out} e ${counted(received, 'item recebido', 'itens recebidos')}.`
}
