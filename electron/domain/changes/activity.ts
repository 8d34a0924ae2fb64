import { z } from 'zod'
import { counted } from '../counts.ts'
import { rowChangeSchema } from './schemas.ts'

export const activitySchema = z.object({
  id: z.string(),
  at: z.string(),
  user: z.string(),
  workstation: z.string().nullable(),
  summary: z.string(),
  reason: z.string().nullable(),
  /** Its first rows, among those that the caller owns. Only a change has values. */
  rows: z.array(rowChangeSchema),
  has_more_rows: z.boolean(),
  undone_at: z.string().nullable(),
  /** Why it cannot be undone here. */
  refusal: z.string().nullable(),
})

export type Activity = z.infer<typeof activitySchema>

export interface Tally {
  entity: string
  action: string
  rows: number
}

const NOUNS: Record<string, [string, string?]> = {
  host: ['hospedeiro'],
  sample: ['amostra'],
  aliquot: ['tubo'],
  diagnosis: ['teste'],
  assay: ['ensaio'],
  run: ['corrida'],
  box: ['caixa'],
  box_check: ['conferência de caixa', 'conferências de caixa'],
  freezer_failure: ['falha de freezer', 'falhas de freezer'],
  attachment: ['anexo'],
  permit: ['licença'],
  shipment: ['remessa'],
  shipment_item: ['tubo de remessa', 'tubos de remessa'],
  pool: ['pool'],
  pool_result: ['resultado de pool', 'resultados de pool'],
  package: ['pacote'],
  package_tube: ['tubo de pacote', 'tubos de pacote'],
  shipment_reply: ['resposta de parceiro', 'respostas de parceiro'],
  partner_result: ['resultado de parceiro', 'resultados de parceiro'],
  recipient: ['destinatário'],
  sample_request: ['solicitação', 'solicitações'],
  requested_sample: ['amostra solicitada', 'amostras solicitadas'],
}

const VERBS: Record<string, string> = { create: 'cadastrou', delete: 'removeu', restore: 'restaurou' }
/** A move shows as the change of its tube. */
const EVENT_NOUNS: Record<string, [string, string?]> = {
  withdrawal: ['retirada'],
  derivation: ['derivação', 'derivações'],
  thaw: ['descongelamento'],
  loan: ['envio'],
  return: ['devolução', 'devoluções'],
  receipt: ['recebimento'],
  correction: ['correção de quantidade', 'correções de quantidade'],
  disposal: ['descarte'],
  failure: ['tubo atingido', 'tubos atingidos'],
  undo: ['estorno'],
}
const LIST = new Intl.ListFormat('pt-BR')

/** "2 hospedeiros e 1 amostra". */
export function countRows(rows: Partial<Record<string, number>>): string {
  return LIST.format(
    Object.entries(NOUNS).flatMap(([entity, [one, many]]) =>
      rows[entity] ? counted(rows[entity], one, many) : [],
    ),
  )
}

/** "Cadastrou 12 hospedeiros e 36 amostras; alterou 1 tubo". */
export function describeTallies(tallies: readonly Tally[]): string {
  const byVerb = Map.groupBy(tallies, ({ action }) => VERBS[action] ?? 'alterou')
  const events = tallies.flatMap(({ entity, action, rows }) => {
    const noun = entity === 'tube_event' && EVENT_NOUNS[action]
    return noun ? counted(rows, ...noun) : []
  })
  const text = ['cadastrou', 'alterou', 'removeu', 'restaurou']
    .flatMap((verb) => {
      const rows: Record<string, number> = {}
      for (const tally of byVerb.get(verb) ?? []) rows[tally.entity] = (rows[tally.entity] ?? 0) + tally.rows
      return countRows(rows) ? `${verb} ${countRows(rows)}` : []
    })
    .concat(events.length > 0 ? `registrou ${LIST.format(events)}` : [])
    .join('; ')
  return text.charAt(0).toUpperCase() + text.slice(1)
}
