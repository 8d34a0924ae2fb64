import { useRef, useState } from 'react'
import { errorMessage, hasCode, isConnectionError } from '../../../electron/domain/app-error.ts'
import type { Holder } from '../../../electron/domain/attachments/schemas.ts'
import type { FileHandle } from '../../../preload/channel.ts'
import { call } from '../call.ts'
import { useInvalidate } from '../use-call.ts'

/** The lists of files, and the histories. */
export const OUTDATED_BY_ATTACHMENTS = ['attachments.', 'records.', 'animals.', 'changes.']

export interface Upload {
  file: FileHandle
  holder: Holder
}

/** Sends files one by one, and goes on if the page is left. One that is refused does not stop the others. */
export function useUploads() {
  const invalidate = useInvalidate()
  const running = useRef<AbortController | null>(null)
  const [progress, setProgress] = useState<{ name: string; done: number; total: number } | null>(null)

  /** `onEach` is told of each file that was tried, with the reason if it failed. */
  async function send(
    uploads: readonly Upload[],
    onEach: (file: FileHandle, problem: string | null) => void,
  ) {
    const { signal } = (running.current = new AbortController())
    for (const [done, { file, holder }] of uploads.entries()) {
      setProgress({ name: file.name, done, total: uploads.length })
      try {
        await call('attachmentFiles.upload', { ...holder, fileId: file.id }, { signal })
        onEach(file, null)
      } catch (error) {
        if (hasCode(error, 'CANCELLED') || hasCode(error, 'AUTH_ERROR')) break
        onEach(file, errorMessage(error))
        if (isConnectionError(error)) break
      }
    }
    setProgress(null)
    await invalidate(...OUTDATED_BY_ATTACHMENTS)
  }

  return { send, progress, cancel: () => running.current?.abort() }
}
