import { z } from 'zod'
import { parseDate } from '../parse/date.ts'

const text = (max: number) => z.string().trim().max(max, `Use no máximo ${max} caracteres.`)
const required = (message: string) => text(150).min(1, message)
const optional = (max: number) => text(max).default('')

const HTTPS_ONLY = 'Informe um endereço que comece com https://.'
const isHttps = (address: string) => /^https:\/\/\S+$/i.test(address) && z.url().safeParse(address).success

const calendarDate = optional(30).transform((typed, context) => {
  if (!typed) return ''
  const date = parseDate(typed, { order: 'dmy' })
  if (date.ok) return date.value
  context.addIssue({ code: 'custom', message: date.message })
  return z.NEVER
})

export const COUNCIL_ROLES = { coordinator: 'Coordenação', advisor: 'Conselho', consultant: 'Consultoria' }
export const LANGUAGES = { pt: 'Português', es: 'Espanhol' }
export const LOGO_ROLES = { funder: 'Financiador', partner: 'Instituição parceira' }

/** The fields of each kind of item. All are text, as they are typed. */
export const ITEM_SCHEMAS = {
  member: z.object({
    kind: z.literal('member'),
    name: required('Informe o nome.'),
    role: z.enum(['coordinator', 'advisor', 'consultant'], 'Escolha a função.'),
    institution: optional(150),
  }),
  video: z.object({
    kind: z.literal('video'),
    name: required('Informe o título.'),
    url: text(500).refine(isHttps, HTTPS_ONLY),
    description: optional(500),
    date: calendarDate,
    duration: optional(8).refine(
      (time) => /^(\d{1,3}(:[0-5]\d){1,2})?$/.test(time),
      'Use o formato 12:30 ou 1:05:00.',
    ),
    views: optional(10).refine((count) => /^\d*$/.test(count), 'Use só algarismos, sem pontos.'),
  }),
  document: z.object({
    kind: z.literal('document'),
    name: required('Informe o título.'),
    language: z.enum(['pt', 'es'], 'Escolha o idioma.'),
    description: optional(500),
  }),
  logo: z.object({
    kind: z.literal('logo'),
    name: required('Informe o nome da instituição.'),
    role: z.enum(['funder', 'partner'], 'Escolha o papel.'),
    url: optional(500).refine((address) => !address || isHttps(address), HTTPS_ONLY),
  }),
}

const { member, video, document, logo } = ITEM_SCHEMAS

export const itemFieldsSchema = z.discriminatedUnion(
  'kind',
  [member, video, document, logo],
  'Tipo de conteúdo desconhecido.',
)
export type ItemFields = z.infer<typeof itemFieldsSchema>
export type ItemKind = ItemFields['kind']

const stored = {
  id: z.number(),
  version: z.number(),
  file: z.object({ name: z.string(), size: z.number() }).nullable(),
}

// A stored date is not judged again: it may be tomorrow's in the reader's time zone.
export const itemSchema = z.discriminatedUnion('kind', [
  member.extend(stored),
  video.extend({ ...stored, date: z.string() }),
  document.extend(stored),
  logo.extend(stored),
])

export type Item<K extends ItemKind = ItemKind> = Extract<z.infer<typeof itemSchema>, { kind: K }>

export const TEXT_NAMES = ['contact_email', 'terms', 'privacy'] as const
export const textNameSchema = z.enum(TEXT_NAMES)
export type TextName = z.infer<typeof textNameSchema>

export const TEXT_SCHEMAS: Record<TextName, z.ZodType<string, string>> = {
  contact_email: text(200).refine(
    (address) => !address || z.email().safeParse(address).success,
    'Por favor, digite um e-mail válido.',
  ),
  terms: text(60_000),
  privacy: text(60_000),
}

/** An empty text stands for the built-in one. */
export const contentSchema = z.object({
  texts: z.record(textNameSchema, z.string()),
  items: z.array(itemSchema),
})

export type Content = z.infer<typeof contentSchema>

export const NO_CONTENT: Content = { texts: { contact_email: '', terms: '', privacy: '' }, items: [] }

export function itemsOf<K extends ItemKind>({ items }: Content, kind: K): Item<K>[] {
  return items.filter((item): item is Item<K> => item.kind === kind)
}

/** `replaces` is the text that the editor started from. */
export const textChangeSchema = z.object({ text: z.string(), replaces: z.string().optional() })
export const moveSchema = z.object({ direction: z.enum(['up', 'down']) })

export const itemBodySchema = itemFieldsSchema.and(
  z.object({
    version: z.number().int().optional(),
    file: z.object({ name: z.string().max(300), base64: z.string() }).nullish(),
  }),
)
