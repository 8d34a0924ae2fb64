import { z } from 'zod'
import { passwordResetSchema } from './schemas.ts'

export const codeRecoverySchema = passwordResetSchema.extend({
  code: z.string().trim().min(1, 'Digite o código de recuperação').max(100),
})

export type CodeRecovery = z.infer<typeof codeRecoverySchema>

export const recoveryCodeSchema = z.object({ code: z.string().max(100) })

export const RECOVERY_CODE_USE =
  'Se você esquecer a senha, este código permite escolher outra, em "Esqueceu sua senha?". Ele vale uma só vez, e só no computador que guarda o banco de dados.'

export const RECOVERY_CODE_CARE =
  'Guarde-o em lugar trancado, longe do computador: quem o tiver entra na sua conta. Gerar outro código cancela este.'
