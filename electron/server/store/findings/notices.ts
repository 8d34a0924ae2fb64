import { type Kysely, sql } from 'kysely'
import { counted } from '../../../domain/counts.ts'
import { type FindingState, noticeLink, PENDING_STATES } from '../../../domain/duties/findings.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { deliverDuty, type Transaction } from '../inbox/deliver.ts'
import { listOf, slices } from '../rows/look-up.ts'

const LISTED = 20

/** The sample's owner, or else who it was when the finding was made. */
export const FINDING_OWNER = sql<number>`coalesce(hosts.owner_id, findings.created_by_id)`

export function findingsWithHosts(db: Kysely<Tables>) {
  return db
    .selectFrom('findings')
    .leftJoin('samples', 'samples.uuid', 'findings.sample_uuid')
    .leftJoin('hosts', 'hosts.id', 'samples.host_id')
}

interface Wording {
  one: string
  many: string
  advice: string
}

/** The states of which an owner is told. */
const WORDING: Partial<Record<FindingState, Wording>> = {
  open: {
    one: 'Achado notificável',
    many: 'achados notificáveis',
    advice:
      'O BIONABIO não envia nada a nenhuma autoridade. Notifique com a ajuda da folha de apoio, e registre a notificação, ou dispense o achado. Até lá, este aviso fica em aberto.',
  },
  withdrawn: {
    one: 'Não é mais positivo',
    many: 'achados notificáveis não são mais positivos',
    advice:
      'O resultado foi corrigido, substituído, removido ou desfeito antes de se registrar a notificação. Se a autoridade já foi avisada, registre a notificação e retifique-a.',
  },
  retracted: {
    one: 'Notificação a retificar',
    many: 'notificações a retificar',
    advice:
      'O resultado foi corrigido, substituído ou removido depois de notificado. Avise a autoridade, e registre a retificação. Até lá, este aviso fica em aberto.',
  },
}

/** One message for each owner, notice and state of these findings, however many they are. */
export async function tellOwners(
  tx: Transaction,
  uuids: readonly string[],
  ofImport: boolean,
): Promise<void> {
  const pages = []
  for (const slice of slices(uuids))
    pages.push(
      await findingsWithHosts(tx.db)
        .select(['notice_uuid', 'state', 'subject', 'pathogen', FINDING_OWNER.as('owner_id')])
        .where('findings.uuid', 'in', listOf(tx.db, slice))
        .orderBy('findings.id')
        .execute(),
    )
  for (const group of Map.groupBy(pages.flat(), (row) =>
    [row.owner_id, row.notice_uuid, row.state].join(),
  ).values()) {
    const [first] = group
    const wording = first && WORDING[first.state]
    if (!wording) continue
    const lines = group.slice(0, LISTED).map(({ pathogen, subject }) => `${pathogen}, em ${subject}`)
    const subject =
      group.length === 1
        ? `${wording.one}: ${lines.join()}`
        : counted(group.length, wording.one, wording.many)
    if (group.length > LISTED) lines.push(`E mais ${counted(group.length - LISTED, 'achado')}.`)
    await deliverDuty(tx, first.owner_id, {
      kind: PENDING_STATES.includes(first.state) ? 'finding' : 'notice',
      subject: ofImport ? `${subject} (importação)` : subject,
      body: `${lines.join('\n')}\n\n${wording.advice}`,
      link: noticeLink(first.notice_uuid),
    })
  }
}
