import { settlementSchema } from '../../../domain/duties/findings.ts'
import { permitFormSchema } from '../../../domain/duties/permits.ts'
import { addDays, today } from '../../../domain/parse/date.ts'
import { listFindings, settleFindings } from '../../specimens/duties/findings.ts'
import { savePermit } from '../../specimens/duties/permits.ts'
import { followFindings } from '../../store/changes/findings.ts'
import type { Writer } from '../../store/changes/writer.ts'
import type { Actor } from '../../store/visibility/actor.ts'

/** A permit whose anniversary is near, and the example's notifiable positives, all notified but the last. All fictitious. */
export async function seedDuties(writer: Writer, actor: Actor): Promise<void> {
  const permit = permitFormSchema.parse({
    kind: 'sis_bio',
    number: 'FICTICIO-MOR',
    title: 'Morcegos urbanos (licença fictícia)',
    holder: actor.name,
    issued_date: addDays(today(), 20 - 3 * 365),
    expiry_date: addDays(today(), 2 * 365),
  })
  await savePermit(writer, actor, permit)
  await followFindings(writer)
  const { results } = await listFindings(writer.db, actor, { page: 1, page_size: 100 })
  const uuids = results.slice(1).map(({ uuid }) => uuid)
  const notified = { action: 'notify', uuids, authority: 'Vigilância Fictícia', protocol: 'EXEMPLO-0001' }
  await settleFindings(writer, actor, settlementSchema.parse(notified))
}
