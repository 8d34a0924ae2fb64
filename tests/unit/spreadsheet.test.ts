import { describe, expect, it } from 'vitest'
import { HOST_FIELDS } from '../../electron/domain/catalogue/host.ts'
import { BUILT_IN_VOCABULARIES } from '../../electron/domain/catalogue/vocabularies.ts'
import { stepSeries } from '../../electron/domain/series.ts'
import { STARTER_TAXA } from '../../electron/domain/taxonomy/starter-taxa.ts'
import { readClipboard, writeClipboard } from '../../renderer/ui/grid/clipboard.ts'
import { catalogueColumns, completeField } from '../../renderer/ui/grid/columns.ts'
import { fillDown, fillSeries, paste, withSpareRows } from '../../renderer/ui/grid/edits.ts'
import { record, redo, startHistory, undo } from '../../renderer/ui/grid/history.ts'
import { listsOf } from '../../renderer/ui/grid/lists.ts'
import { nextProblem, perRow, tallyProblems } from '../../renderer/ui/grid/model.ts'
import { moveByKey, moveByTab } from '../../renderer/ui/grid/moves.ts'
import { cellText, readCells } from '../../renderer/ui/grid/read-cells.ts'

const lists = listsOf(BUILT_IN_VOCABULARIES, STARTER_TAXA)
const KEYS = ['other_catalog_numbers', 'catalog_number', 'measurement_value_weight']
const columns = catalogueColumns('host', KEYS, lists)
const newRow = () => ({ key: crypto.randomUUID(), cells: {} })
const rowsOf = (...lines) =>
  lines.map((line) => ({ ...newRow(), cells: Object.fromEntries(line.map((text, at) => [KEYS[at], text])) }))
const textOf = (rows) => rows.map(({ cells }) => KEYS.map((key) => cells[key] ?? '').join('|'))
const range = (top, left, bottom = top, right = left) => ({ top, left, bottom, right })

