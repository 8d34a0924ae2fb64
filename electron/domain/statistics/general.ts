import { z } from 'zod'

const count = z.coerce.number().nonnegative().catch(0)

function group<S extends z.ZodRawShape>(shape: S) {
  return z.preprocess((given) => given ?? {}, z.object(shape))
}

/** The totals of the landing page. One that a server leaves out is zero. */
export const platformTotalsSchema = z.object({
  vertebrados: group({ total_especimes: count, especies_unicas: count, familias_unicas: count }),
  patogenos: group({ total_diagnosticos: count, patogenos_unicos: count, tipos_patogenos: count }),
  laboratorios: group({ total_parceiros: count, projetos_ativos: count, colaboracoes: count }),
})

export type PlatformTotals = z.infer<typeof platformTotalsSchema>

export const NO_TOTALS: PlatformTotals = platformTotalsSchema.parse({
  vertebrados: {},
  patogenos: {},
  laboratorios: {},
})
