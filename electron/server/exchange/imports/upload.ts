import { cellPlace } from '../../../domain/imports/cell-place.ts'
import type { LeftOut } from '../../../domain/imports/jobs.ts'
import { entitiesOf, type Mapping, type SheetMapping } from '../../../domain/imports/mapping.ts'
import { perEntity } from '../../../domain/imports/outcomes.ts'
import { checkWorkbook } from '../../../sheets/check/check.ts'
import type { CheckedImport } from '../../../sheets/check/checked-import.ts'
import { guessMapping } from '../../../sheets/mapping/guess.ts'
import { entityOfSheet } from '../../../sheets/mapping/headers.ts'
import { SheetFileError } from '../../../sheets/read/file-error.ts'
import { openWorkbook } from '../../../sheets/read/open.ts'
import type { Workbook } from '../../../sheets/read/workbook.ts'
import { declaredGrids } from '../../store/changes/declared-grids.ts'
import { wireContext } from '../../store/changes/input.ts'
import type { TaskEnv } from '../../platform/threads/protocol.ts'
import { badRequest } from '../../platform/http/errors.ts'
import { readPathogens, readTaxa } from '../../store/rows/stored-names.ts'
import { type FileErrors, MAX_LISTED_ERRORS } from './file-errors.ts'
import type { RunJob } from './run-input.ts'
import { partOf, READING, Run } from './run.ts'
import { storeBatch } from './staging.ts'

const CHECKPOINT_MS = 500
const USE_ASSISTANT = 'Use os nomes do template, ou o assistente de mapeamento do aplicativo.'

/** Nobody is there to confirm a guess, so only the sheets that follow the template are read. */
function templateMapping(workbook: Workbook): Mapping {
  const { mapping, template } = guessMapping(workbook)
  if (template) return mapping
  const isOwn = (sheet: SheetMapping): boolean =>
    entitiesOf(sheet).every((entity) => entity === entityOfSheet(sheet.name))
  return {
    ...mapping,
    sheets: mapping.sheets.map((sheet) => (isOwn(sheet) ? sheet : { ...sheet, skip: true })),
  }
}

async function readAndCheck(run: Run, data: Uint8Array): Promise<CheckedImport> {
  const db = run.env.db.read
  const stop = new AbortController()
  const { signal } = stop
  const timer = setInterval(
    () => void run.checkpoint().catch((error: unknown) => stop.abort(error)),
    CHECKPOINT_MS,
  )
  try {
    const workbook = await openWorkbook(
      { name: run.input.fileName, data },
      {
        signal,
        onProgress: (fraction, rows) =>
          run.advance('reading', rows, Math.round(rows / (fraction || 1)), partOf(READING, [0, 0.5])),
      },
    )
    const boxes = await db.selectFrom('boxes').select('box_key').execute()
    return await checkWorkbook(workbook, templateMapping(workbook), {
      ...(await wireContext(db)),
      taxa: await readTaxa(db),
      pathogens: await readPathogens(db),
      grids: await declaredGrids(
        db,
        boxes.map(({ box_key }) => box_key),
      ),
      signal,
      onProgress: (rows, total) => run.advance('reading', rows, total, partOf(READING, [0.5, 1])),
    })
  } catch (error) {
    throw error instanceof SheetFileError ? badRequest(error.message, error.code) : error
  } finally {
    clearInterval(timer)
  }
}

function collectErrors(checked: CheckedImport): { errors: FileErrors; leftOut: LeftOut } {
  const entities = perEntity((): FileErrors['entities']['host'] => ({ listed: [], count: 0 }))
  const rows = perEntity(() => ({ error: new Set<string>(), skipped: new Set<string>() }))
  const warnings = checked.report.notes
    .filter(({ code }) => code !== 'never_filled')
    .map(({ sheet, message }) => `${sheet}: ${message}`)
  for (const { group, row, place, message } of checked.messages()) {
    if (group.severity === 'warning') {
      if (warnings.push(`${place}: ${message}`) >= MAX_LISTED_ERRORS) break
      continue
    }
    const own = entities[group.entity]
    if (own.count++ < MAX_LISTED_ERRORS) own.listed.push(`${place}: ${message}`)
    rows[group.entity][group.severity].add(`${group.sheet}!${row}`)
  }
  const sheets = checked.report.unmapped.map(({ sheet, column, header }) => ({
    sheet,
    message: `${cellPlace(sheet, column, 1)}: ${column === null ? 'Esta aba' : `A coluna "${header}"`} não foi reconhecida e não é importada. ${USE_ASSISTANT}`,
  }))
  const leftOut = perEntity((entity) => ({
    refused: rows[entity].error.size,
    skipped: rows[entity].skipped.size,
  }))
  return { errors: { entities, sheets, warnings }, leftOut }
}

/**
 * Reads, checks and stages the base API's file. It is a task of its own, since only the end of its thread is sure to
 * give the workbook's memory back before the plan takes as much again.
 */
export default async function stageFile(
  env: TaskEnv,
  { data, ...input }: RunJob & { data: Uint8Array },
): Promise<LeftOut> {
  const run = new Run(env, input)
  const { jobId } = run.input
  const checked = await readAndCheck(run, data)
  const { errors, leftOut } = collectErrors(checked)
  await run.checkpoint((live) =>
    live.db
      .insertInto('import_file_errors')
      .values({ job_id: jobId, content: JSON.stringify(errors) })
      .execute(),
  )
  if (checked.report.rows.total === 0)
    throw badRequest('O arquivo não tem nenhuma linha de dados numa aba do template.', 'NO_ROWS')
  let number = 0
  for (const batch of checked.batches())
    await run.checkpoint((live) => storeBatch(live.db, jobId, number++, batch))
  return leftOut
}
