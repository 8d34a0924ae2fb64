import { sql } from 'kysely'
import { boxKey } from '../../../domain/catalogue/identifiers.ts'
import { counted } from '../../../domain/counts.ts'
import { comparePlaces, type Grid, gridFor, ROW_LETTERS } from '../../../domain/tubes/grid.ts'
import type { Box, BoxAddress, BoxLayout } from '../../../domain/tubes/schemas.ts'
import { type Actor, owns } from '../../store/visibility/actor.ts'
import { allTubes, type Db } from '../../store/visibility/find.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { badRequest, forbidden, invalid, notFound } from '../../platform/http/errors.ts'
import { applyChanges, deleteEntity } from '../../store/changes/apply.ts'

export function keyOf(address: BoxAddress): string {
  return boxKey(address) ?? ''
}

/** The boxes that were made on screen and those that tubes name, with the grid that their tubes need. */
async function readBoxes(db: Db, key?: string): Promise<(Box & { needed: Grid })[]> {
  const declared = await db
    .selectFrom('boxes')
    .selectAll()
    .$if(key !== undefined, (query) => query.where('box_key', '=', key ?? ''))
    .execute()
  // The grouping reads the index alone; the names come from one tube of each box.
  const contents = db
    .selectFrom('aliquots')
    .select((eb) => [
      eb.fn.min('id').as('first'),
      eb.fn.count<number>('box_position').as('used'),
      sql<string | null>`max(substr(box_position, 1, 1))`.as('last_row'),
      sql<number | null>`max(cast(substr(box_position, 2) as integer))`.as('last_column'),
    ])
    .where((eb) => (key === undefined ? eb('box_key', 'is not', null) : eb('box_key', '=', key)))
    .groupBy('box_key')
  const filled = await db
    .selectFrom(contents.as('contents'))
    .innerJoin('aliquots', 'aliquots.id', 'contents.first')
    .select(['box_key', 'freezer', 'rack', 'box', 'used', 'last_row', 'last_column'])
    .execute()

  const declaredAt = new Map(declared.map((row) => [row.box_key, row]))
  const filledAt = new Map(filled.map((row) => [row.box_key, row]))
  return [...new Map([...filled, ...declared].map((row) => [row.box_key ?? '', row]))].map(
    ([at, { freezer, rack, box }]) => {
      const [own, tubes] = [declaredAt.get(at), filledAt.get(at)]
      const needed = {
        rows: tubes?.last_row ? ROW_LETTERS.indexOf(tubes.last_row) + 1 : 0,
        columns: tubes?.last_column ?? 0,
      }
      return {
        freezer: freezer ?? '',
        rack,
        box: box ?? '',
        used: tubes?.used ?? 0,
        declared: own !== undefined,
        needed,
        ...gridFor(own && { rows: own.row_count, columns: own.column_count }, needed),
      }
    },
  )
}

export async function listBoxes(db: Db): Promise<Box[]> {
  return (await readBoxes(db)).sort(comparePlaces)
}

export async function requireBox(db: Db, address: BoxAddress): Promise<Box & { needed: Grid }> {
  const [box] = await readBoxes(db, keyOf(address))
  if (!box) throw notFound('Caixa não encontrada. Ela pode ter sido movida ou excluída.')
  return box
}

function storedBox(db: Db, address: BoxAddress) {
  return db.selectFrom('boxes').select('uuid').where('box_key', '=', keyOf(address)).executeTakeFirst()
}

/** Also keeps a box that an import named from vanishing with its last tube. */
export async function declareBox(writer: Writer, to: BoxLayout, from: BoxAddress = to): Promise<void> {
  const values = {
    freezer: to.freezer,
    rack: to.rack,
    box: to.box,
    row_count: to.rows,
    column_count: to.columns,
  }
  await applyChanges(writer, [{ entity: 'box', ...(await storedBox(writer.db, from)), values }])
}

export async function createBox(writer: Writer, layout: BoxLayout, from?: BoxAddress): Promise<void> {
  if ((await readBoxes(writer.db, keyOf(layout))).length > 0)
    throw invalid({ box: ['Já existe uma caixa com este nome neste freezer e rack.'] })
  await declareBox(writer, layout, from)
}

/** Renames, moves or resizes a box. Each of its tubes follows, with the change in its own history. */
export async function changeBox(
  writer: Writer,
  actor: Actor,
  from: BoxAddress,
  to: BoxLayout,
): Promise<void> {
  const { needed } = await requireBox(writer.db, from)
  if (to.rows < needed.rows || to.columns < needed.columns) {
    throw invalid({
      rows: [
        `Os tubos desta caixa ocupam ${counted(needed.rows, 'linha')} e ${counted(needed.columns, 'coluna')}. Mova-os antes de diminuí-la.`,
      ],
    })
  }
  const tubes = await allTubes(writer.db)
    .select(['owner_id', 'aliquots.uuid'])
    .where('box_key', '=', keyOf(from))
    .execute()
  if (!actor.is_staff && tubes.some((tube) => !owns(actor, tube.owner_id))) {
    throw forbidden('Esta caixa tem tubos de outras pessoas. Peça a um administrador para alterá-la.')
  }
  await (keyOf(from) === keyOf(to) ? declareBox(writer, to) : createBox(writer, to, from))
  const values = { freezer: to.freezer, rack: to.rack, box: to.box }
  await applyChanges(
    writer,
    tubes.map(({ uuid }) => ({ entity: 'aliquot', uuid, values })),
  )
}

export async function deleteBox(writer: Writer, address: BoxAddress): Promise<void> {
  await requireBox(writer.db, address)
  if (
    await writer.db
      .selectFrom('aliquots')
      .select('id')
      .where('box_key', '=', keyOf(address))
      .limit(1)
      .executeTakeFirst()
  ) {
    throw badRequest('Só uma caixa vazia pode ser excluída.', 'not_empty')
  }
  const stored = await storedBox(writer.db, address)
  if (stored) await deleteEntity(writer, 'box', stored)
}
