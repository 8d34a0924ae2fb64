import { SheetFileError } from './file-error.ts'
import { OdsScanner } from './ods-sheet.ts'
import { OdsStyles } from './ods-styles.ts'
import { Budget } from './sheet-builder.ts'
import type { Contents } from './workbook.ts'
import { part, type ReadProgress } from './xlsx.ts'
import { XmlCursor } from './xml-cursor.ts'
import { readSmallPart, scanPart } from './xml-part.ts'
import type { Zip } from './zip.ts'

/**
 * Reads LibreOffice's format with the scanner. SheetJS reports neither its hidden rows nor its struck text, and makes
 * every row that a file says is repeated before it can be refused.
 */
export async function scanOds(zip: Zip, onProgress: ReadProgress): Promise<Contents> {
  const manifest = zip.get('meta-inf/manifest.xml')
  if (manifest && (await readSmallPart(manifest)).includes('encryption-data'))
    throw new SheetFileError('FILE_PASSWORD')

  const styles = new OdsStyles()
  const shared = zip.get('styles.xml')
  if (shared) styles.add(await readSmallPart(shared))

  const content = part(zip, 'content.xml')
  const xml = new XmlCursor()
  const budget = new Budget()
  const scanner = new OdsScanner(xml, styles, budget)
  let begun = false
  const scan = (): void => {
    // The first run holds all that comes before the first row.
    if (!begun && xml.end > 0) {
      const body = xml.bytes.subarray(0, xml.end).indexOf('<office:spreadsheet')
      if (body < 0) throw new SheetFileError('NOT_A_WORKBOOK')
      styles.add(xml.bytes.toString(undefined, 0, body))
      xml.at = body
      begun = true
    }
    scanner.scan()
  }
  let done = 0
  await scanPart(content, 'table-row', xml, scan, (bytes) =>
    onProgress((done += bytes) / content.size, budget.rows),
  )
  return { format: 'ods', reader: 'scanner', date1904: false, sheets: scanner.finish() }
}
