import { z } from 'zod'
import { joined } from '../animals/describe.ts'
import { pageQuery } from '../page.ts'
import { formatDate } from '../parse/date.ts'
import { oneOf, optionalText, uuidSchema } from '../shipments/schemas.ts'

/**
 * A finding is open until a person says that it was notified, or dismisses it. If its positive is corrected, deleted or
 * undone, an open one is withdrawn, and a notified one is retracted until a person says that the authority was told.
 */
export const FINDING_STATES = {
  open: 'A notificar',
  retracted: 'A retificar',
  notified: 'Notificado',
  rectified: 'Retificado',
  dismissed: 'Dispensado',
  withdrawn: 'Não é mais positivo',
} as const

export type FindingState = keyof typeof FINDING_STATES

/** Those that wait for a person. */
export const PENDING_STATES: readonly FindingState[] = ['open', 'retracted']

/** What a finding becomes when its positive is gone, and when it is back. */
export const WHEN_GONE: Partial<Record<FindingState, FindingState>> = {
  open: 'withdrawn',
  notified: 'retracted',
}
export const WHEN_BACK: Partial<Record<FindingState, FindingState>> = {
  withdrawn: 'open',
  retracted: 'notified',
  rectified: 'open',
}

/** What a finding loses as it is opened again. Its history keeps it. */
export const UNSETTLED = {
  settled_at: null,
  settled_by: null,
  notified_date: null,
  authority: null,
  protocol: null,
  remark: null,
}

export const FINDING_ACTIONS = {
  notify: 'Registrar notificação',
  rectify: 'Registrar retificação',
  dismiss: 'Dispensar',
  reopen: 'Reabrir',
} as const

export type FindingAction = keyof typeof FINDING_ACTIONS

/** What each action makes of the states that it applies to. */
export const OUTCOMES: Record<FindingAction, Partial<Record<FindingState, FindingState>>> = {
  // The authority may have been told before the result was corrected, and nobody had recorded it.
  notify: { open: 'notified', withdrawn: 'retracted' },
  rectify: { retracted: 'rectified' },
  dismiss: { open: 'dismissed' },
  reopen: { notified: 'open', dismissed: 'open', rectified: 'retracted' },
}

export const FINDINGS_PAGE = '/notificacoes'

export function noticeLink(uuid: string): string {
  return `${FINDINGS_PAGE}?aviso=${uuid}`
}

export function findingLink(uuid: string): string {
  return `${FINDINGS_PAGE}/${uuid}`
}

const text = z.string().nullable()

export const findingSchema = z.object({
  uuid: z.string(),
  notice_uuid: z.string(),
  created_at: z.string(),
  subject: z.string(),
  pathogen: z.string(),
  event_date: text,
  /** Null once the record is gone, and for a pool. */
  host_uuid: text,
  state: oneOf(FINDING_STATES),
  settled_at: text,
  settled_by: text,
  notified_date: text,
  authority: text,
  protocol: text,
  remark: text,
})

export type Finding = z.infer<typeof findingSchema>

export const findingQuerySchema = pageQuery.extend({
  notice: uuidSchema.optional(),
  state: oneOf({ pending: '', ...FINDING_STATES }).optional(),
})

export const settlementSchema = z
  .object({
    action: oneOf(FINDING_ACTIONS),
    /** These findings, or else every open one of `notice`. */
    uuids: z.array(uuidSchema).min(1).max(1000).optional(),
    notice: uuidSchema.optional(),
    /** As typed. Blank is today. */
    notified_date: optionalText(),
    authority: optionalText(),
    protocol: optionalText(),
    remark: optionalText(1000),
  })
  .refine(({ uuids, notice }) => !uuids !== !notice, 'Informe os achados ou o aviso.')

export type Settlement = z.output<typeof settlementSchema>

/** "Notificado em 05/04/2026 · Vigilância de Campinas · nº 123". */
export function describeSettlement({ notified_date, authority, protocol, remark }: Finding): string {
  return joined(
    notified_date && `Notificado em ${formatDate(notified_date)}`,
    authority,
    protocol && `nº ${protocol}`,
    remark,
  )
}
