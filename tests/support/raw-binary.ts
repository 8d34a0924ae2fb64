import * as XLSX from '@e965/xlsx'
import { openZip, readEntry } from '../../electron/sheets/read/zip.ts'
import { zipOf } from './raw-xlsx.ts'
import { fileOf } from './sheets.ts'

/** Little-endian 16-bit words. */
export const words = (...values) => Buffer.from(Uint16Array.from(values).buffer)

/** A record of an `.xlsb` part, with under 128 bytes of data. */
export function xlsbRecord(type, ...data) {
  const body = Buffer.concat(data)
  return Buffer.concat([
    Buffer.from(type < 128 ? [type, body.length] : [(type & 127) | 128, type >> 7, body.length]),
    body,
  ])
}

export const xlsbRow = (index) => xlsbRecord(0, words(index, index >>> 16), Buffer.alloc(21))

/** An `.xlsb` of sheets that each hold these records, with the other parts that `parts` gives. */
export async function rawXlsb(records, { sheets = 1, parts = {} } = {}) {
  const names = Array.from({ length: sheets }, (_, index) => `sheet${index + 1}`)
  const zip = await openZip(
    (await fileOf('xlsb', Object.fromEntries(names.map((name) => [name, [['a']]])))).data,
  )
  const all = {}
  for (const entry of zip.values()) all[entry.name] = await readEntry(entry)
  const sheet = Buffer.concat([
    xlsbRecord(0x81),
    xlsbRecord(0x91),
    records,
    xlsbRecord(0x92),
    xlsbRecord(0x82),
  ])
  for (const name of names) all[`xl/worksheets/${name}.bin`] = sheet
  return zipOf({ ...all, ...parts })
}

/** An `.xls` of one sheet that ends with these records. */
export async function rawXls(records) {
  const file = XLSX.CFB.read((await fileOf('xls', { A: [['a']] })).data, { type: 'buffer' })
  const stream = Buffer.from(XLSX.CFB.find(file, 'Workbook').content)
  const end = stream.lastIndexOf(words(0x000a, 0))
  XLSX.CFB.utils.cfb_add(
    file,
    'Workbook',
    Buffer.concat([stream.subarray(0, end), records, stream.subarray(end)]),
  )
  return Buffer.from(XLSX.CFB.write(file, { type: 'buffer' }))
}

/** `count` rows of an `.xls`, each with the number 1 in `width` columns. */
export function xlsRows(count, width) {
  const cells = Buffer.concat(Array(width).fill(words(0, 6, 0)))
  const row = (_, index) => [words(0x00bd, cells.length + 6, index + 1, 0), cells, words(width - 1)]
  return Buffer.concat(Array.from({ length: count }, row).flat())
}
