import { z } from 'zod'
import { labelLayoutSchema } from '../../electron/domain/labels/layout.ts'
import { type Printer, type PrinterSetup, printerSetupSchema } from '../../electron/domain/labels/printers.ts'
import { MAX_POOLED_TUBES, poolLabelSchema } from '../../electron/domain/pools/schemas.ts'
import { boxAddressSchema } from '../../electron/domain/tubes/schemas.ts'
import { noArgs, userAction } from '../channel.ts'
import { output, type Printed, type TubeProgress, tubeSourceSchema } from './tubes.ts'

const boxLabelSchema = z.object({ code: z.string().max(200), address: boxAddressSchema })

export type BoxLabel = z.infer<typeof boxLabelSchema>

/** The animals of a batch from one serial to another, but for those that are saved. */
const batchLabelsSchema = z.object({ batch: z.uuid(), from: z.int(), to: z.int() })

export type BatchLabels = z.infer<typeof batchLabelsSchema>

const poolLabelsSchema = z.object({ pools: z.array(poolLabelSchema).max(MAX_POOLED_TUBES) })

export type PoolLabels = z.infer<typeof poolLabelsSchema>

/** 'test' gives the label with a ruler, in place of any tube's. */
const labels = z.object({
  tubes: z.union([z.literal('test'), boxLabelSchema, batchLabelsSchema, poolLabelsSchema, tubeSourceSchema]),
  layout: labelLayoutSchema,
})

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
  ).returns<Printed, TubeProgress>(),
}
