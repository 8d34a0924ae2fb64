import type { PackageFile } from '../../../domain/packages/files.ts'
import type { Opened } from '../../../domain/packages/schemas.ts'
import { badRequest, conflict } from '../../platform/http/errors.ts'
import { insertEntity, updateEntity } from '../../store/changes/apply.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { valuesInUse } from '../../store/rows/look-up.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import { arrivalsOf, contentOf, packagesOf } from './read.ts'
import { storeRecords } from './records.ts'

export function olderFile(what: string): Error {
  return conflict(`Este arquivo é mais antigo do que ${what}. Nada foi alterado.`, 'older_file')
}

/** A newer file of a package replaces the one before, and corrects the records that it has brought already. */
export async function openPackage(writer: Writer, actor: Actor, file: PackageFile): Promise<Opened> {
  const { db } = writer
  const { uuid: shipment_uuid, ...shipment } = file.shipment
  const { code } = shipment
  if ((await valuesInUse(db, 'shipments', 'uuid', [shipment_uuid])).size > 0)
    throw badRequest(
      `A remessa ${code} é deste mesmo banco de dados. O pacote é para o laboratório que recebe os tubos: ${shipment.recipient}.`,
      'other_lab',
    )
  writer.changeSet.kind = 'package'
  const { lab, made_at } = file
  const values = { ...shipment, lab, made_at, tube_count: file.tubes.length, content: JSON.stringify(file) }
  const earlier = await packagesOf(db, actor)
    .selectAll()
    .where('shipment_uuid', '=', shipment_uuid)
    .executeTakeFirst()
  if (!earlier) {
    if ((await valuesInUse(db, 'packages', 'shipment_uuid', [shipment_uuid])).size > 0)
      throw conflict(
        `O pacote da remessa ${code} já foi aberto por outra pessoa deste laboratório.`,
        'already_open',
      )
    return { uuid: (await insertEntity(writer, 'package', { ...values, shipment_uuid })).uuid, news: 'new' }
  }
  if (made_at < earlier.made_at) throw olderFile(`o pacote da remessa ${code} que já foi aberto`)
  if (made_at === earlier.made_at) return { uuid: earlier.uuid, news: 'same' }

  const arrivals = await arrivalsOf(db, earlier)
  const hasArrived = ({ uuid }: { uuid: string }) =>
    (arrivals.get(uuid)?.condition ?? 'missing') !== 'missing'
  const listed = new Set(file.tubes.map(({ uuid }) => uuid))
  const dropped = contentOf(earlier).tubes.find((tube) => hasArrived(tube) && !listed.has(tube.uuid))
  if (dropped)
    throw conflict(
      `O tubo ${dropped.values.tube_id} foi recebido, e não consta neste novo pacote. Avise ${lab}, ou desfaça o recebimento em Atividade.`,
      'tube_dropped',
    )
  await updateEntity(writer, 'package', earlier, values)
  await storeRecords(writer, actor, file, file.tubes.filter(hasArrived))
  return { uuid: earlier.uuid, news: 'updated' }
}
