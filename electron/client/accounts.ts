import { z } from 'zod'
import type { CheckedDocument, SignedKind, TemplateKind } from '../domain/accounts/documents.ts'
import {
  type PasswordChange,
  type PasswordReset,
  type Person,
  WRONG_PASSWORD,
} from '../domain/accounts/schemas.ts'
import { type AppError, GENERAL_ERRORS, hasStatus } from '../domain/app-error.ts'
import { joinMessages } from '../domain/text.ts'
import { type Api, transferTimeoutMs } from './api.ts'
import { reword } from './errors.ts'
import type { Download } from './replies.ts'
import { INVALID_CREDENTIALS } from './session.ts'

export type LocalDocument = CheckedDocument<Uint8Array<ArrayBuffer>>

export function asFile({ name, content_type, content }: LocalDocument): File {
  return new File([content], name, { type: content_type })
}

function serverMessage({ message }: AppError): string | undefined {
  return message === GENERAL_ERRORS.REQUEST_ERROR ? undefined : message
}

function signUpMessage(error: AppError): string {
  const fields = error.status === 400 ? error.fields : undefined
  if (!fields) return serverMessage(error) ?? 'Erro ao enviar o registro. Tente novamente.'
  if (fields.email) return 'Email inválido ou já registrado'
  if (fields.termoAdesao) return `Erro no Termo de Adesão: ${joinMessages(fields.termoAdesao)}`
  if (fields.termoCessao) return `Erro no Termo de Cessão: ${joinMessages(fields.termoCessao)}`
  const lines = Object.entries(fields).map(([field, messages]) => `${field}: ${joinMessages(messages)}`)
  return ['Erro de validação:', ...lines].join('\n')
}

/** Says whether the answer will come by e-mail, as it does unless the server says that it can send none. */
export async function requestSignUp(
  api: Api,
  { name, email, institution }: Person,
  documents: Record<SignedKind, LocalDocument>,
): Promise<{ mail: boolean }> {
  const parts = {
    name,
    email,
    institution,
    termoAdesao: asFile(documents.termoAdesao),
    termoCessao: asFile(documents.termoCessao),
  }
  return api
    .read(z.object({ mail: z.boolean() }).catch({ mail: true }), 'signUp.send', parts)
    .catch(reword(signUpMessage))
}

function passwordChangeMessage(error: AppError): string {
  if (error.status === 401) return INVALID_CREDENTIALS
  if (error.fields?.old_password) return WRONG_PASSWORD
  if (error.fields?.new_password) return 'Senha não atende aos requisitos de segurança'
  return serverMessage(error) ?? 'Erro ao redefinir a senha. Verifique se a senha atual está correta.'
}

export async function changePassword(api: Api, change: PasswordChange): Promise<void> {
  await api.send('password.change', change).catch(reword(passwordChangeMessage))
}

function passwordResetMessage(error: AppError): string | undefined {
  if (error.code === 'TIMEOUT')
    return 'O servidor não respondeu a tempo, e a senha pode ter sido redefinida. Se o código for recusado agora, entre com a nova senha.'
  return (
    Object.values(error.fields ?? {})
      .flat()
      .join('\n') || undefined
  )
}

export async function resetPassword(api: Api, reset: PasswordReset): Promise<void> {
  await api.send('password.reset', reset).catch(reword(passwordResetMessage))
}

/** Null where the built-in document is in force. */
export function downloadTemplate(api: Api, kind: TemplateKind): Promise<Download | null> {
  return api
    .download('signUpTemplates.file', { kind }, { timeoutMs: transferTimeoutMs(0) })
    .catch((error: unknown) => {
      if (hasStatus(error, 404)) return null
      throw error
    })
}
