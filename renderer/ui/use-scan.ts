import { createContext, useEffect, useEffectEvent } from 'react'

type Listener = (code: string) => void

const listeners: Listener[] = []

/** The screen that asked last gets the scan, unless a dialog covers it: it must not act unseen. Else `fallback` does. */
export function deliverScan(code: string, fallback: Listener): void {
  const covered = document.querySelector('[aria-modal="true"]') !== null
  const listener = (covered ? undefined : listeners.at(-1)) ?? fallback
  listener(code)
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
