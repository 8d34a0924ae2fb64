import { z } from 'zod'
import { aliquotSchema } from '../aliquots/schemas.ts'
import { diagnosisSchema } from '../diagnoses/schemas.ts'
import { type Host, hostSchema } from '../hosts/schemas.ts'
import { historyEventSchema, recordSchema } from '../records/schemas.ts'
import { sampleSchema } from '../samples/schemas.ts'

/** More than this is a mark that many animals were given by mistake. */
export const MAX_CAPTURES = 100

export const animalParams = z.object({ uuid: z.guid('O endereço deste animal não é válido.').toLowerCase() })

const sampleOfCaptureSchema = z.object({
  record: recordSchema.extend({ is_owner: z.boolean() }),
  sample: sampleSchema,
  aliquots: z.array(aliquotSchema),
  diagnoses: z.array(diagnosisSchema),
})

const captureSchema = z.object({
  host: hostSchema,
  /** `approximate` where the capture has no coordinates, and the point is its municipality's. */
  point: z.object({ latitude: z.number(), longitude: z.number(), approximate: z.boolean() }).nullable(),
  samples: z.array(sampleOfCaptureSchema),
  /** Null for those who may not read it. */
  history: z.array(historyEventSchema).nullable(),
})

export const animalSchema = z.object({
  /** The UUID of the capture that the address names, or of the one that it was merged into. */
  uuid: z.string(),
  /** Oldest first; those with no date come before the rest. */
  captures: z.array(captureSchema),
  /** How many older captures there are beyond `MAX_CAPTURES`. */
  left_out: z.number(),
})

export type SampleOfCapture = z.infer<typeof sampleOfCaptureSchema>
export type Capture = z.infer<typeof captureSchema>
export type Animal = z.infer<typeof animalSchema>

/** The capture that heads the page, which the server always includes. */
export function namedHost({ uuid, captures }: Animal): Host {
  const capture = captures.find(({ host }) => host.uuid === uuid)
  if (!capture) throw new Error(`The animal of ${uuid} came without that capture`)
  return capture.host
}
