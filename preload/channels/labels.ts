import { z } from 'zod'
import { labelLayoutSchema } from '../../electron/domain/labels/layout.ts'
import { type Printer, type PrinterSetup, printerSetupSchema } from '../../electron/domain/labels/printers.ts'
import { tubeQuerySchema } from '../../electron/domain/tubes/schemas.ts'
import { noArgs, userAction } from '../channel.ts'
import { output, type Printed } from './tubes.ts'

/** 'test' gives the label with a ruler, in place of any tube's. */
const labels = z.object({ tubes: z.union([z.literal('test'), tubeQuerySchema]), layout: labelLayoutSchema })

export interface LabelPreview {
  /** The first page, as SVG. */
  image: string
  labels: number
  pages: number
}

export const labelsChannels = {
  'labels.printers': userAction(noArgs).returns<Printer[]>(),
  'labels.setups': userAction(noArgs).returns<PrinterSetup[]>(),
  'labels.rememberSetup': userAction(printerSetupSchema).returns(),
  'labels.preview': userAction(labels).returns<LabelPreview>(),
  'labels.print': userAction(
    labels.extend({ output, printer: printerSetupSchema.shape.printer.default(null) }),
  ).returns<Printed>(),
}
