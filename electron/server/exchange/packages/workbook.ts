/* Reads the workbook that a partner filled in, as an import would. One row that cannot be read refuses the file. */
import { ENTITIES } from '../../../domain/catalogue/entities.ts'
import { extraHeader } from '../../../domain/catalogue/extra-columns.ts'
import { ROW_HEAD } from '../../../domain/imports/rows.ts'
import { labSchema } from '../../../domain/packages/schemas.ts'
import { checkWorkbook } from '../../../sheets/check/check.ts'
import { guessMapping } from '../../../sheets/mapping/guess.ts'
import { resultsHeading } from '../../../sheets/mapping/results-heading.ts'
import { SheetFileError } from '../../../sheets/read/file-error.ts'
import { openWorkbook } from '../../../sheets/read/open.ts'
import { badRequest } from '../../platform/http/errors.ts'
import type { Upload } from '../../platform/http/upload.ts'
import { wireContext } from '../../store/changes/input.ts'
import { readPathogens } from '../../store/rows/stored-names.ts'
import type { Db } from '../../store/visibility/find.ts'
import type { SentValues } from './values.ts'
import { type FilledWorkbook, unreadable } from './workbook-rows.ts'

export async function readFilledWorkbook(db: Db, upload: Upload): Promise<FilledWorkbook> {
  const { name } = upload
  const workbook = await openWorkbook(upload).catch((error: unknown) => {
    throw error instanceof SheetFileError ? badRequest(`"${name}": ${error.message}`, error.code) : error
  })
  const heading = resultsHeading(workbook)
  const lab = labSchema.safeParse(heading?.lab).data
  if (!heading || !lab)
    throw badRequest(
      `O arquivo "${name}" não é a planilha de resultados de uma remessa, com a aba Instruções. Outras planilhas entram por Importar, no Banco de Amostras.`,
      'wrong_file',
    )
  const options = { ...(await wireContext(db)), pathogens: await readPathogens(db) }
  const checked = await checkWorkbook(workbook, guessMapping(workbook).mapping, options)
  const problems = [
    ...[...checked.messages()].flatMap(({ group, place, message }) =>
      group.severity === 'warning' ? [] : `${place}: ${message}`,
    ),
    ...checked.report.unmapped.map(({ sheet, column, header }) =>
      column === null
        ? `A aba ${sheet} não seria lida: exclua-a`
        : `${sheet}: a coluna "${header}" não seria lida. Exclua-a, ou chame-a de "${extraHeader(header)}"`,
    ),
  ]
  if (problems.length > 0) throw unreadable(name, problems)
  const rows = [...checked.batches({ entity: 'diagnosis' })].flatMap(({ sheet, fields, rows }) =>
    rows.map((row) => {
      const cells = fields.map((field, index) => [field, row[ROW_HEAD + index] ?? null] as const)
      const values: SentValues = Object.fromEntries(cells.filter(([, value]) => value !== null))
      return { place: `${sheet}, linha ${row[1]}`, values }
    }),
  )
  if (rows.length === 0)
    throw badRequest(`A aba ${ENTITIES.diagnosis.sheet} de "${name}" não tem nenhum resultado.`, 'no_results')
  return { name, code: heading.code, lab, rows }
}
