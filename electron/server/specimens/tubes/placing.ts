import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import { counted } from '../../../domain/counts.ts'
import { freePositionsFrom, positionsOf } from '../../../domain/tubes/grid.ts'
import type { ActionOf, Box } from '../../../domain/tubes/schemas.ts'
import { invalid } from '../../platform/http/errors.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { rowsWhere } from '../../store/rows/look-up.ts'
import type { Db } from '../../store/visibility/find.ts'
import { declareBox, keyOf, requireBox } from './boxes.ts'
import type { Aliquot } from './events.ts'

function refuse(message: string): never {
  throw invalid({ box_position: [message] })
}

/** The place of each of `count` tubes in one box. The positions of those that are `moving` count as free. */
export async function placesFor(
  writer: Writer,
  where: Omit<ActionOf<'place'>, 'action'>,
  count: number,
  moving: readonly Aliquot[] = [],
): Promise<LooseValues[]> {
  const box = await requireBox(writer.db, where)
  const start = where.box_position
  const inGrid = new Set(positionsOf(box))
  const outside = [start, ...(where.positions ?? [])].find((position) => !inGrid.has(position))
  if (outside !== undefined) refuse(`A caixa ${box.box} não tem a posição ${outside}.`)
  if (where.positions && where.positions.length !== count) refuse('Informe uma posição para cada tubo.')

  const leaving = new Set<unknown>(moving.map(({ id }) => id))
  const tubes = await rowsWhere(writer.db, 'aliquots', 'box_key', [keyOf(box)], ['id', 'box_position'])
  const taken = new Set(
    tubes.filter(({ id }) => !leaving.has(id)).map(({ box_position }) => String(box_position)),
  )
  if (taken.has(start)) refuse(`A posição ${start} da caixa ${box.box} já tem outro tubo.`)
  const positions = where.positions ?? freePositionsFrom(box, taken, start, count)
  if (positions.length < count)
    refuse(
      `A partir de ${start}, a caixa ${box.box} tem ${counted(positions.length, 'posição livre', 'posições livres')}, e são ${count} tubos.`,
    )
  await declareBox(writer, box)
  const address = { freezer: box.freezer, rack: box.rack, box: box.box, tube_status: 'armazenado' }
  return positions.map((box_position) => ({ ...address, box_position }))
}

/** The boxes of these tubes, as they are before an action. */
export async function boxesOf(db: Db, tubes: readonly Aliquot[]): Promise<Box[]> {
  const boxes: Box[] = []
  for (const { freezer, rack, box } of new Map(tubes.map((tube) => [tube.box_key, tube])).values())
    if (freezer && box) boxes.push(await requireBox(db, { freezer, rack, box }))
  return boxes
}

/** A box that an import named would shrink as its tubes leave, and vanish with the last. */
export async function keepEmptied(writer: Writer, boxes: readonly Box[]): Promise<void> {
  for (const box of boxes.filter(({ declared }) => !declared)) {
    const tubes = await rowsWhere(writer.db, 'aliquots', 'box_key', [keyOf(box)], ['id'])
    if (tubes.length < box.used || tubes.length === 0) await declareBox(writer, box)
  }
}
