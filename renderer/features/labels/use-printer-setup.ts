import { useState } from 'react'
import type { LabelLayout, Offset } from '../../../electron/domain/labels/layout.ts'
import {
  type PrinterSetup,
  printerSetupSchema,
  setupFor,
  withSetup,
} from '../../../electron/domain/labels/printers.ts'
import { call } from '../../ui/call.ts'
import { notifyError } from '../../ui/notify.tsx'

type TypedSetup = Omit<PrinterSetup, 'offset'> & { offset: Record<keyof Offset, number | string> }

/** The printer and the offset for this paper. Each valid change is remembered on this computer at once. */
export function usePrinterSetup(stored: PrinterSetup[], paper: LabelLayout['paper']) {
  const [setups, setSetups] = useState(stored)
  const [typed, setTyped] = useState<TypedSetup | null>(null)
  const shown: TypedSetup = typed?.paper === paper ? typed : setupFor(setups, paper)

  function change(next: TypedSetup): void {
    setTyped(next)
    const valid = printerSetupSchema.safeParse({ ...next, offset: numbersOf(next.offset) }).data
    if (!valid) return
    setSetups(withSetup(setups, valid))
    call('labels.rememberSetup', valid).catch(notifyError)
  }

  return {
    printer: shown.printer,
    typedOffset: shown.offset,
    offset: numbersOf(shown.offset),
    choosePrinter: (printer: string | null) => change(setupFor(setups, paper, printer)),
    typeOffset: (axis: keyof Offset, value: number | string) =>
      change({ ...shown, offset: { ...shown.offset, [axis]: value } }),
  }
}

/** A field that is blank, or holds only the minus that begins a number, is zero. */
function numbersOf({ x, y }: TypedSetup['offset']): Offset {
  return { x: Number(x) || 0, y: Number(y) || 0 }
}
