import { z } from 'zod'
import { emailSchema, personSchema } from '../accounts/schemas.ts'

const id = z.int().positive().max(2_147_483_647)

export const rolesSchema = z.object({
  is_staff: z.boolean().optional(),
  is_researcher: z.boolean().optional(),
})

export const newAccountSchema = personSchema.extend(rolesSchema.shape)
export type NewAccount = z.infer<typeof newAccountSchema>

export const accountChangesSchema = newAccountSchema.extend({ is_active: z.boolean() }).partial()
export type AccountChanges = z.infer<typeof accountChangesSchema>

/** A temporary password lies in a mailbox or on a slip of paper, where anyone may find it later. */
export const TEMPORARY_PASSWORD_DAYS = 7

export const accountSchema = z.object({
  id: z.number(),
  name: z.string(),
  email: z.string(),
  institution: z.string().nullable(),
  is_staff: z.boolean(),
  is_researcher: z.boolean(),
  is_active: z.boolean(),
  must_change_password: z.boolean(),
  password_expired: z.boolean().default(false),
  /** When this person said they forgot their password, while nobody has answered. */
  password_requested_at: z.string().nullable(),
  /** The hosts that this person owns, drafts and bin included. */
  hosts: z.number(),
})
export type Account = z.infer<typeof accountSchema>

/** What became of an e-mail that carried news to someone who cannot sign in to read it. */
export const mailOutcomeSchema = z.object({ mailed: z.boolean(), mail_error: z.string().nullable() })
export type MailOutcome = z.infer<typeof mailOutcomeSchema>

/** The only time that a temporary password is shown. */
export const credentialsSchema = mailOutcomeSchema.extend({
  id: z.number(),
  name: z.string(),
  email: z.string(),
  temporary_password: z.string(),
})
export type Credentials = z.infer<typeof credentialsSchema>

export const transferSchema = z.object({ to: id })
export const transferResultSchema = z.object({ hosts: z.number() })

const documentSchema = z.object({ name: z.string(), size: z.number() })

export const signUpSchema = z.object({
  id: z.number(),
  name: z.string(),
  email: z.string(),
  institution: z.string().nullable(),
  status: z.enum(['pending', 'approved', 'refused']),
  reason: z.string().nullable(),
  created_at: z.string(),
  decided_at: z.string().nullable(),
  decided_by: z.string().nullable(),
  termoAdesao: documentSchema,
  termoCessao: documentSchema,
})
export type SignUp = z.infer<typeof signUpSchema>

export const signUpPageSchema = z.object({
  results: z.array(signUpSchema),
  count: z.number(),
  total_pages: z.number(),
})
export const signUpQueueSchema = z.enum(['pending', 'decided'])

export const approvalSchema = personSchema.pick({ institution: true }).extend(rolesSchema.shape)

export const refusalSchema = z.object({
  reason: z
    .string()
    .trim()
    .min(1, 'Informe o motivo da recusa.')
    .max(1000, 'O motivo deve ter no máximo 1.000 caracteres.'),
})

export const groupInputSchema = z.object({
  name: z
    .string()
    .trim()
    .min(1, 'Dê um nome ao grupo.')
    .max(100, 'O nome deve ter no máximo 100 caracteres.'),
  member_ids: z
    .array(id)
    .max(1000)
    .refine((ids) => new Set(ids).size >= 2, 'Um grupo precisa de pelo menos duas pessoas.'),
})
export type GroupInput = z.infer<typeof groupInputSchema>

export const groupSchema = z.object({ id: z.number(), name: z.string(), member_ids: z.array(z.number()) })
export type Group = z.infer<typeof groupSchema>

const INVALID_PORT = 'A porta deve ser um número de 1 a 65535.'

export const smtpSchema = z.object({
  host: z
    .string()
    .trim()
    .min(1, 'Informe o servidor SMTP.')
    .max(253)
    .regex(
      /^([\w.-]*|[\da-f]*:[\da-f]*:[\da-f:]*)$/i,
      'Informe só o nome do servidor, como smtp.exemplo.org.',
    ),
  port: z.int(INVALID_PORT).min(1, INVALID_PORT).max(65535, INVALID_PORT),
  security: z.enum(['starttls', 'tls', 'none']),
  username: z.string().trim().max(254).default(''),
  /** Left out, the stored one is kept. */
  password: z.string().max(1000).optional(),
  from: emailSchema('Informe o e-mail do remetente.'),
})
export type Smtp = z.infer<typeof smtpSchema>

/** The settings as the server shows them: never with the password. */
export const smtpViewSchema = z.object({
  smtp: smtpSchema.omit({ password: true }).extend({ has_password: z.boolean() }).nullable(),
})
export type SmtpView = z.infer<typeof smtpViewSchema>

export const smtpTestSchema = z.object({ sent_to: z.string() })
