import { useEffect } from 'react'
import { call } from './call.ts'

let unsavedForms = 0

function count(change: number): void {
  unsavedForms += change
  void call('app.setUnsaved', { unsaved: unsavedForms > 0 })
}

export function hasUnsaved(): boolean {
  return unsavedForms > 0
}

/** While `unsaved` is true, the app does not restart for an update. */
export function useUnsaved(unsaved: boolean): void {
  useEffect(() => {
    if (!unsaved) return
    count(1)
    return () => count(-1)
  }, [unsaved])
}
