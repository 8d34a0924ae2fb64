/* A sheet of aliquots may say each box's grid and UUID, as an export does. A box that is already stored stays as it is. */
import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import { boxKey } from '../../../domain/catalogue/identifiers.ts'
import { type Grid, gridFor, parseGrid, ROW_LETTERS } from '../../../domain/tubes/grid.ts'
import { applyChanges } from '../../store/changes/apply.ts'
import type { Change } from '../../store/changes/edit.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { rowsWhere, textOf, valuesInUse } from '../../store/rows/look-up.ts'

export interface StatedBox extends Grid {
  key: string
  uuid: string | null
  freezer: string | null
  rack: string | null
  box: string | null
}

/** Notes the box of a row that gives a grid. Returns why the grid is of no use, if it is not. */
export function noteBox(boxes: Map<string, StatedBox>, values: LooseValues): string | null {
  const typed = textOf(values.box_grid)
  const key = typed && boxKey(values)
  if (!typed || !key) return null
  const grid = parseGrid(typed)
  if (!grid)
    return `"${typed}" não é uma grade, e não foi usada. Escreva linhas × colunas, como 9x9, até 26x99.`
  const [freezer, rack, box] = [textOf(values.freezer), textOf(values.rack), textOf(values.box)]
  const first = boxes.get(key) ?? { key, uuid: textOf(values.box_uuid), freezer, rack, box, ...grid }
  boxes.set(key, first)
  return first.rows === grid.rows && first.columns === grid.columns
    ? null
    : `Uma linha anterior dá a esta caixa a grade ${first.rows}x${first.columns}, que foi mantida.`
}

/** After the tubes are written, so that no grid is smaller than they need. */
export async function storeBoxes(writer: Writer, stated: readonly StatedBox[]): Promise<void> {
  const { db } = writer
  const keys = stated.map(({ key }) => key)
  const declared = new Set(
    (await rowsWhere(db, 'boxes', 'box_key', keys, ['box_key'])).map((it) => it.box_key),
  )
  const fresh = keys.filter((key) => !declared.has(key))
  const tubes = await rowsWhere(db, 'aliquots', 'box_key', fresh, ['box_key', 'box_position'])
  const tubesIn = Map.groupBy(tubes, ({ box_key }) => box_key)
  // A UUID that a box here has under another name stays that box's, and so does its label.
  const taken = await valuesInUse(
    db,
    'boxes',
    'uuid',
    stated.flatMap(({ uuid }) => uuid ?? []),
  )
  const changes = stated.flatMap(({ key, uuid, rows, columns, ...address }): Change[] => {
    const positions = tubesIn.get(key)?.map(({ box_position }) => textOf(box_position) ?? 'A1')
    if (!positions) return []
    const grid = gridFor(
      { rows, columns },
      {
        rows: positions.reduce((most, at) => Math.max(most, ROW_LETTERS.indexOf(at.charAt(0)) + 1), 0),
        columns: positions.reduce((most, at) => Math.max(most, Number(at.slice(1))), 0),
      },
    )
    const own = uuid && !taken.has(uuid) ? uuid : null
    if (own) taken.add(own)
    return [
      { entity: 'box', uuid: own, values: { ...address, row_count: grid.rows, column_count: grid.columns } },
    ]
  })
  await applyChanges(writer, changes)
}
