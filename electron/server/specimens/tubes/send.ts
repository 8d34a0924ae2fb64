import { isBefore } from '../../../domain/catalogue/warnings.ts'
import type { ActionOf } from '../../../domain/tubes/schemas.ts'
import { isOut } from '../../../domain/tubes/whereabouts.ts'
import { badRequest, invalid } from '../../platform/http/errors.ts'
import { updateEntity } from '../../store/changes/apply.ts'
import { readValues } from '../../store/changes/input.ts'
import type { Writer } from '../../store/changes/writer.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import { type Aliquot, NOWHERE, requireAtHand } from './events.ts'

async function save(writer: Writer, tube: Aliquot, given: Record<string, unknown>): Promise<void> {
  const changes = await readValues(writer.db, 'aliquot', given, tube)
  const after = { ...tube, ...changes }
  for (const field of ['return_due_date', 'returned_date'] as const) {
    const date = after[field]
    if (field in given && date && after.sent_date && isBefore(date, after.sent_date))
      throw invalid({ [field]: ['A devolução não pode ser anterior ao envio.'] })
  }
  await updateEntity(writer, 'aliquot', tube, changes)
}

export async function sendTubes(
  writer: Writer,
  _actor: Actor,
  tubes: readonly Aliquot[],
  action: ActionOf<'send'>,
): Promise<void> {
  for (const tube of tubes) {
    requireAtHand(tube)
    await save(writer, tube, {
      ...action,
      returned_date: null,
      ...(action.whole && { ...NOWHERE, tube_status: 'enviado' }),
    })
  }
}

export async function returnTubes(
  writer: Writer,
  _actor: Actor,
  tubes: readonly Aliquot[],
  action: ActionOf<'return'>,
): Promise<void> {
  for (const tube of tubes) {
    if (!isOut(tube)) throw badRequest('Este tubo não tem envio em aberto.', 'not_sent')
    await save(writer, tube, {
      ...action,
      ...(tube.tube_status === 'enviado' && { tube_status: 'armazenado' }),
    })
  }
}
