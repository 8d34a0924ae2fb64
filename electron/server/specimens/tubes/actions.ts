import { isBefore } from '../../../domain/catalogue/warnings.ts'
import { positionsOf } from '../../../domain/tubes/grid.ts'
import type { TubeAction } from '../../../domain/tubes/schemas.ts'
import { isOut } from '../../../domain/tubes/whereabouts.ts'
import { readValues } from '../../store/changes/input.ts'
import type { Stored } from '../../store/rows/rows.ts'
import { updateEntity } from '../../store/changes/apply.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { badRequest, invalid } from '../../platform/http/errors.ts'
import { declareBox, requireBox } from './boxes.ts'

type Aliquot = Stored<'aliquot'>

const NOWHERE = { freezer: null, rack: null, box: null, box_position: null }

function requireAtHand({ tube_status }: Aliquot): void {
  if (tube_status === 'esgotado') throw badRequest('Este tubo está marcado como esgotado.', 'used_up')
  if (tube_status === 'enviado')
    throw badRequest('Este tubo consta como enviado. Registre a devolução antes.', 'sent_out')
}

async function changesFor(
  writer: Writer,
  tube: Aliquot,
  action: TubeAction,
): Promise<Record<string, unknown>> {
  switch (action.action) {
    case 'place': {
      requireAtHand(tube)
      const box = await requireBox(writer.db, action)
      if (!positionsOf(box).includes(action.box_position))
        throw invalid({ box_position: [`A caixa ${box.box} não tem a posição ${action.box_position}.`] })
      await declareBox(writer, box)
      return {
        freezer: box.freezer,
        rack: box.rack,
        box: box.box,
        box_position: action.box_position,
        tube_status: 'armazenado',
      }
    }
    case 'take-out':
      return NOWHERE
    case 'use-up':
      return { ...NOWHERE, tube_status: 'esgotado' }
    case 'send':
      requireAtHand(tube)
      return { ...action, returned_date: null, ...(action.whole && { ...NOWHERE, tube_status: 'enviado' }) }
    case 'return':
      if (!isOut(tube)) throw badRequest('Este tubo não tem envio em aberto.', 'not_sent')
      return { ...action, ...(tube.tube_status === 'enviado' && { tube_status: 'armazenado' }) }
    case 'reinstate':
      return tube.tube_status === 'esgotado' ? { tube_status: 'armazenado' } : {}
  }
}

export async function applyAction(writer: Writer, tube: Aliquot, action: TubeAction): Promise<void> {
  const changes = await readValues(writer.db, 'aliquot', await changesFor(writer, tube, action), tube)
  const { freezer, rack, box } = tube
  if (freezer && box) await declareBox(writer, await requireBox(writer.db, { freezer, rack, box }))
  const after = { ...tube, ...changes }
  for (const field of ['return_due_date', 'returned_date'] as const) {
    const date = after[field]
    if (field in action && date && after.sent_date && isBefore(date, after.sent_date))
      throw invalid({ [field]: ['A devolução não pode ser anterior ao envio.'] })
  }
  await updateEntity(writer, 'aliquot', tube, changes)
}
