import { z } from 'zod'
import { pageQuery } from '../page.ts'

export const MAX_POOL_SIZE = 200
/** The most that are made into pools at once. */
export const MAX_POOLED_TUBES = 2000

/** What a pool's result for one pathogen comes to. Only a positive one is resolved or unresolved. */
export const POOL_STATES = ['negative', 'inconclusive', 'unresolved', 'resolved'] as const

export type PoolState = (typeof POOL_STATES)[number]

export const POOL_FILTERS = {
  untested: 'Sem resultado',
  waiting: 'Aguardando reteste',
  positive: 'Positivos',
  negative: 'Negativos',
  inconclusive: 'Inconclusivos',
} as const

export const GROUPINGS = { species: 'Espécie', place: 'Município', material: 'Material' } as const

export type Grouping = keyof typeof GROUPINGS

/** By its code or its UUID. */
export function poolLink(pool: string): string {
  return `/pools/${encodeURIComponent(pool)}`
}

const text = z.string().nullable()

export const poolQuerySchema = pageQuery.extend({
  state: z.enum(Object.keys(POOL_FILTERS) as (keyof typeof POOL_FILTERS)[]).optional(),
  /** A part of a pool's code, or the code of a tube or sample in it. */
  search: z.string().trim().max(200).optional(),
})

const tubeIds = z.array(
  z
    .int()
    .positive()
    .max(2 ** 31 - 1),
)
const TOO_MANY = `Monte pools de até ${MAX_POOLED_TUBES} tubos de cada vez.`
const SIZE = `Um pool tem de 2 a ${MAX_POOL_SIZE} tubos.`

export const poolPlanSchema = z.object({
  tubes: tubeIds.max(MAX_POOLED_TUBES, TOO_MANY),
  size: z.int(SIZE).min(2, SIZE).max(MAX_POOL_SIZE, SIZE),
  by: z.array(z.enum(Object.keys(GROUPINGS) as Grouping[])).max(3),
})

const plannedSchema = z.object({ id: z.number(), code: z.string() })

export const plannedPoolsSchema = z.object({
  /** `group` is what its tubes have in common. */
  pools: z.array(z.object({ group: z.string(), animals: z.number(), tubes: z.array(plannedSchema) })),
  left_out: z.array(plannedSchema.extend({ reason: z.string() })),
})

export const newPoolsSchema = z.object({
  /** Each pool's aliquot ids. */
  pools: z
    .array(tubeIds.min(2, SIZE).max(MAX_POOL_SIZE, SIZE))
    .min(1, 'Informe os tubos de pelo menos um pool.')
    .refine((pools) => pools.flat().length <= MAX_POOLED_TUBES, TOO_MANY),
  /** What is withdrawn from each tube, such as "50 μL". */
  amount: z.string().trim().max(50, 'Use até 50 caracteres.').nullish(),
  notes: z.string().max(4000, 'Use até 4.000 caracteres.').nullish(),
})

/** What a pool's label says. The species and the material are those that all its tubes share. */
export const poolLabelSchema = z.object({
  code: z.string().max(100),
  event_date: text,
  tube_count: z.number(),
  species: text,
  material: text,
})

const poolTestSchema = z.object({
  pathogen: z.string(),
  technique: text,
  event_date: text,
  state: z.enum(POOL_STATES),
  /** The aliquot ids of the members that are still to be retested. */
  waiting: z.array(z.number()),
  /** The aliquots to lay on a plate: one of each sample that waits, at hand where there is one. */
  retest: z.array(z.number()),
  /** The assay that read it. An imported result has none. */
  assay: z.object({ uuid: z.string(), name: z.string() }).nullable(),
})

export const poolSchema = poolLabelSchema.extend({
  uuid: z.string(),
  animals: z.number(),
  /** Its tubes' codes, in the order in which they went in. */
  tubes: z.array(z.string()),
  tests: z.array(poolTestSchema),
})

export const poolDetailSchema = poolSchema.extend({
  notes: text,
  members: z.array(
    z.object({
      id: z.number(),
      code: text,
      record_id: z.number(),
      host_uuid: z.string(),
      host_code: text,
      scientific_name: text,
      material: z.string(),
      in_bin: z.boolean(),
      /** What its sample's tests that stand say of each pathogen that the pool was tested for. */
      tests: z.array(z.object({ pathogen: z.string(), technique: text, result: text, pool_code: text })),
    }),
  ),
  results: z.array(
    z.object({
      uuid: z.string(),
      pathogen: z.string(),
      technique: text,
      event_date: text,
      result: text,
      reason: text,
      ct: z.number().nullable(),
      gene: text,
      run: text,
      run_uuid: text,
    }),
  ),
})

export type PoolQuery = z.infer<typeof poolQuerySchema>
export type PoolLabel = z.infer<typeof poolLabelSchema>
export type PoolTest = z.infer<typeof poolTestSchema>
export type Pool = z.infer<typeof poolSchema>
export type PoolDetail = z.infer<typeof poolDetailSchema>
export type PlannedPools = z.infer<typeof plannedPoolsSchema>
export type PoolPlan = z.infer<typeof poolPlanSchema>
export type NewPools = z.infer<typeof newPoolsSchema>
