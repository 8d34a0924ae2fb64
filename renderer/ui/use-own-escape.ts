import { useWindowEvent } from '@mantine/hooks'
import { type RefObject, useRef } from 'react'

/**
 * For a modal that opens others over itself, in place of `closeOnEscape`: Escape belongs first to an open list or menu,
 * or to the dialog on top. Put the returned ref on something inside the modal.
 */
export function useOwnEscape(onClose: () => void): RefObject<HTMLDivElement | null> {
  const body = useRef<HTMLDivElement>(null)
  useWindowEvent(
    'keydown',
    ({ key, target }) => {
      if (key !== 'Escape' || !(target instanceof Element) || !body.current?.checkVisibility()) return
      // A dialog that has just opened does not have the focus yet.
      const top = [...document.querySelectorAll('[aria-modal="true"]')].findLast((it) => it.checkVisibility())
      if (top && !top.contains(body.current)) return
      const dialog = target.closest('[role="dialog"], [role="menu"]')
      if (
        (!dialog || dialog.contains(body.current)) &&
        !target.matches('[data-mantine-stop-propagation="true"]')
      )
        onClose()
    },
    { capture: true },
  )
  return body
}
