import { z } from 'zod'

export const CHECKLIST_KINDS = { taxa: 'Hospedeiros', pathogens: 'Patógenos' } as const

const kindSchema = z.enum(['taxa', 'pathogens'])
export type ChecklistKind = z.infer<typeof kindSchema>

const roleSchema = z.enum([
  'name',
  'genus',
  'epithet',
  'vernacular_name',
  'classe',
  'order',
  'family',
  'subfamily',
  'subgenus',
  'parent_name',
  'type',
  'rank',
  'accepted_name',
  'status',
  'former_names',
])
export type ColumnRole = z.infer<typeof roleSchema>

/** What a column of a checklist can hold. One with `only` applies to that kind of list alone. */
export const COLUMN_ROLES: Record<ColumnRole, { label: string; only?: ChecklistKind }> = {
  name: { label: 'Nome científico' },
  genus: { label: 'Gênero' },
  epithet: { label: 'Epíteto específico', only: 'taxa' },
  vernacular_name: { label: 'Nomes comuns' },
  classe: { label: 'Classe', only: 'taxa' },
  order: { label: 'Ordem' },
  family: { label: 'Família' },
  subfamily: { label: 'Subfamília', only: 'pathogens' },
  subgenus: { label: 'Subgênero', only: 'pathogens' },
  parent_name: { label: 'Pertence a', only: 'pathogens' },
  type: { label: 'Categoria', only: 'pathogens' },
  rank: { label: 'Nível taxonômico', only: 'taxa' },
  accepted_name: { label: 'Nome válido (a linha é sinônimo)' },
  status: { label: 'Situação (válido ou sinônimo)' },
  former_names: { label: 'Sinônimos da linha' },
}

export function rolesOf(kind: ChecklistKind): ColumnRole[] {
  return roleSchema.options.filter((role) => (COLUMN_ROLES[role].only ?? kind) === kind)
}

/** How to read a file. Whatever is left out is guessed. */
export const checklistChoiceSchema = z.object({
  sheet: z.string().max(300).optional(),
  kind: kindSchema.optional(),
  /** By role, the column's index from 0. */
  columns: z.partialRecord(roleSchema, z.int().min(0).max(2000).optional()).optional(),
  /** The class of the hosts, or the category of the pathogens, on rows that do not give one. */
  group: z.string().trim().max(100).nullable().optional(),
})

export type ChecklistChoice = z.infer<typeof checklistChoiceSchema>
export type ChecklistColumns = NonNullable<ChecklistChoice['columns']>

const countsSchema = z.object({
  names: z.number(),
  synonyms: z.number(),
  /** Rows of orders, families, genera and subspecies. */
  other_ranks: z.number(),
  repeated: z.number(),
  problems: z.number(),
})

export const checklistPreviewSchema = z.object({
  sheets: z.array(z.object({ name: z.string(), rows: z.number() })),
  choice: checklistChoiceSchema.required(),
  /** Each filled column of the chosen sheet, with its letter and header. */
  headers: z.array(z.object({ index: z.number(), label: z.string() })),
  counts: countsSchema,
  sample: z.array(z.object({ name: z.string(), common: z.string(), group: z.string(), former: z.string() })),
  /** The first few, each starting with its cell. */
  problems: z.array(z.string()),
  /** Why nothing can be loaded with this choice. */
  blocker: z.string().nullable(),
})

export type ChecklistPreview = z.infer<typeof checklistPreviewSchema>

export const checklistResultSchema = z.object({
  kind: kindSchema,
  counts: countsSchema,
  created: z.number(),
  updated: z.number(),
})

export type ChecklistResult = z.infer<typeof checklistResultSchema>

/** How many names of each list came from each file. */
export const checklistSourceSchema = z.object({
  kind: kindSchema,
  source: z.string().nullable(),
  names: z.number(),
})

export const STARTER_SOURCE = 'Lista inicial (compilada por modelo de linguagem)'
