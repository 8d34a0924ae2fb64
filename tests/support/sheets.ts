import * as XLSX from '@e965/xlsx'
import { STARTER_PATHOGENS } from '../../electron/domain/pathogens/starter-pathogens.ts'
import { STARTER_TAXA } from '../../electron/domain/taxonomy/starter-taxa.ts'
import { checkWorkbook } from '../../electron/sheets/check/check.ts'
import { guessMapping } from '../../electron/sheets/mapping/guess.ts'
import { openWorkbook } from '../../electron/sheets/read/open.ts'
import { zipOf } from './raw-xlsx.ts'

export const FORMATS = ['xlsx', 'xls', 'csv']
export const EXCEL_FORMATS = ['xlsx', 'xls']

/** A number cell with a display format. */
export const formatted = (value, format) => ({ t: 'n', v: value, z: format })

function csv(rows) {
  const field = (cell) =>
    typeof cell === 'number'
      ? String(cell).replace('.', ',')
      : `"${String(cell ?? '').replaceAll('"', '""')}"`
  return rows.map((row) => row.map(field).join(';')).join('\r\n')
}

/** A file with these rows by sheet name. As text, several sheets make a zip. `adjust` gets the SheetJS workbook. */
export async function fileOf(format, sheets, adjust?) {
  const entries = Object.entries(sheets)
  if (format === 'csv') {
    if (entries.length === 1) return { name: `${entries[0][0]}.csv`, data: Buffer.from(csv(entries[0][1])) }
    return {
      name: 'dados.zip',
      data: await zipOf(Object.fromEntries(entries.map(([name, rows]) => [`${name}.csv`, csv(rows)]))),
    }
  }
  const book = XLSX.utils.book_new()
  for (const [name, rows] of entries) XLSX.utils.book_append_sheet(book, XLSX.utils.aoa_to_sheet(rows), name)
  adjust?.(book)
  return {
    name: `dados.${format}`,
    data: XLSX.write(book, { type: 'buffer', bookType: format === 'xls' ? 'biff8' : format, bookSST: true }),
  }
}

/** The records that a checked import would send, by entity, each with its `key`, `line` and `parent`. */
export function recordsOf(checked) {
  const records = {
    institution: [],
    host: [],
    sample: [],
    aliquot: [],
    diagnosis: [],
    pathogen: [],
    laboratory: [],
  }
  for (const { entity, fields, rows } of checked.batches()) {
    for (const [key, line, parent, ...values] of rows) {
      const filled = fields.map((name, index) => [name, values[index]]).filter(([, value]) => value !== null)
      records[entity].push({ key, line, parent, ...Object.fromEntries(filled) })
    }
  }
  return records
}

/** Reads, maps and checks a file. `map` may change the guessed mapping in place, or return another. */
export async function checkFile(file, { map, ...options } = {}) {
  const workbook = await openWorkbook(file)
  const guess = guessMapping(workbook, { pathogens: STARTER_PATHOGENS })
  const mapping = map?.(guess.mapping, workbook) ?? guess.mapping
  const checked = await checkWorkbook(workbook, mapping, {
    taxa: STARTER_TAXA,
    pathogens: STARTER_PATHOGENS,
    ...options,
  })
  const messages = (severity) =>
    [...checked.messages()]
      .filter(({ group }) => group.severity === severity)
      .map(({ place, message }) => `${place}: ${message}`)
  return {
    ...recordsOf(checked),
    workbook,
    mapping,
    template: guess.template,
    checked,
    report: checked.report,
    errors: messages('error'),
    skipped: messages('skipped'),
    warnings: messages('warning'),
  }
}

export async function checkSheets(format, sheets, options?) {
  return checkFile(await fileOf(format, sheets), options)
}

const HOST = { Instituição: 'INST', Espécie: 'Desmodus rotundus', UF: 'SP', Município: 'Campinas' }

/** Rows from objects keyed by header. The columns of the first come first. */
export function table(...objects) {
  const headers = [...new Set(objects.flatMap(Object.keys))]
  return [headers, ...objects.map((object) => headers.map((header) => object[header] ?? null))]
}

/** A sheet of sound hosts, H1, H2 and so on, each with these changes, whose columns come first. */
export function hostRows(...changes) {
  return table(
    ...changes.map((change, index) => ({ ...change, 'ID Hospedeiro': `H${index + 1}`, ...HOST, ...change })),
  )
}
