import { z } from 'zod'
import {
  type ExportCounts,
  type ExportProgress,
  exportRequestSchema,
} from '../../electron/domain/exports/schemas.ts'
import { type FileHandle, noArgs, userAction } from '../channel.ts'

export interface SavedExport {
  files: FileHandle[]
  notes: string[]
}

const jobId = z.object({ id: z.uuid() })

/** A channel that saves gives null when the person cancels the save dialog. */
export const exportsChannels = {
  'exports.saveTemplate': userAction(noArgs).returns<FileHandle | null>(),
  'exports.count': userAction(
    exportRequestSchema.pick({ filters: true, allData: true }),
  ).returns<ExportCounts>(),
  /** 'started' is an export that the server will announce. */
  'exports.run': userAction(exportRequestSchema).returns<SavedExport | 'started' | null, ExportProgress>(),
  'exports.saveJob': userAction(jobId).returns<SavedExport | null, ExportProgress>(),
}
