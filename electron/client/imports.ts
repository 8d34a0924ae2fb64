import type { z } from 'zod'
import { fileValidationSchema, importTaskSchema } from '../domain/imports/base-api.ts'
import {
  type CommitRequest,
  importEntrySchema,
  type ImportJob,
  importJobSchema,
  isRunning,
  keptRowSchema,
  type PreviewRequest,
} from '../domain/imports/jobs.ts'
import { type RowList, rowReportSchema } from '../domain/imports/outcomes.ts'
import type { EncodedBatch, ImportBatch } from '../domain/imports/rows.ts'
import { pageOf } from '../domain/page.ts'
import { type Api, transferTimeoutMs } from './api.ts'

const IMPORTS = '/api/ext/imports/'
const BATCH_TIMEOUT_MS = 120_000

type Paging = { page?: number; page_size?: number }

function at(id: string, rest = ''): string {
  return `${IMPORTS}${encodeURIComponent(id)}/${rest}`
}

export function createImport(api: Api, fileName: string) {
  return api.post(IMPORTS, { file_name: fileName }, importJobSchema)
}

/** Sending an index again replaces that batch, and the preview must then be asked for again. */
export async function stageBatch(
  api: Api,
  id: string,
  index: number,
  batch: ImportBatch | EncodedBatch,
): Promise<void> {
  await api.send('PUT', at(id, `batches/${index}/`), 'json' in batch ? batch.json : batch, {
    timeoutMs: BATCH_TIMEOUT_MS,
    // A PUT is safe to repeat as it is; a key of its own spares hashing the rows for one.
    headers: { 'Idempotency-Key': `${id}:${index}`, 'Content-Type': 'application/json' },
  })
}

export function startPreview(api: Api, id: string, request: PreviewRequest) {
  return api.post(at(id, 'preview/'), request, importJobSchema)
}

export function startCommit(api: Api, id: string, request: CommitRequest) {
  return api.post(at(id, 'commit/'), request, importJobSchema)
}

export function startUndo(api: Api, id: string) {
  return api.post(at(id, 'undo/'), {}, importJobSchema)
}

/** Stops what is running and discards the staged rows. A commit that has just ended stays `completed`. */
export function cancelImport(api: Api, id: string) {
  return api.post(at(id, 'cancel/'), {}, importJobSchema)
}

/** Polls until the job stops running, and resolves whichever way it ended: read `state` and `error`. */
export async function followImport(
  api: Api,
  started: ImportJob,
  onUpdate?: (job: ImportJob) => void,
): Promise<ImportJob> {
  let job = started
  while (isRunning(job.state)) {
    onUpdate?.(job)
    // The server holds its answer until the run ends, or for a moment.
    job = await api.get(at(job.id), importJobSchema, { query: { wait: 1 } })
  }
  return job
}

export function listImportRows(api: Api, id: string, query: Paging & { list: RowList }) {
  return api.get(at(id, 'rows/'), pageOf(rowReportSchema), { query })
}

export function listImports(api: Api, query: Paging = {}) {
  return api.get(IMPORTS, pageOf(importEntrySchema), { query })
}

export function listKeptRows(api: Api, id: string, query: Paging = {}) {
  return api.get(at(id, 'kept/'), pageOf(keptRowSchema), { query })
}

function sendFile<S extends z.ZodType>(api: Api, path: string, file: File, schema: S) {
  const form = new FormData()
  form.set('file', file)
  return api.post(path, form, schema, { timeoutMs: transferTimeoutMs(file.size) })
}

export function validateFile(api: Api, file: File) {
  return sendFile(api, '/api/data-import/validate/', file, fileValidationSchema)
}

export function uploadFile(api: Api, file: File) {
  return sendFile(api, '/api/data-import/', file, importTaskSchema)
}

export async function getImportTask(api: Api, id: string | number) {
  const path = `/api/data-import/${encodeURIComponent(id)}/status/`
  return { ...(await api.get(path, importTaskSchema.omit({ id: true }))), id }
}
