import { createContext, useEffect, useEffectEvent } from 'react'
import { boxUuidIn } from '../../electron/domain/storage/box-code.ts'
import { notifyWarning } from './notify.tsx'

type Listener = (code: string) => void

const listeners: Listener[] = []

let boxListener: Listener | null = null

/** A box's label is never a tube, so no screen gets it as one. Returns the function that stops listening. */
export function takeBoxScans(listener: Listener): () => void {
  boxListener = listener
  return () => void (boxListener = null)
}

/** True when the code was a box's, and has been dealt with. */
export function deliverBoxScan(code: string): boolean {
  if (!boxListener || !boxUuidIn(code)) return false
  boxListener(code)
  return true
}

export function isTextField(target: EventTarget | null): target is HTMLInputElement | HTMLTextAreaElement {
  const takesText =
    target instanceof HTMLTextAreaElement ||
    (target instanceof HTMLInputElement && !/^(checkbox|radio|button|submit)$/.test(target.type))
  return takesText && !target.readOnly
}

/** Typing in a native list picks an option. Returns the function that picks the present one again. */
export function keepChoice(list: HTMLSelectElement): () => void {
  const { value } = list
  return () => {
    if (list.value === value) return
    list.value = value
    list.dispatchEvent(new Event('change', { bubbles: true }))
  }
}

export function isCovered(): boolean {
  return document.querySelector('[aria-modal="true"]') !== null
}

/** The screen that asked last gets the scan, unless a dialog covers it: it must not act unseen. Else `fallback` does. */
export function deliverScan(code: string, fallback: Listener): void {
  if (deliverBoxScan(code)) return
  const listener = listeners.at(-1)
  if (listener && !isCovered()) return listener(code)
  if (listener)
    notifyWarning(`"${code}" foi lido com uma janela aberta, e não entrou. Feche a janela e leia de novo.`)
  fallback(code)
}

/** Takes the scans while the component is on screen, in place of opening the tube's record. */
export function useScan(onScan: Listener): void {
  const hear = useEffectEvent(onScan)
  useEffect(() => {
    const listener: Listener = (code) => hear(code)
    listeners.push(listener)
    return () => void listeners.splice(listeners.indexOf(listener), 1)
  }, [])
}

/** The id of the aliquot whose scan opened the record. */
export const ScannedAliquot = createContext<number | null>(null)
