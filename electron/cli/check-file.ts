import { Readable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import { ENTITIES, ENTITY_NAMES, sheetFieldsOf, type Entity } from '../domain/catalogue/entities.ts'
import type { FieldValue } from '../domain/catalogue/field.ts'
import { formatField, labelWithUnit } from '../domain/catalogue/format-field.ts'
import { BUILT_IN_VOCABULARIES } from '../domain/catalogue/vocabularies.ts'
import { columnLetter } from '../domain/imports/cell-place.ts'
import type { Mapping } from '../domain/imports/mapping.ts'
import type { CheckReport } from '../domain/imports/review.ts'
import { STARTER_PATHOGENS } from '../domain/pathogens/starter-pathogens.ts'
import { STARTER_TAXA } from '../domain/taxonomy/starter-taxa.ts'
import { checkWorkbook } from '../sheets/check/check.ts'
import type { CheckedImport } from '../sheets/check/checked-import.ts'
import { guessMapping } from '../sheets/mapping/guess.ts'
import { loadMapping } from '../sheets/mapping/mapping-file.ts'
import { SheetFileError } from '../sheets/read/file-error.ts'
import { openWorkbook } from '../sheets/read/open.ts'

const SEVERITY_WORDS = { error: 'ERRO', skipped: 'IGNORADA', warning: 'AVISO' }
const GUESSED = 'A planilha não segue o template: as colunas foram adivinhadas. Confira-as, ou use --mapping.'
const NO_ROWS = 'O arquivo não tem nenhuma linha de dados abaixo de um cabeçalho reconhecido.'

interface UnderstoodRow {
  sheet: string
  row: number
  key: number
  parent: number | null
  values: Record<string, FieldValue>
}

function* rowsOf(checked: CheckedImport, entity: Entity): Generator<UnderstoodRow> {
  for (const { sheet, fields, rows } of checked.batches({ entity })) {
    for (const [key, row, parent, ...given] of rows) {
      const values = Object.fromEntries(
        fields
          .map((name, index) => [name, given[index] ?? null] as const)
          .filter(([, value]) => value !== null),
      )
      // The server sets this on a new host, and leaves a stored one alone.
      if (entity === 'host') values.sex ??= 'D'
      yield { sheet, row, key, parent, values }
    }
  }
}

function isSound({ rows, groups }: CheckReport): boolean {
  return rows.valid > 0 && !groups.some(({ severity }) => severity === 'error')
}

function* jsonArray(items: Iterable<unknown>): Generator<string> {
  let separator = '['
  for (const item of items) {
    yield `${separator}\n${JSON.stringify(item)}`
    separator = ','
  }
  yield separator === '[' ? '[]' : '\n]'
}

function* problemsOf(checked: CheckedImport): Generator<object> {
  if (checked.report.rows.total === 0)
    yield { severity: 'error', place: null, field: null, code: 'no_rows', message: NO_ROWS }
  for (const { group, place, message } of checked.messages()) {
    yield { severity: group.severity, place, field: group.field, code: group.code, message }
  }
}

/** Piece by piece, since the rows of a large workbook do not fit in one string. */
function* asJson(checked: CheckedImport, mapping: Mapping, guessed: boolean): Generator<string> {
  const { rows, notes, questions, unmapped } = checked.report
  yield `{"valid":${isSound(checked.report)},"rows":${JSON.stringify(rows)},"records":{`
  for (const [index, entity] of ENTITY_NAMES.entries()) {
    yield `${index > 0 ? ',' : ''}\n"${ENTITIES[entity].key}":`
    yield* jsonArray(rowsOf(checked, entity))
  }
  yield '},\n"problems":'
  yield* jsonArray(problemsOf(checked))
  yield `,\n${JSON.stringify({ notes, questions, unmapped, guessed, mapping }).slice(1)}\n`
}

function* recordLines(checked: CheckedImport, entity: Entity): Generator<string> {
  const fields = sheetFieldsOf(entity)
  yield `${ENTITIES[entity].sheet} (${checked.report.records[entity]})\n`
  for (const { sheet, row, values } of rowsOf(checked, entity)) {
    const pairs = Object.entries(fields).flatMap(([name, field]) =>
      name in values
        ? [
            `${labelWithUnit(field)}: ${formatField(field, values[name], BUILT_IN_VOCABULARIES).replaceAll('\n', ' / ')}`,
          ]
        : [],
    )
    yield `  ${sheet}!${row}  ${pairs.join(' | ')}\n`
  }
  yield '\n'
}

function* asText(checked: CheckedImport, guessed: boolean): Generator<string> {
  const { records, rows, notes, questions, unmapped } = checked.report
  for (const entity of ENTITY_NAMES) if (records[entity] > 0) yield* recordLines(checked, entity)
  for (const { group, place, message } of checked.messages())
    yield `${SEVERITY_WORDS[group.severity]} ${place}: ${message}\n`
  for (const { sheet, text } of questions) yield `PERGUNTA ${sheet}: ${text}\n`
  for (const { sheet, message } of notes) yield `NOTA ${sheet}: ${message}\n`
  for (const { sheet, column, header } of unmapped) {
    yield `NÃO IMPORTADA ${sheet}: ${column === null ? 'a aba inteira' : `coluna ${columnLetter(column)} ("${header}")`}\n`
  }
  if (guessed) yield `NOTA ${GUESSED}\n`
  if (rows.total === 0) yield `ERRO ${NO_ROWS}\n`
  const filtered = rows.filtered > 0 ? `; fora do filtro: ${rows.filtered}` : ''
  yield `Linhas: ${rows.total}; válidas: ${rows.valid}; recusadas: ${rows.refused}; ignoradas: ${rows.skipped}${filtered}.\n`
}

async function print(pieces: Iterable<string>): Promise<void> {
  try {
    await pipeline(Readable.from(pieces), process.stdout, { end: false })
  } catch (error) {
    // A reader such as `head` has seen enough.
    if (!(error instanceof Error && 'code' in error && error.code === 'EPIPE')) throw error
  }
}

/** Prints the rows of a file as understood, and its problems. True if it would import with no error. */
export async function checkFile(file: string, flags: { mapping?: string; json?: boolean }): Promise<boolean> {
  try {
    const workbook = await openWorkbook(file)
    const { mapping, template } = flags.mapping
      ? { mapping: await loadMapping(flags.mapping, workbook), template: true }
      : guessMapping(workbook, { pathogens: STARTER_PATHOGENS })
    const checked = await checkWorkbook(workbook, mapping, {
      taxa: STARTER_TAXA,
      pathogens: STARTER_PATHOGENS,
    })
    await print(flags.json ? asJson(checked, mapping, !template) : asText(checked, !template))
    return isSound(checked.report)
  } catch (error) {
    if (flags.json && error instanceof SheetFileError) {
      await print([
        `${JSON.stringify({ valid: false, error: { code: error.code, message: error.message } })}\n`,
      ])
    }
    throw error
  }
}
