import { z } from 'zod'
import { passwordProblems } from '../passwords.ts'

export const SIGN_UP_INCOMPLETE = 'Por favor, preencha todos os campos e anexe os 2 documentos assinados.'
export const WRONG_PASSWORD = 'Senha atual incorreta'
export const RESET_CODE_MINUTES = 30

const INVALID_EMAIL = 'Por favor, digite um e-mail válido.'
const ONE_LINE = /^\P{Cc}*$/u

export function emailSchema(missing: string) {
  return z.string().trim().toLowerCase().min(1, missing).pipe(z.email(INVALID_EMAIL).max(254, INVALID_EMAIL))
}

export const personSchema = z.object({
  name: z
    .string()
    .trim()
    .min(1, 'Nome é obrigatório')
    .max(150, 'O nome deve ter no máximo 150 caracteres.')
    .regex(ONE_LINE, 'O nome deve ter uma só linha.'),
  email: emailSchema('E-mail é obrigatório'),
  institution: z
    .string()
    .trim()
    .max(200, 'A instituição deve ter no máximo 200 caracteres.')
    .regex(ONE_LINE, 'A instituição deve ter uma só linha.')
    .optional(),
})

export type Person = z.infer<typeof personSchema>

const typedPassword = z.string().max(1000, 'A senha deve ter no máximo 1.000 caracteres')

export const newPasswordSchema = typedPassword.superRefine((password, context) => {
  for (const message of password ? passwordProblems(password) : ['Digite a nova senha']) {
    context.addIssue({ code: 'custom', message })
  }
})

export const passwordChangeSchema = z.object({
  old_password: typedPassword.min(1, 'Digite a senha atual'),
  new_password: newPasswordSchema,
})

export type PasswordChange = z.infer<typeof passwordChangeSchema>

export function confirmationProblem(password: string, confirmation: string): string | null {
  if (!confirmation) return 'Confirme a nova senha'
  return confirmation === password ? null : 'As senhas não coincidem'
}

export const resetRequestSchema = z.object({ email: emailSchema('Por favor, digite seu e-mail.') })

/** How this server helps anyone who forgot a password. It does not depend on the address. */
export const resetReplySchema = z.object({ delivery: z.enum(['mail', 'administrator']) })

export const passwordResetSchema = resetRequestSchema.extend({
  code: z.string().trim().min(1, 'Digite o código recebido por e-mail').max(100),
  new_password: newPasswordSchema,
})

export type PasswordReset = z.infer<typeof passwordResetSchema>
