import { z } from 'zod'
import { labelLayoutSchema } from '../../electron/domain/labels/layout.ts'
import { recordFilterSchema } from '../../electron/domain/records/filter.ts'
import {
  type Box,
  boxAddressSchema,
  type BoxContents,
  boxLayoutSchema,
  type Tube,
  tubeActionSchema,
  tubeQuerySchema,
} from '../../electron/domain/tubes/schemas.ts'
import { type FileHandle, noArgs, userAction } from '../channel.ts'

const labels = z.object({ tubes: tubeQuerySchema, layout: labelLayoutSchema })
const output = z.enum(['printer', 'pdf'])

export interface LabelPreview {
  /** The first page, as SVG. */
  image: string
  labels: number
  pages: number
}

/** Null when the person cancelled the system's dialog. */
export type Printed = FileHandle | 'printed' | null

export const tubesChannels = {
  'storage.boxes': userAction(noArgs).returns<Box[]>(),
  'storage.box': userAction(boxAddressSchema).returns<BoxContents>(),
  'storage.saveBox': userAction(boxLayoutSchema.extend({ from: boxAddressSchema.optional() })).returns(),
  'storage.deleteBox': userAction(boxAddressSchema).returns(),
  'storage.tubes': userAction(tubeQuerySchema).returns<Tube[]>(),
  'storage.find': userAction(z.string().trim().min(1).max(200, 'O código lido é longo demais.')).returns<
    Tube[]
  >(),
  'storage.act': userAction(
    z.intersection(tubeActionSchema, z.object({ id: z.int(), version: z.int().nullish() })),
  ).returns<Tube>(),
  'storage.printPickList': userAction(z.object({ filter: recordFilterSchema, output })).returns<Printed>(),
  'labels.preview': userAction(labels).returns<LabelPreview>(),
  'labels.print': userAction(labels.extend({ output })).returns<Printed>(),
}
