import { z } from 'zod'
import { type MapData, mapQuerySchema } from '../../electron/domain/records/map.ts'
import { recordFilterSchema } from '../../electron/domain/records/filter.ts'
import {
  type BinPage,
  type FilterOptions,
  type HistoryEvent,
  infoRequestSchema,
  listRequestSchema,
  type RecordDetail,
  type RecordPage,
  subjectSchema,
  type Summary,
} from '../../electron/domain/records/schemas.ts'
import { type Surveillance, surveillanceQuerySchema } from '../../electron/domain/statistics/surveillance.ts'
import { type FileHandle, noArgs, userAction } from '../channel.ts'

const chartFileSchema = z.object({
  name: z.string().regex(/^[a-z0-9-]{1,100}$/),
  format: z.enum(['png', 'svg', 'csv']),
  content: z.instanceof(Uint8Array).refine((bytes) => bytes.length <= 20_000_000),
})

export const recordsChannels = {
  'records.list': userAction(listRequestSchema).returns<RecordPage>(),
  'records.summary': userAction(recordFilterSchema).returns<Summary>(),
  'records.filterOptions': userAction(noArgs).returns<FilterOptions>(),
  'records.detail': userAction(subjectSchema).returns<RecordDetail | null>(),
  'records.history': userAction(subjectSchema).returns<HistoryEvent[]>(),
  'records.delete': userAction(subjectSchema).returns(),
  'records.bin': userAction(z.object({ page: z.number().int().min(1) })).returns<BinPage>(),
  'records.restore': userAction(subjectSchema).returns(),
  'records.requestInfo': userAction(infoRequestSchema).returns(),
  'records.map': userAction(mapQuerySchema).returns<MapData>(),
  'records.surveillance': userAction(surveillanceQuerySchema).returns<Surveillance>(),
  'records.saveChart': userAction(chartFileSchema).returns<FileHandle | null>(),
}
