import { ENTITIES } from '../../domain/catalogue/entities.ts'
import type { FieldValue } from '../../domain/catalogue/field.ts'
import { formatDecimal } from '../../domain/catalogue/format-field.ts'
import type { Vocabularies } from '../../domain/catalogue/vocabularies.ts'
import { formatDate } from '../../domain/parse/date.ts'
import { type Column, columnsOf, type Table, textEncoder } from './table.ts'
import { zipped } from './zip.ts'

const BYTE_ORDER_MARK = '\ufeff'
/** An apostrophe of the person's own is guarded too, so that the reader can always take exactly one off. */
const RUNS_AS_FORMULA = /^'*[=+\-@\t\r]/
const MONTH = '(?:jan|fe[bv]|mar|a[bp]r|ma[iy]|jun|jul|a[gu]|se[pt]|o[cu]t|nov|de[cz])[a-zç]*'
/** What Excel would turn into a number, a date, a time or a truth value. */
const CONVERTED = new RegExp(
  `^(?=.*\\d)(?:R?\\$|\\()?[\\d .,:/%e+)-]*(?:${MONTH}[\\d ./-]*)?$|^(?:verdadeiro|falso|true|false)$`,
  'i',
)
const LONGEST_FORMULA_TEXT = 255

export function quoteCsv(text: string): string {
  return /[",;\t\r\n|]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text
}

/** A cell that Excel shows as this text, and that our reader turns back into it. */
export function excelText(text: string): string {
  if (RUNS_AS_FORMULA.test(text)) return quoteCsv(`'${text}`)
  return quoteCsv(text.length <= LONGEST_FORMULA_TEXT && CONVERTED.test(text) ? `="${text}"` : text)
}

function cellEncoder({ field }: Column, vocabularies: Vocabularies) {
  const asText = textEncoder(field, vocabularies, excelText)
  return (value: FieldValue | undefined): string => {
    if (value === null || value === undefined) return ''
    if (typeof value === 'number') {
      const digits = String(value)
      return digits.includes('e') ? formatDecimal(value) : digits.replace('.', ',')
    }
    // Excel would give a month its first day, so that precision alone goes as text.
    if (field.type === 'date' && typeof value === 'string' && value.length !== 7) return formatDate(value)
    return asText(value)
  }
}

async function* brazilianCsv(table: Table, vocabularies: Vocabularies): AsyncGenerator<string> {
  const columns = columnsOf(table).map((column) => ({ ...column, encode: cellEncoder(column, vocabularies) }))
  yield `${BYTE_ORDER_MARK}${columns.map(({ header }) => quoteCsv(header)).join(';')}\r\n`
  for await (const batch of table.batches) {
    yield batch
      .map((row) => `${columns.map(({ encode, valueIn }) => encode(valueIn(row))).join(';')}\r\n`)
      .join('')
  }
}

/** A file for each table, as Brazilian Excel opens by double click: a BOM, semicolons and decimal commas. */
export function writeCsvZip(tables: readonly Table[], vocabularies: Vocabularies): AsyncGenerator<Buffer> {
  return zipped(
    tables.map((table) => ({
      name: `${ENTITIES[table.entity].key}.csv`,
      content: brazilianCsv(table, vocabularies),
    })),
  )
}
