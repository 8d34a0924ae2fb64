import { z } from 'zod'
import type { Endpoints } from '../endpoint.ts'
import { replacedTemplateSchema, templateKindSchema } from './documents.ts'
import { recoveryCodeSchema } from './recovery-code.ts'
import { passwordChangeSchema, passwordResetSchema, resetReplySchema, resetRequestSchema } from './schemas.ts'

const params = z.object({ kind: templateKindSchema })

export const accountsEndpoints = {
  'password.change': {
    route: 'POST /api/accounts/change-password/',
    summary: "Change the caller's password, which ends their other sign-ins",
    access: 'signed-in',
    body: passwordChangeSchema,
    returns: z.object({ detail: z.string() }),
  },
  'password.forgot': {
    route: 'POST /api/ext/password-reset/',
    summary: 'Ask for help with a forgotten password; the reply is the same for any address',
    access: 'public',
    capability: 'password-reset',
    body: resetRequestSchema,
    returns: resetReplySchema,
    status: 202,
    window: true,
  },
  'password.reset': {
    route: 'POST /api/ext/password-reset/confirm/',
    summary: 'Set a new password with a code that came by e-mail',
    access: 'public',
    body: passwordResetSchema,
    returns: z.object({ detail: z.string() }),
  },
  'recoveryCode.create': {
    route: 'POST /api/ext/recovery-code/',
    summary: "Replace the caller's recovery code, which only the app that runs the database accepts",
    access: 'admin',
    body: z.object({ password: passwordChangeSchema.shape.old_password }),
    returns: recoveryCodeSchema,
    local: true,
  },
  'signUp.send': {
    route: 'POST /api/accounts/register/',
    summary: 'Ask for an account, with the two signed documents',
    access: 'public',
    multipart: { name: 'text', email: 'text', institution: 'text', termoAdesao: 'file', termoCessao: 'file' },
    returns: z.object({ detail: z.string(), mail: z.boolean() }),
    status: 201,
  },
  'signUpTemplates.replaced': {
    route: 'GET /api/ext/sign-up-templates/',
    summary: 'The sign-up documents that an administrator supplied',
    access: 'public',
    capability: 'sign-up-templates',
    lists: replacedTemplateSchema,
    window: true,
  },
  'signUpTemplates.file': {
    route: 'GET /api/ext/sign-up-templates/:kind/',
    summary: 'Download a sign-up document that an administrator supplied',
    access: 'public',
    params,
    returns: 'file',
  },
  'signUpTemplates.replace': {
    route: 'PUT /api/ext/sign-up-templates/:kind/',
    summary: 'Replace a sign-up document',
    access: 'admin',
    params,
    multipart: { file: 'file' },
  },
  'signUpTemplates.restore': {
    route: 'DELETE /api/ext/sign-up-templates/:kind/',
    summary: 'Go back to the built-in sign-up document',
    access: 'admin',
    params,
    window: true,
  },
} as const satisfies Endpoints
