import type { Workbook, Worksheet } from 'exceljs'
import { ENTITIES, type Entity } from '../../domain/catalogue/entities.ts'
import type { Field } from '../../domain/catalogue/field.ts'
import { columnLetter } from '../../domain/imports/cell-place.ts'
import { type Column, holdsNumbers } from './table.ts'
import { escapeOffice } from './xml.ts'

export const TEXT_FORMAT = '@'
export const DATE_FORMAT = 'dd/mm/yyyy'
export const HEADER_COLOUR = 'FF1F5F4F'

const WIDTHS: Partial<Record<Field['type'], number>> = {
  uuid: 38,
  taxon: 28,
  longtext: 36,
  text: 20,
  enum: 20,
  municipality: 22,
  id: 16,
  date: 12,
}

export async function newWorkbook(): Promise<Workbook> {
  const { default: ExcelJS } = await import('exceljs')
  const workbook = new ExcelJS.Workbook()
  workbook.creator = workbook.lastModifiedBy = 'BIONABIO'
  return workbook
}

function widthOf({ header, field }: Pick<Column, 'header' | 'field'>): number {
  const holdsOurIds = field.type === 'id' && (field.generated || field.required === 'import')
  return Math.min(60, Math.max(header.length + 5, holdsOurIds ? 36 : (WIDTHS[field.type] ?? 10)))
}

/** An entity's sheet with a frozen, filtering header, and room for `rowCount` rows under it. */
export function addEntitySheet(
  workbook: Workbook,
  entity: Entity,
  columns: readonly Pick<Column, 'header' | 'field'>[],
  rowCount: number,
): Worksheet {
  const sheet = workbook.addWorksheet(ENTITIES[entity].sheet, { views: [{ state: 'frozen', ySplit: 1 }] })
  // A date column has no format: under one, a typed 2009 would become a day of 1905, and 04/2009 would gain a day.
  sheet.columns = columns.map((column) => ({
    header: escapeOffice(column.header),
    width: widthOf(column),
    style: holdsNumbers(column.field) || column.field.type === 'date' ? {} : { numFmt: TEXT_FORMAT },
  }))
  sheet.autoFilter = `A1:${columnLetter(columns.length - 1)}${rowCount + 1}`
  sheet.getRow(1).height = 22
  sheet.getRow(1).eachCell((cell) => {
    cell.style = {
      font: { name: 'Calibri', size: 11, bold: true, color: { argb: 'FFFFFFFF' } },
      fill: { type: 'pattern', pattern: 'solid', fgColor: { argb: HEADER_COLOUR } },
      alignment: { vertical: 'middle' },
    }
  })
  return sheet
}
