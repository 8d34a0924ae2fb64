import { setTimeout as sleep } from 'node:timers/promises'
import { openWorkbook } from '../../electron/sheets/read/open.ts'
import { openZip, readEntry } from '../../electron/sheets/read/zip.ts'

export async function whenFinished(client, id) {
  for (;;) {
    const { status, body } = await client.get(`/api/ext/exports/${id}/`)
    if (status !== 200) throw new Error(`The job answered ${status}: ${JSON.stringify(body)}`)
    if (body.status === 'completed' || body.status === 'failed') return body
    await sleep(25)
  }
}

export async function finishedJob(client, request) {
  const { status, body } = await client.post('/api/ext/exports/', request)
  if (status !== 202) throw new Error(`The export was refused with ${status}: ${JSON.stringify(body)}`)
  return whenFinished(client, body.id)
}

/** The file's bytes, or its value where it is JSON. */
export async function exported(client, request = {}) {
  const { status, body } = await client.post('/api/data-import/export-database/', request)
  if (status !== 200) throw new Error(`The export was refused with ${status}: ${JSON.stringify(body)}`)
  return body
}

/** Each entry's bytes, by name. */
export async function unzipped(bytes) {
  const files = {}
  for (const entry of (await openZip(bytes)).values()) files[entry.name] = await readEntry(entry)
  return files
}

/** A sheet of our reader's as objects by header, without the blank cells. */
export function rowsByHeader({ rows: [head, ...rows] }) {
  return rows.map(({ cells }) =>
    Object.fromEntries(
      cells.flatMap((cell, index) => (cell === undefined ? [] : [[head.cells[index], cell]])),
    ),
  )
}

/** Each sheet of an xlsx file or a CSV zip, by name. */
export async function sheetsOf(data) {
  const { sheets } = await openWorkbook({ name: 'exportado', data })
  return Object.fromEntries(sheets.map((sheet) => [sheet.name, rowsByHeader(sheet)]))
}
