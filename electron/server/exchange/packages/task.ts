/* The work that grows with a shipment. The routes run it in a thread when it is large. */
import type {
  Opened,
  PackageDetail,
  Receipt,
  Review,
  ShipmentReply,
} from '../../../domain/packages/schemas.ts'
import { requireShipment } from '../../specimens/shipments/read.ts'
import { type Caller, type WriteEnv, writeFor } from '../../store/calls/caller.ts'
import { isPacked, readPackageFile, readReplyFile } from './file.ts'
import { openPackage } from './open.ts'
import { openReply, openWorkbookReply } from './open-reply.ts'
import { requirePackage } from './read.ts'
import { receive } from './receive.ts'
import { readPackage } from './reply.ts'
import { readReply, review } from './review.ts'

interface Order {
  caller: Caller
  uuid: string
}

type Sent = { name: string; data: Uint8Array }

const uploadOf = ({ name, data }: Sent) => ({ name, data: Buffer.from(data) })

export async function openPackageFile(
  env: WriteEnv,
  order: { caller: Caller; upload: Sent },
): Promise<Opened> {
  const { caller, upload } = order
  const file = await readPackageFile(env.db.read, uploadOf(upload))
  return writeFor(env, caller, (writer) => openPackage(writer, caller.actor, file))
}

export async function openReplyFile(env: WriteEnv, order: Order & { upload: Sent }): Promise<Opened> {
  const [{ caller, uuid }, upload] = [order, uploadOf(order.upload)]
  const { actor } = caller
  const file = isPacked(upload)
    ? await readReplyFile(env.db.read, upload)
    : await (await import('./workbook.ts')).readFilledWorkbook(env.db.read, upload)
  return writeFor(env, caller, async (writer) => {
    const shipment = await requireShipment(writer.db, actor, uuid)
    return 'rows' in file
      ? openWorkbookReply(writer, actor, shipment, file)
      : openReply(writer, actor, shipment, file)
  })
}

export function receiveTubes(
  env: WriteEnv,
  { caller, uuid, body }: Order & { body: Receipt },
): Promise<PackageDetail> {
  return writeFor(env, caller, async (writer) => {
    const pack = await requirePackage(writer.db, caller.actor, uuid)
    await receive(writer, caller.actor, pack, body)
    return readPackage(writer.db, caller.actor, pack)
  })
}

export function reviewResults(
  env: WriteEnv,
  { caller, uuid, body }: Order & { body: Review },
): Promise<ShipmentReply> {
  return writeFor(env, caller, async (writer) => {
    const shipment = await requireShipment(writer.db, caller.actor, uuid)
    await review(writer, caller.actor, shipment, body)
    return readReply(writer.db, shipment)
  })
}
