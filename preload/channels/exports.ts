import { z } from 'zod'
import { type Publication, publicationSchema } from '../../electron/domain/exports/publication.ts'
import {
  type ExportCounts,
  type ExportJob,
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
  'exports.publication': userAction(noArgs).returns<Publication>(),
  'exports.savePublication': userAction(publicationSchema).returns<Publication>(),
  'exports.jobs': userAction(noArgs).returns<ExportJob[]>(),
  'exports.saveJob': userAction(jobId).returns<SavedExport | null, ExportProgress>(),
  'exports.deleteJob': userAction(jobId).returns(),
}
