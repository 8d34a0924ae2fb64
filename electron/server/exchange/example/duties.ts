import { settlementSchema } from '../../../domain/duties/findings.ts'
import { permitFormSchema } from '../../../domain/duties/permits.ts'
import { addDays, today } from '../../../domain/parse/date.ts'
import type { DatabaseLocation } from '../../platform/db/store.ts'
import { withReceived } from '../../platform/files/stored-content.ts'
import { attach } from '../../specimens/attachments/attach.ts'
import { requireHolder } from '../../specimens/attachments/holders.ts'
import { listFindings, settleFindings } from '../../specimens/duties/findings.ts'
import { savePermit } from '../../specimens/duties/permits.ts'
import { followFindings } from '../../store/changes/findings.ts'
import type { Writer } from '../../store/changes/writer.ts'
import type { Actor } from '../../store/visibility/actor.ts'

/** One A4 page with a line of Latin-1 text, which has no brackets. The server has no Chromium to print with. */
function onePagePdf(line: string): Buffer {
  const content = `BT /F 14 Tf 60 760 Td (${line}) Tj ET`
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    '<</Type/Pages/Kids[3 0 R]/Count 1>>',
    '<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>>',
    `<</Length ${content.length}>>\nstream\n${content}\nendstream`,
    '<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>',
  ]
  let body = '%PDF-1.4\n'
  let places = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`
  for (const [at, object] of objects.entries()) {
    places += `${String(body.length).padStart(10, '0')} 00000 n \n`
    body += `${at + 1} 0 obj\n${object}\nendobj\n`
  }
  const trailer = `trailer\n<</Size ${objects.length + 1}/Root 1 0 R>>\nstartxref\n${body.length}\n%%EOF\n`
  return Buffer.from(body + places + trailer, 'latin1')
}

/** A permit whose anniversary is near, and the example's notifiable positives, all notified but the last. All fictitious. */
export async function seedDuties(writer: Writer, actor: Actor, location: DatabaseLocation): Promise<void> {
  const permit = permitFormSchema.parse({
    kind: 'sis_bio',
    number: 'FICTICIO-MOR',
    title: 'Morcegos urbanos (licença fictícia)',
    holder: actor.name,
    issued_date: addDays(today(), 20 - 3 * 365),
    expiry_date: addDays(today(), 2 * 365),
  })
  const { uuid } = await savePermit(writer, actor, permit)
  const id = await requireHolder(writer.db, actor, { entity: 'permit', uuid })
  await withReceived(
    location,
    [onePagePdf('Licença fictícia, dos dados de exemplo. Não autoriza nada.')],
    (received) => attach(writer, location, { entity: 'permit', id }, 'Licença (fictícia).pdf', received),
  )
  await followFindings(writer)
  const { results } = await listFindings(writer.db, actor, { page: 1, page_size: 100 })
  const uuids = results.slice(1).map((finding) => finding.uuid)
  const notified = { action: 'notify', uuids, authority: 'Vigilância Fictícia', protocol: 'EXEMPLO-0001' }
  await settleFindings(writer, actor, settlementSchema.parse(notified))
}
