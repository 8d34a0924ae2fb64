import { useEffect, useRef, useState } from 'react'
import type { ExportProgress } from '../../../electron/domain/exports/schemas.ts'
import type { SavedExport } from '../../../preload/channels/exports.ts'
import { notifyError, notifySaved, notifyWarning } from '../../ui/notify.tsx'
import { useAction } from '../../ui/use-call.ts'

/** An export goes on when its screen is closed, and its outcome then comes as a notification. */
export function useExport<N extends 'exports.run' | 'exports.saveJob'>(channel: N) {
  const [progress, setProgress] = useState<ExportProgress | null>(null)
  const onScreen = useRef(false)
  useEffect(() => {
    onScreen.current = true
    return () => void (onScreen.current = false)
  }, [])

  const action = useAction<N>(channel, {
    invalidates: ['exports.jobs'],
    onProgress: setProgress,
    onSuccess(saved: SavedExport | 'started' | null) {
      setProgress(null)
      if (onScreen.current || saved === null || saved === 'started') return
      for (const file of saved.files) notifySaved(file)
      for (const note of saved.notes) notifyWarning(note)
    },
    onError(error) {
      setProgress(null)
      if (!onScreen.current) notifyError(error)
    },
  })
  return { ...action, progress: action.isPending ? progress : null }
}
