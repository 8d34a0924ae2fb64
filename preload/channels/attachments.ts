import { z } from 'zod'
import { type Attachment, type FileMatch, holderSchema } from '../../electron/domain/attachments/schemas.ts'
import { type FileHandle, fileIdSchema, noArgs, userAction } from '../channel.ts'

const byUuid = z.object({ uuid: z.guid() })

export interface FolderPreview {
  name: string
  files: (FileMatch & FileHandle)[]
}

export const attachmentsChannels = {
  'attachmentFiles.choose': userAction(noArgs).returns<FileHandle[]>(),
  'attachmentFiles.chooseFolder': userAction(noArgs).returns<FolderPreview | null>(),
  'attachmentFiles.upload': userAction(holderSchema.extend({ fileId: fileIdSchema })).returns<Attachment>(),
  /** The window decodes it, inside its sandbox. */
  'attachmentFiles.image': userAction(byUuid).returns<Uint8Array<ArrayBuffer>>(),
  'attachmentFiles.open': userAction(byUuid).returns(),
  'attachmentFiles.save': userAction(byUuid.extend({ name: z.string() })).returns<FileHandle | null>(),
}
