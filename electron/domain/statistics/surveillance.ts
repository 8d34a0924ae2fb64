import { z } from 'zod'
import { recordFilterSchema } from '../records/filter.ts'
import { type Cell, cellSchema, type Counts, plainCell } from './cell.ts'

export const UNITS = ['animais', 'testes'] as const

export type Unit = (typeof UNITS)[number]

/** No filter by result or status: it would bias the proportions. */
export const surveillanceQuerySchema = recordFilterSchema
  .pick({
    uf: true,
    pathogen: true,
    project: true,
    scientific_name: true,
    filtro_responsavel: true,
    detection: true,
    captive: true,
  })
  .extend({
    year: z.coerce.number<number>().int().min(1000).max(9999).optional(),
    unit: z.enum(UNITS).default('animais'),
  })

export type SurveillanceQuery = z.infer<typeof surveillanceQuerySchema>

/** `testados` have a conclusive result; `inconclusivos` have none, and are outside the proportion. */
const proportionSchema = z.object({
  positivos: z.number(),
  testados: z.number(),
  inconclusivos: z.number(),
  /** The figures to show instead, where a positive pool is unresolved. */
  com_pools: cellSchema.optional(),
})

/** `alvos` are the targets whose tests a pathogen's figures combine, where they are not its own alone. */
const targetsSchema = z.array(z.string()).optional()

const groupSchema = proportionSchema.extend({ nome: z.string().nullable(), alvos: targetsSchema })

export type Proportion = z.infer<typeof proportionSchema>
export type ProportionGroup = z.infer<typeof groupSchema>

export function countsOf({ positivos, testados, inconclusivos }: Proportion): Counts {
  return { positive: positivos, tested: testados, inconclusive: inconclusivos }
}

export function cellOf(proportion: Proportion): Cell {
  return proportion.com_pools ?? plainCell(countsOf(proportion))
}

export const positivitySchema = z.object({
  unidade: z.enum(UNITS),
  total: proportionSchema,
  alvos: targetsSchema,
  por_patogeno: z.array(groupSchema),
  por_especie: z.array(groupSchema),
  por_uf: z.array(groupSchema),
  por_projeto: z.array(groupSchema),
  /** By the year of collection. */
  por_ano: z.array(groupSchema),
})

export type Positivity = z.infer<typeof positivitySchema>

export const surveillanceSchema = z.object({
  total_amostras: z.number(),
  amostras_por_mes: z.array(z.object({ mes: z.string(), total: z.number() })),
  /** Samples with no date, or with a year alone. */
  amostras_sem_mes: z.number(),
  /** Null for a visitor. */
  positividade: positivitySchema.nullable(),
})

export type Surveillance = z.infer<typeof surveillanceSchema>

/** Every month from the first to the last, so that a gap in the sampling shows as one. */
export function everyMonth(months: Surveillance['amostras_por_mes']): Surveillance['amostras_por_mes'] {
  const totals = new Map(
    months.map(({ mes, total }) => [Number(mes.slice(0, 4)) * 12 + Number(mes.slice(5)) - 1, total]),
  )
  const first = Math.min(...totals.keys())
  return Array.from({ length: Math.max(0, Math.max(...totals.keys()) - first + 1) }, (_, step) => {
    const index = first + step
    const mes = `${Math.floor(index / 12)}-${String((index % 12) + 1).padStart(2, '0')}`
    return { mes, total: totals.get(index) ?? 0 }
  })
}
