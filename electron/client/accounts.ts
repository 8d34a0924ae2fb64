import { z } from 'zod'
import {
  type CheckedDocument,
  type ReplacedTemplate,
  replacedTemplateSchema,
  SIGNED_KINDS,
  type SignedKind,
  type TemplateKind,
} from '../domain/accounts/documents.ts'
import {
  type PasswordChange,
  type PasswordReset,
  type Person,
  type ResetDelivery,
  resetReplySchema,
  WRONG_PASSWORD,
} from '../domain/accounts/schemas.ts'
import { type AppError, GENERAL_ERRORS, hasStatus } from '../domain/app-error.ts'
import { type Api, transferTimeoutMs } from './api.ts'
import { reword } from './errors.ts'
import type { Download } from './replies.ts'
import { INVALID_CREDENTIALS } from './session.ts'

export type LocalDocument = CheckedDocument<Uint8Array<ArrayBuffer>>

const TEMPLATES = '/api/ext/sign-up-templates/'

function asFile({ name, content_type, content }: LocalDocument): File {
  return new File([content], name, { type: content_type })
}

function serverMessage({ message }: AppError): string | undefined {
  return message === GENERAL_ERRORS.REQUEST_ERROR ? undefined : message
}

function signUpMessage(error: AppError): string {
  const fields = error.status === 400 ? error.fields : undefined
  if (!fields) return serverMessage(error) ?? 'Erro ao enviar o registro. Tente novamente.'
  if (fields.email) return 'Email inválido ou já registrado'
  if (fields.termoAdesao) return `Erro no Termo de Adesão: ${fields.termoAdesao.join(' ')}`
  if (fields.termoCessao) return `Erro no Termo de Cessão: ${fields.termoCessao.join(' ')}`
  const lines = Object.entries(fields).map(([field, messages]) => `${field}: ${messages.join(' ')}`)
  return ['Erro de validação:', ...lines].join('\n')
}

/** Says whether the answer will come by e-mail, as it does unless the server says that it can send none. */
export async function requestSignUp(
  api: Api,
  { name, email, institution }: Person,
  documents: Record<SignedKind, LocalDocument>,
): Promise<{ mail: boolean }> {
  const form = new FormData()
  form.set('name', name)
  form.set('email', email)
  if (institution) form.set('institution', institution)
  for (const kind of SIGNED_KINDS) form.set(kind, asFile(documents[kind]))
  const timeoutMs = transferTimeoutMs(
    documents.termoAdesao.content.length + documents.termoCessao.content.length,
  )
  return api
    .post('/api/accounts/register/', form, z.object({ mail: z.boolean() }).catch({ mail: true }), {
      auth: 'none',
      timeoutMs,
    })
    .catch(reword(signUpMessage))
}

function passwordChangeMessage(error: AppError): string {
  if (error.status === 401) return INVALID_CREDENTIALS
  if (error.fields?.old_password) return WRONG_PASSWORD
  if (error.fields?.new_password) return 'Senha não atende aos requisitos de segurança'
  return serverMessage(error) ?? 'Erro ao redefinir a senha. Verifique se a senha atual está correta.'
}

export async function changePassword(api: Api, change: PasswordChange): Promise<void> {
  await api.send('POST', '/api/accounts/change-password/', change).catch(reword(passwordChangeMessage))
}

export async function requestPasswordReset(api: Api, email: string): Promise<ResetDelivery> {
  return (await api.post('/api/ext/password-reset/', { email }, resetReplySchema, { auth: 'none' })).delivery
}

export async function resetPassword(api: Api, reset: PasswordReset): Promise<void> {
  await api
    .send('POST', '/api/ext/password-reset/confirm/', reset, { auth: 'none' })
    .catch(reword(({ fields }) => fields && Object.values(fields).flat().join('\n')))
}

export function listReplacedTemplates(api: Api): Promise<ReplacedTemplate[]> {
  return api.list(TEMPLATES, replacedTemplateSchema, { auth: 'none' })
}

/** Null where the built-in document is in force. */
export function downloadTemplate(api: Api, kind: TemplateKind): Promise<Download | null> {
  return api
    .download(`${TEMPLATES}${kind}/`, { auth: 'none', timeoutMs: transferTimeoutMs(0) })
    .catch((error: unknown) => {
      if (hasStatus(error, 404)) return null
      throw error
    })
}

export async function replaceTemplate(api: Api, kind: TemplateKind, document: LocalDocument): Promise<void> {
  const form = new FormData()
  form.set('file', asFile(document))
  await api.send('PUT', `${TEMPLATES}${kind}/`, form, {
    timeoutMs: transferTimeoutMs(document.content.length),
  })
}

export function restoreTemplate(api: Api, kind: TemplateKind): Promise<void> {
  return api.delete(`${TEMPLATES}${kind}/`)
}