describe('the clipboard', () => {
  it.each([
    [
      'a\tb\r\nc\t\r\n',
      [
        ['a', 'b'],
        ['c', ''],
      ],
    ],
    [
      'a\tb\nc\t',
      [
        ['a', 'b'],
        ['c', ''],
      ],
    ],
    ['a\n\nb\n', [['a'], [''], ['b']]],
    ['"duas\r\nlinhas"\t"diz ""oi"""\r\n', [['duas\nlinhas', 'diz "oi"']]],
    [`23°30'15"S\t"Toca" do Boi\t"aberta\n`, [[`23°30'15"S`, '"Toca" do Boi', '"aberta']]],
  ])('reads %j', (text, cells) => expect(readClipboard(text)).toEqual(cells))

  it('gives a spreadsheet no formula, keeps codes as text, and reads back what it wrote', () => {
    const lines = [['007', '-23,5', '=1+1', "'=x", '"a"', 'b\n<c>\td']]
    const { text, html } = writeClipboard(lines, [false, true])
    expect(text).toContain("\t-23,5\t'=1+1\t")
    expect(html).toMatch(/@">007<\/td><td>-23,5<\/td>.*&lt;c&gt;/)
    expect(readClipboard(text)).toEqual(lines)
  })
})

describe('edits', () => {
  it('pastes a block without its headings, adds rows, and skips read-only cells', () => {
    const block = [
      ['ID Hospedeiro', 'Número de catálogo', 'peso'],
      ['A', 'x', '1'],
      ['B', 'y', '2'],
    ]
    const { value } = paste(rowsOf([]), columns, range(0, 0), block, { newRow, maxRows: 9 })
    expect(textOf(value.rows)).toEqual(['A||1', 'B||2'])
  })

  it('pastes nothing of a block that does not fit', () => {
    expect(paste(rowsOf([]), columns, range(0, 2), [['1', '2']]).message).toMatch(/2 colunas.*lugar para 1/)
    expect(paste(rowsOf([]), columns, range(0, 0), [['1'], ['2']]).message).toMatch(/2 linhas.*lugar para 1/)
  })

  it('pastes one cell over the whole selection', () => {
    const { value } = paste(rowsOf([], [], []), columns, range(0, 2, 1), [['9']])
    expect(textOf(value.rows)).toEqual(['||9', '||9', '||'])
  })

  it('fills down, and counts on in codes but not in measures', () => {
    const rows = rowsOf(['MZ-012', '', '30'], [], [])
    expect(textOf(fillDown(rows, columns, range(1, 0)))).toEqual(['MZ-012||30', 'MZ-012||', '||'])
    expect(textOf(fillSeries(rows, columns, range(0, 0, 2, 2)))).toEqual([
      'MZ-012||30',
      'MZ-013||30',
      'MZ-014||30',
    ])
  })

  it.each([
    ['MZ-099', 'MZ-100'],
    ['2026-9b', '2026-10b'],
    ['MZ-012/2026', 'MZ-013/2026'],
    ['98500000000000009', '98500000000000010'],
    ['sem número', 'sem número'],
  ])('follows %s with %s', (text, next) => expect(stepSeries(text, 1)).toBe(next))

  it('keeps blank rows under the last, up to the limit', () => {
    expect(withSpareRows(rowsOf(['A']), { newRow, maxRows: 100 })).toHaveLength(31)
    expect(withSpareRows(rowsOf(['A']), { newRow, maxRows: 5 })).toHaveLength(5)
  })

  it('undoes and redoes, and an edit ends what could be redone', () => {
    const [a, b, c] = [rowsOf(['A']), rowsOf(['B']), rowsOf(['C'])]
    const undone = undo(record(record(startHistory(a), b), b))
    expect(undone.rows).toBe(a)
    expect(redo(undone).rows).toBe(b)
    expect(redo(record(undone, c)).rows).toBe(c)
  })

  it('checks again only the row that changed, and finds each problem in turn', () => {
    let checked = 0
    const check = perRow(({ cells }) => (checked++, readCells('host', cells, lists)))
    const rows = rowsOf(['A', '', 'x'], ['B'], ['C'])
    tallyProblems(rows, check)
    const edited = paste(rows, columns, range(2, 2), [['-1']]).value.rows
    expect(tallyProblems(edited, check)).toEqual({ errors: 2, warnings: 0 })
    expect(checked).toBe(4)
    expect(nextProblem(edited, columns, check, 'error', { row: 0, column: 2 })).toEqual({ row: 2, column: 2 })
    expect(nextProblem(edited, columns, check, 'error', { row: 2, column: 2 })).toEqual({ row: 0, column: 2 })
  })
})

it('tabs over read-only cells and on to the next row, and jumps to the end of the data', () => {
  const extent = { rows: rowsOf(['A'], ['B'], []), columns }
  expect(moveByTab({ row: 0, column: 0 }, false, extent)).toEqual({ row: 0, column: 2 })
  expect(moveByTab({ row: 0, column: 2 }, false, extent)).toEqual({ row: 1, column: 0 })
  expect(moveByTab({ row: 0, column: 0 }, true, extent)).toBeNull()
  expect(moveByKey({ row: 0, column: 0 }, 'ArrowDown', true, extent)).toEqual({ row: 1, column: 0 })
})

describe('cells', () => {
  it('are read as an import reads them', () => {
    const cells = {
      sex: '♀',
      measurement_value_weight: '0,03 kg',
      life_stage: 'n/a',
      municipality: 'sao paulo',
      scientific_name: 'desmodus rotundus',
    }
    const { values, problems, shown } = readCells('host', cells, lists, { state_province: 'SP' })
    expect(problems).toEqual({})
    expect(values).toEqual({
      sex: 'F',
      measurement_value_weight: 30,
      life_stage: null,
      municipality: 'São Paulo',
      scientific_name: 'Desmodus rotundus',
    })
    expect(shown.sex).toBe('Fêmea')
  })

  it('refuse what a spreadsheet ruined, and warn of an unlisted species', () => {
    const cells = {
      individual_mark: '9,85E+14',
      project: '#N/D',
      measurement_value_weight: '1.234',
      scientific_name: 'Desmodus rotundos',
    }
    const levels = Object.entries(readCells('host', cells, lists).problems).map(([key, { level }]) => [
      key,
      level,
    ])
    expect(Object.fromEntries(levels)).toEqual({
      individual_mark: 'error',
      project: 'error',
      measurement_value_weight: 'error',
      scientific_name: 'warning',
    })
  })

  it('refuse a species that was left unfinished', () => {
    const problemOf = (scientific_name) =>
      readCells('host', { scientific_name }, lists).problems.scientific_name
    expect(problemOf('car p')).toEqual({
      level: 'error',
      message: expect.stringContaining('Carollia perspicillata'),
    })
    expect(problemOf('Carollia sp')).toBeUndefined()
  })

  it('show a number so that it reads back the same', () => {
    const text = cellText(HOST_FIELDS.measurement_value_weight, 1.234, BUILT_IN_VOCABULARIES)
    expect(readCells('host', { measurement_value_weight: text }, lists).values).toEqual({
      measurement_value_weight: 1.234,
    })
  })

  it.each([
    ['scientific_name', 'art lit', 'Artibeus lituratus'],
    ['scientific_name', 'Desmodus', null],
    ['scientific_name', 'Artibeus sp', null],
    ['life_stage', 'a', 'Adulto'],
    ['municipality', 'botuc', 'Botucatu'],
    ['municipality', 'Itu', null],
    ['municipality', 'são', null],
  ])('complete %s "%s" by themselves to %s', (name, text, taken) => {
    const { options, certain } = completeField(HOST_FIELDS[name], text, lists, 'SP')
    expect(certain ? options[0].text : null).toBe(taken)
  })
})
