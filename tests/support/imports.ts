import { setTimeout as sleep } from 'node:timers/promises'
import { columnLetter } from '../../electron/domain/imports/cell-place.ts'
import { isRunning } from '../../electron/domain/imports/jobs.ts'
import { ENTITIES } from '../../electron/domain/catalogue/entities.ts'
import { findEntity } from '../../electron/server/store/rows/look-up.ts'
import { updateEntity } from '../../electron/server/store/changes/apply.ts'
import { writeAs } from '../../electron/server/store/changes/writer.ts'

export const IMPORTS = '/api/ext/imports/'

export const host = (id, values = {}) => ({
  institution_code: 'INST',
  other_catalog_numbers: id,
  scientific_name: 'Desmodus rotundus',
  state_province: 'SP',
  municipality: 'Campinas',
  event_date: '2024-03-05',
  ...values,
})

export const sample = (hospedeiro, id, values = {}) => ({
  hospedeiro,
  material_sample_id: id,
  material_sample: 'sangue',
  ...values,
})

export const aliquot = (id, number, values = {}) => ({
  material_sample_id: id,
  material_entity: number,
  ...values,
})

export const diagnosis = (id, values = {}) => ({
  material_sample_id: id,
  patogeno_scientific_name: 'Lyssavirus rabies',
  sample_attribute: 'negativo',
  ...values,
})

/**
 * Batches from `{ host: [values…], sample: […], … }`, one row of a sheet each from line 2. As the sheet checker does,
 * a row whose reference names a row of the same file gets it as its parent.
 */
export function batchesOf(sheets) {
  const keys = { host: new Map(), sample: new Map() }
  let key = 0
  return Object.entries(sheets).map(([entity, records]) => {
    const fields = [...new Set(records.flatMap(Object.keys))]
    const rows = records.map((record, index) => {
      key += 1
      const names =
        entity === 'host'
          ? [record.other_catalog_numbers, record.catalog_number]
          : [record.material_sample_id]
      const parent =
        entity === 'sample' ? keys.host.get(record.hospedeiro) : keys.sample.get(record.material_sample_id)
      for (const name of names.filter(Boolean)) keys[entity]?.set(name, key)
      return [key, index + 2, parent ?? null, ...fields.map((name) => record[name] ?? null)]
    })
    return {
      entity,
      sheet: ENTITIES[entity].sheet,
      fields,
      columns: fields.map((_, index) => columnLetter(index)),
      rows,
    }
  })
}

function bodyOf(reply) {
  if (reply.status >= 300) throw new Error(`${reply.status}: ${JSON.stringify(reply.body)}`)
  return reply.body
}

/** One import, as `client` drives it over HTTP. */
export function importAt(client, id, batches = 0) {
  const path = `${IMPORTS}${id}/`
  const status = async () => bodyOf(await client.get(path))
  async function until(reached) {
    for (let job = await status(); ; job = await status()) {
      if (reached(job)) return job
      await sleep(10)
    }
  }
  const ended = () => until(({ state }) => !isRunning(state))
  const start = async (step, body?) => bodyOf(await client.post(`${path}${step}/`, body))
  const startCommit = async (options = {}) =>
    start('commit', { digest: (await status()).preview.digest, only_valid: true, ...options })
  const rows = async (list) => bodyOf(await client.get(`${path}rows/?list=${list}&page_size=1000`)).results
  return {
    id,
    path,
    status,
    until,
    ended,
    start,
    startCommit,
    rows,
    preview: (decisions = {}) => start('preview', { batches, ...decisions }).then(ended),
    commit: (options?) => startCommit(options).then(ended),
    undo: () => start('undo').then(ended),
    kept: async () => bodyOf(await client.get(`${path}kept/`)).results,
    /** `Hospedeiros!B2 not-owner` for each refused or skipped row. */
    errors: async () =>
      (await rows('errors')).flatMap(({ errors }) => errors.map(({ place, code }) => `${place} ${code}`)),
  }
}

export async function stage(client, sheets) {
  const batches = Array.isArray(sheets) ? sheets : batchesOf(sheets)
  const { id } = bodyOf(await client.post(IMPORTS, { file_name: 'planilha.xlsx' }))
  for (const [index, batch] of batches.entries())
    bodyOf(await client.put(`${IMPORTS}${id}/batches/${index}/`, batch))
  return importAt(client, id, batches.length)
}

/** The counts that are not zero. */
export function counted(counts) {
  return Object.fromEntries(Object.entries(counts).filter(([, rows]) => rows !== 0))
}

export async function previewed(client, sheets, decisions?) {
  const staged = await stage(client, sheets)
  const { preview, error } = await staged.preview(decisions)
  if (error) throw new Error(error.message)
  return { ...staged, counts: counted(preview.total), entities: preview.entities }
}

/** Stages, previews and commits the valid rows. */
export async function imported(client, sheets, decisions?) {
  const job = await previewed(client, sheets, decisions)
  const { state, error } = await job.commit()
  if (state !== 'completed') throw new Error(`${state}: ${error?.message}`)
  return job
}

export function tableOf(server, table, where = {}) {
  return server.ctx.db.read
    .selectFrom(table)
    .selectAll()
    .where((eb) => eb.and(where))
    .orderBy('id')
    .execute()
}

/** Changes a stored row as a person's save does. */
export function editByHand(server, client, entity, id, changes) {
  return writeAs(server.ctx, { userId: client.user.id, workstation: 'teste' }, async (writer) =>
    updateEntity(writer, entity, await findEntity(writer.db, entity, id), changes),
  )
}

export function asUpload(bytes, name = 'planilha.xlsx') {
  const form = new FormData()
  form.set('file', new File([bytes], name))
  return form
}

/** Sends a workbook to the base API's import, and gives its task once that has ended. */
export async function uploaded(client, bytes, name?) {
  const { id } = bodyOf(await client.post('/api/data-import/', asUpload(bytes, name)))
  await importAt(client, id).ended()
  return bodyOf(await client.get(`/api/data-import/${id}/status/`))
}
