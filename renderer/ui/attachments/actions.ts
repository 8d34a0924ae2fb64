import type { Attachment } from '../../../electron/domain/attachments/schemas.ts'
import { call } from '../call.ts'
import { notifyError, notifySaved } from '../notify.tsx'

export function saveAttachment({ uuid, name }: Attachment): void {
  call('attachmentFiles.save', { uuid, name }).then((file) => file && notifySaved(file), notifyError)
}

export function openAttachment({ uuid }: Attachment): void {
  call('attachmentFiles.open', { uuid }).catch(notifyError)
}
