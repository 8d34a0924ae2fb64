import { PassThrough } from 'node:stream'
import { AppError } from '../domain/app-error.ts'
import { formatCount } from '../domain/counts.ts'
import { SHEET_COLUMNS } from '../domain/tube-list/columns.ts'
import { type ListedTube, MAX_PAGE_SIZE, type TubeFilter } from '../domain/tube-list/filter.ts'
import type { Api } from './api.ts'

/** The rows that a sheet has under its header. */
export const MAX_EXPORTED_TUBES = 1_048_575

export function tooManyTubes(limit: number): AppError {
  return new AppError('TOO_MANY', `São mais de ${formatCount(limit)} tubos. Use um filtro mais restrito.`)
}

/** The ids are read in one go, so that a colleague's save between two pages neither drops nor repeats a tube. */
export async function chosenIds(api: Api, filter: TubeFilter, limit: number): Promise<number[]> {
  const { count, ids } = await api.call('tubes.count', { ...filter, ids_up_to: limit })
  if (count > limit) throw tooManyTubes(limit)
  return ids
}

export async function* tubesWithIds(api: Api, ids: readonly number[]): AsyncGenerator<ListedTube[]> {
  for (let first = 0; first < ids.length; first += MAX_PAGE_SIZE) {
    const some = ids.slice(first, first + MAX_PAGE_SIZE)
    const { results } = await api.call('tubes.page', { tubes: some.join(','), page_size: MAX_PAGE_SIZE })
    const byId = new Map(results.map((tube) => [tube.id, tube]))
    yield some.flatMap((id) => byId.get(id) ?? [])
  }
}

export async function chosenTubes(api: Api, filter: TubeFilter, limit: number): Promise<ListedTube[]> {
  const tubes: ListedTube[] = []
  for await (const some of tubesWithIds(api, await chosenIds(api, filter, limit))) tubes.push(...some)
  return tubes
}

/** A workbook with a row for each tube, given out as it is written. */
export async function* tubesWorkbook(
  batches: AsyncIterable<readonly ListedTube[]>,
  onWritten: (done: number) => void,
): AsyncGenerator<Buffer> {
  const { default: ExcelJS } = await import('exceljs')
  const chunks: Buffer[] = []
  const stream = new PassThrough().on('data', (chunk: Buffer) => chunks.push(chunk))
  const workbook = new ExcelJS.stream.xlsx.WorkbookWriter({ stream, useStyles: true })
  const sheet = workbook.addWorksheet('Tubos', { views: [{ state: 'frozen', ySplit: 1 }] })
  sheet.columns = SHEET_COLUMNS.map(([header, width]) => ({ header, width }))
  sheet.getRow(1).font = { bold: true }
  let done = 0
  for await (const tubes of batches) {
    for (const tube of tubes) sheet.addRow(SHEET_COLUMNS.map(([, , cellOf]) => cellOf(tube))).commit()
    onWritten((done += tubes.length))
    yield* chunks.splice(0)
  }
  await workbook.commit()
  yield* chunks
}
