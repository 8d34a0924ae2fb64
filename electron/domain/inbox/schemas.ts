import { z } from 'zod'

/** `info-request` can be answered, and its answer reaches the sender as an `info-answer`. The rest are notices. */
export const MESSAGE_KINDS = [
  'info-request',
  'info-answer',
  'export',
  'sign-up',
  'password-request',
  'finding',
  'permit',
  'notice',
] as const

export type MessageKind = (typeof MESSAGE_KINDS)[number]

export const messageSchema = z.object({
  id: z.number(),
  kind: z.enum(MESSAGE_KINDS).catch('notice'),
  subject: z.string(),
  body: z.string(),
  /** A route of the app. */
  link: z
    .string()
    .regex(/^\/(?![/\\])/)
    .nullable()
    .catch(null),
  created_at: z.string(),
  read: z.boolean(),
  /** On the notice of a finding: some of it still waits for a person. */
  open: z.boolean().catch(false),
  /** Who asked, on an information request. An answer never names its author. */
  sender: z.object({ name: z.string(), email: z.string(), institution: z.string().nullable() }).nullable(),
  answers: z.array(z.object({ id: z.number(), body: z.string(), created_at: z.string() })),
})

export type Message = z.infer<typeof messageSchema>

export const messagePageSchema = z.object({
  results: z.array(messageSchema),
  count: z.number(),
  total_pages: z.number(),
})

export const unreadSchema = z.object({ unread: z.number() })

export const ANSWER_MAX_LENGTH = 5000

export const answerSchema = z.object({
  body: z
    .string()
    .trim()
    .min(1, 'Escreva a resposta.')
    .max(ANSWER_MAX_LENGTH, 'A resposta deve ter no máximo 5.000 caracteres.'),
})
