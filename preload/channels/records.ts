import { z } from 'zod'
import { animalParams } from '../../electron/domain/animals/schemas.ts'
import { recordFilterSchema } from '../../electron/domain/records/filter.ts'
import {
  type FilterOptions,
  type HistoryEvent,
  infoRequestSchema,
  listRequestSchema,
  type RecordDetail,
  type RecordPage,
  subjectSchema,
  type Summary,
} from '../../electron/domain/records/schemas.ts'
import { sheetSchema } from '../../electron/domain/statistics/sheet.ts'
import { type FileHandle, noArgs, userAction } from '../channel.ts'
import { output, type Printed } from './tubes.ts'

const fileName = z.string().regex(/^[a-z0-9-]{1,100}$/)

const tableFileSchema = z.object({ name: fileName, format: z.enum(['xlsx', 'csv']), sheet: sheetSchema })

const chartFileSchema = z.object({
  name: fileName,
  format: z.enum(['png', 'svg', 'txt']),
  content: z.instanceof(Uint8Array).refine((bytes) => bytes.length <= 20_000_000),
})

export const recordsChannels = {
  'records.list': userAction(listRequestSchema).returns<RecordPage>(),
  'records.summary': userAction(recordFilterSchema).returns<Summary>(),
  'records.filterOptions': userAction(noArgs).returns<FilterOptions>(),
  'records.detail': userAction(subjectSchema).returns<RecordDetail | null>(),
  'records.history': userAction(subjectSchema).returns<HistoryEvent[]>(),
  'records.delete': userAction(subjectSchema).returns(),
  'records.restore': userAction(subjectSchema).returns(),
  'records.requestInfo': userAction(infoRequestSchema).returns(),
  'records.printAnimal': userAction(animalParams.extend({ output })).returns<Printed>(),
  'records.saveTable': userAction(tableFileSchema).returns<FileHandle | null>(),
  'records.saveChart': userAction(chartFileSchema).returns<FileHandle | null>(),
}
