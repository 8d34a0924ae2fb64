import { crc32 } from 'node:zlib'
import type { Sheet } from '../domain/statistics/sheet.ts'

/** Where a PNG's signature and header end. */
const AFTER_HEADER = 33
const INCHES_PER_METRE = 1 / 0.0254

/** A canvas states no resolution, and a journal reads a file without one as 72 dpi. */
export function withResolution(png: Uint8Array, dpi: number): Buffer {
  const chunk = Buffer.alloc(21)
  chunk.writeUInt32BE(9, 0)
  chunk.write('pHYs', 4)
  for (const at of [8, 12]) chunk.writeUInt32BE(Math.round(dpi * INCHES_PER_METRE), at)
  chunk[16] = 1
  chunk.writeUInt32BE(crc32(chunk.subarray(4, 17)), 17)
  return Buffer.concat([png.subarray(0, AFTER_HEADER), chunk, png.subarray(AFTER_HEADER)])
}

/** The table alone on its sheet, and the caption on another. */
export async function sheetWorkbook({ language, head, rows, caption }: Sheet): Promise<Uint8Array> {
  const { default: ExcelJS } = await import('exceljs')
  const workbook = new ExcelJS.Workbook()
  const table = workbook.addWorksheet(language === 'pt' ? 'Tabela' : 'Table', {
    views: [{ state: 'frozen', ySplit: 1 }],
  })
  table.columns = head.map((header, at) => ({
    header,
    width:
      2 +
      Math.min(
        45,
        rows.reduce((most, row) => Math.max(most, String(row[at] ?? '').length), header.length),
      ),
  }))
  table.getRow(1).font = { bold: true }
  table.addRows(rows)
  const notes = workbook.addWorksheet(language === 'pt' ? 'Legenda' : 'Caption')
  notes.columns = [{ width: 120, style: { alignment: { wrapText: true, vertical: 'top' } } }]
  notes.addRow([caption])
  return new Uint8Array(await workbook.xlsx.writeBuffer())
}
