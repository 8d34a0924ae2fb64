import { sql } from 'kysely'
import { ENTITIES, sheetFieldsOf } from '../../../domain/catalogue/entities.ts'
import { type ImportBatch, type ImportRow, ROW_HEAD } from '../../../domain/imports/rows.ts'
import { ApiError, badRequest, invalid } from '../../platform/http/errors.ts'
import { type JobRow, type Live, updateJob } from '../../platform/jobs/jobs.ts'
import { wrongState } from './jobs.ts'

/** A flat sheet gives several records a row, so this is well above the limit on a file's rows. */
const MAX_STAGED_ROWS = 5_000_000
const MAX_STAGED_CHARACTERS = 2_000_000_000
const ALREADY_COMPARED = 'Um lote já enviado não pode ser trocado nem retirado durante a comparação.'

/** The values themselves are checked by the preview, which can say where each bad one is. */
function requireShape({ entity, fields, columns, rows, dictionaries = [] }: ImportBatch): void {
  const known = sheetFieldsOf(entity)
  const unknown = fields.find((name) => !Object.hasOwn(known, name))
  if (unknown !== undefined)
    throw invalid({ fields: [`"${unknown}" não é um campo de ${ENTITIES[entity].sheet}.`] })
  if (new Set(fields).size < fields.length) throw invalid({ fields: ['Há um campo repetido.'] })
  if (columns.length !== fields.length) throw invalid({ columns: ['Informe uma coluna para cada campo.'] })
  const uneven = rows.find((row) => row.length !== ROW_HEAD + fields.length)
  if (uneven) throw invalid({ rows: [`A linha ${uneven[1]} não tem um valor para cada campo.`] })
  for (const [field, dictionary] of dictionaries.entries()) {
    const stray = dictionary && findStray(rows, ROW_HEAD + field, dictionary.length)
    if (stray)
      throw invalid({ rows: [`A linha ${stray[1]} cita um valor que não está no dicionário do campo.`] })
  }
}

/** A row whose cell is no index into a dictionary of that size. */
function findStray(rows: readonly ImportRow[], at: number, size: number): ImportRow | undefined {
  return rows.find((row) => {
    const index = row[at]
    return index !== null && !(typeof index === 'number' && index >>> 0 === index && index < size)
  })
}

export async function storeBatch(
  live: Live,
  jobId: string,
  number: number,
  batch: ImportBatch,
  content = JSON.stringify(batch),
): Promise<void> {
  requireShape(batch)
  const batches = live.selectFrom('import_batches').where('job_id', '=', jobId)
  await live.deleteFrom('import_batches').where('job_id', '=', jobId).where('number', '=', number).execute()
  const staged = await batches
    .select([
      sql<number>`coalesce(sum(row_count), 0)`.as('rows'),
      sql<number>`coalesce(sum(size), 0)`.as('size'),
    ])
    .executeTakeFirstOrThrow()
  if (
    staged.rows + batch.rows.length > MAX_STAGED_ROWS ||
    staged.size + content.length > MAX_STAGED_CHARACTERS
  ) {
    throw new ApiError(413, {
      detail: 'A importação é grande demais. Divida os dados em arquivos menores.',
      code: 'too_large',
    })
  }
  await live
    .insertInto('import_batches')
    .values({
      job_id: jobId,
      number,
      entity: batch.entity,
      row_count: batch.rows.length,
      size: content.length,
      content,
    })
    .execute()
}

/** For a preview under way, which may have read any batch that is there: the same one may come again, but no other. */
export async function appendBatch(
  live: Live,
  jobId: string,
  number: number,
  batch: ImportBatch,
  text?: string,
) {
  const content = text ?? JSON.stringify(batch)
  const staged = await live
    .selectFrom('import_batches')
    .select('content')
    .where('job_id', '=', jobId)
    .where('number', '=', number)
    .executeTakeFirst()
  if (!staged) await storeBatch(live, jobId, number, batch, content)
  else if (staged.content !== content) throw wrongState(ALREADY_COMPARED)
}

/** Tells a preview under way that batches 0 to `count` - 1 are all there is. */
export async function endBatches(live: Live, jobId: string, count: number): Promise<JobRow> {
  if ((await listBatches(live, jobId)).some(({ number }) => number >= count))
    throw wrongState(ALREADY_COMPARED)
  await sealBatches(live, jobId, count)
  return updateJob(live, jobId, { awaits_input: 0 }).returningAll().executeTakeFirstOrThrow()
}

/** Leaves exactly the batches 0 to `count` - 1, so that an upload cut short is never taken for the whole file. */
export async function sealBatches(live: Live, jobId: string, count: number): Promise<void> {
  await live.deleteFrom('import_batches').where('job_id', '=', jobId).where('number', '>=', count).execute()
  const staged = await listBatches(live, jobId)
  if (staged.length < count)
    throw badRequest(`Lotes recebidos: ${staged.length} de ${count}. Envie os que faltam.`, 'missing_batches')
}

export function listBatches(live: Live, jobId: string) {
  return live
    .selectFrom('import_batches')
    .select(['number', 'entity', 'row_count'])
    .where('job_id', '=', jobId)
    .orderBy('number')
    .execute()
}

/** JSON that this server stored itself. It is missing only when the job was discarded under a run. */
export async function readStored<T>(
  live: Live,
  table: 'import_batches' | 'import_steps',
  jobId: string,
  number: number,
): Promise<T> {
  const row = await live
    .selectFrom(table)
    .select('content')
    .where('job_id', '=', jobId)
    .where('number', '=', number)
    .executeTakeFirst()
  if (!row) throw badRequest('As linhas enviadas já foram descartadas. Envie o arquivo de novo.', 'discarded')
  return JSON.parse(row.content) as T
}
