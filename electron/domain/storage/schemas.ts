import { z } from 'zod'
import { MAX_COLUMNS, MAX_ROWS } from '../tubes/grid.ts'
import { boxAddressSchema } from '../tubes/schemas.ts'
import { FINDING_LABELS, type FindingKind, type Settlement, SETTLEMENT_LABELS } from './inventory.ts'

const settlementSchema = z.enum(Object.keys(SETTLEMENT_LABELS) as Settlement[])

export const scansSchema = z
  .array(
    z.object({
      position: z.string().max(10),
      code: z.string().trim().min(1).max(200, 'O código lido é longo demais.'),
    }),
  )
  .max(MAX_ROWS * MAX_COLUMNS)

/** By `findingKey`. */
export const settlementsSchema = z.record(z.string(), settlementSchema)

export const inventorySchema = boxAddressSchema.extend({ scans: scansSchema, settlements: settlementsSchema })

export const settledSchema = z.array(
  z.object({
    kind: z.enum(Object.keys(FINDING_LABELS) as FindingKind[]),
    position: z.string().nullable(),
    code: z.string(),
    settlement: settlementSchema,
  }),
)

export const boxCheckSchema = z.object({
  checked_at: z.string(),
  /** Null for those who do not work with that person. */
  checked_by: z.string().nullable(),
  right: z.number(),
  /** All that was not right, and what was done about it. */
  findings: settledSchema,
})

export const placeSchema = z.object({
  freezer: z.string(),
  rack: z.string().nullable(),
  box: z.string().nullable(),
})

const instant = (missing: string) => z.iso.datetime({ offset: true, error: missing })
const TEMPERATURE = 'Informe a temperatura, de -200 a 60 °C.'

/** The instants keep the offset of the place, so that their first ten characters are the local date. */
export const failurePeriodSchema = z.object({
  freezer: boxAddressSchema.shape.freezer,
  started_at: instant('Informe quando a falha começou.'),
  ended_at: instant('Informe quando a falha terminou.'),
})

export const newFailureSchema = failurePeriodSchema.extend({
  /** The highest that it reached, in °C. */
  temperature: z.number(TEMPERATURE).min(-200, TEMPERATURE).max(60, TEMPERATURE),
  /** Whether each tube counts a thaw. Unless it is said, they do from 0 °C on. */
  thawed: z.boolean().optional(),
  /** Also marks the tubes that `entered_later` counts. */
  with_entered_later: z.boolean().default(false),
  notes: z.string().trim().max(500, 'Use até 500 caracteres.').default(''),
})

export const failureReachSchema = z.object({
  tubes: z.number(),
  /** Of those, the ones that have left the freezer since. */
  left_since: z.number(),
  /** Older than the failure's end, but entered in this freezer only after it: where they were is not recorded. */
  entered_later: z.number(),
})

export const failureSchema = failurePeriodSchema.extend({
  uuid: z.string(),
  temperature: z.number(),
  thawed: z.boolean(),
  tubes: z.number(),
  /** Null for those who do not work with whoever wrote them. */
  notes: z.string().nullable(),
})

export type Inventory = z.infer<typeof inventorySchema>
export type BoxCheck = z.infer<typeof boxCheckSchema>
export type FoundPlace = z.infer<typeof placeSchema>
export type FailurePeriod = z.infer<typeof failurePeriodSchema>
export type NewFailure = z.infer<typeof newFailureSchema>
export type Failure = z.infer<typeof failureSchema>
