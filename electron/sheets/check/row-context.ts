import { boxKey } from '../../domain/catalogue/identifiers.ts'
import { USUAL_GRIDS } from '../../domain/imports/review.ts'
import { quoted } from '../../domain/parse/clean.ts'
import { localDay, utcStamp } from '../../domain/parse/utc-stamp.ts'
import { timeZoneOf } from '../../domain/places/time-zones.ts'
import { nthPosition, type Grid } from '../../domain/tubes/grid.ts'
import { cellText, type Cell, type Row } from '../read/workbook.ts'
import { Issue } from './cell-value.ts'
import { ask, note, type Choices, type Survey } from './decisions.ts'

// Cells whose meaning depends on more of their row: its place, its box, or the cell's own format.

/** The text that a row gives a field, from its column or from a fixed value. */
export type TextOf = (targetId: string) => (row: Row) => string

/** Turns a time in UTC into the day that it was at the row's place. */
export function localDays(entity: string, textOf: TextOf): (cell: Cell, row: Row) => Cell {
  const places = [entity, 'host'].map((own) => [
    textOf(`${own}.state_province`),
    textOf(`${own}.municipality`),
  ])
  return (cell, row) => {
    const stamp = typeof cell === 'string' && utcStamp(cell)
    if (!stamp) return cell
    const [uf = '', municipality = ''] =
      places.map((place) => place.map((text) => text(row))).find(([state]) => state) ?? []
    return localDay(stamp, timeZoneOf(uf, municipality))
  }
}

/** The number 15.3 under the format `0.000` is the id `15.300`. */
export function withShownDecimals(cell: Cell, row: Row, column: number): Cell {
  const decimals = row.decimals?.charCodeAt(column)
  if (!decimals || typeof cell !== 'number' || Math.abs(cell) >= 1e15) return cell
  const shown = cell.toFixed(decimals)
  return Number(shown) === cell ? shown : cell
}

/** Turns a position that is a plain number into its row and column, in the box's own grid or else the mapping's. */
export function numberedPositions(
  choices: Choices,
  grids: ReadonlyMap<string, Grid>,
  textOf: TextOf,
  survey: Survey,
): (cell: Cell, row: Row) => Cell | Issue {
  const [freezer, rack, box] = [textOf('aliquot.freezer'), textOf('aliquot.rack'), textOf('aliquot.box')]
  const [rows, columns] = choices.grid?.split('x').map(Number) ?? []
  const answered = rows && columns ? { rows, columns } : undefined
  const name = quoted(choices.header)
  return (cell, row) => {
    const text = cellText(cell)
    if (!/^\d{1,4}$/.test(text)) return cell
    const key = boxKey({ freezer: freezer(row), rack: rack(row), box: box(row) })
    const grid = grids.get(key ?? '') ?? answered
    if (!grid) {
      const question = `A coluna ${name} tem números, como ${text}. Qual é a caixa (linhas × colunas)?`
      ask(survey, choices.column, 'grid', question, USUAL_GRIDS)
      const advice = 'Informe-o, crie a caixa em Armazenamento ou escreva a letra e o número, como B7.'
      return new Issue('position_number', `A posição ${text} depende do tamanho da caixa. ${advice}`)
    }
    const position = nthPosition(grid, Number(text))
    const size = `${grid.rows} × ${grid.columns}`
    if (!position) return new Issue('position_outside', `Uma caixa de ${size} não tem a posição ${text}.`)
    const message = `Na coluna ${name}, as posições foram contadas linha a linha: ${text} é ${position} numa caixa de ${size}.`
    note(survey, choices.column, 'numbered_positions', message)
    return position
  }
}
