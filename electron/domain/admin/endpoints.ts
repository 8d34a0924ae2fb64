import { z } from 'zod'
import { signedKindSchema } from '../accounts/documents.ts'
import { idSchema, type Endpoints } from '../endpoint.ts'
import { pageQuery } from '../page.ts'
import {
  accountChangesSchema,
  accountSchema,
  credentialsSchema,
  newAccountSchema,
  transferResultSchema,
  transferSchema,
  groupInputSchema,
  groupSchema,
  smtpSchema,
  smtpTestSchema,
  smtpViewSchema,
  approvalSchema,
  mailOutcomeSchema,
  refusalSchema,
  signUpPageSchema,
  signUpQueueSchema,
} from './schemas.ts'

const listQuery = pageQuery.extend({ queue: signUpQueueSchema.default('pending') })

/** The server answers only after talking to its SMTP server. */
const WITH_MAIL_MS = 90_000

export const adminEndpoints = {
  'users.list': {
    route: 'GET /api/ext/admin/users/',
    summary: 'Every account',
    access: 'admin',
    lists: accountSchema,
    window: true,
  },
  'users.create': {
    route: 'POST /api/ext/admin/users/',
    summary: 'Create an account with a temporary password',
    access: 'admin',
    body: newAccountSchema,
    returns: credentialsSchema,
    status: 201,
    window: true,
    timeoutMs: WITH_MAIL_MS,
  },
  'users.change': {
    route: 'PATCH /api/ext/admin/users/:id/',
    summary: "Change an account's details or roles, deactivate it or reactivate it",
    access: 'admin',
    body: accountChangesSchema,
  },
  'users.temporaryPassword': {
    route: 'POST /api/ext/admin/users/:id/temporary-password/',
    summary: "Replace someone's password with a temporary one, which ends their sign-ins",
    access: 'admin',
    returns: credentialsSchema,
    window: true,
    timeoutMs: WITH_MAIL_MS,
  },
  'users.dismissPasswordRequest': {
    route: 'DELETE /api/ext/admin/users/:id/password-request/',
    summary: 'Dismiss a request for a new password',
    access: 'admin',
    window: true,
  },
  'users.transferRecords': {
    route: 'POST /api/ext/admin/users/:id/transfer/',
    summary: "Move all of someone's records to another person",
    access: 'admin',
    body: transferSchema,
    returns: transferResultSchema,
    timeoutMs: 30 * 60_000,
  },
  'groups.list': {
    route: 'GET /api/ext/admin/groups/',
    summary: 'Every work group',
    access: 'admin',
    lists: groupSchema,
    window: true,
  },
  'groups.create': {
    route: 'POST /api/ext/admin/groups/',
    summary: "Form a work group, whose members work on each other's records",
    access: 'admin',
    body: groupInputSchema,
    returns: groupSchema,
    status: 201,
  },
  'groups.update': {
    route: 'PUT /api/ext/admin/groups/:id/',
    summary: "Change a work group's name and members",
    access: 'admin',
    body: groupInputSchema,
    returns: groupSchema,
  },
  'groups.dissolve': {
    route: 'DELETE /api/ext/admin/groups/:id/',
    summary: 'Dissolve a work group; each record stays with its owner',
    access: 'admin',
    window: true,
  },
  'smtp.get': {
    route: 'GET /api/ext/admin/smtp/',
    summary: 'The SMTP settings, without the password',
    access: 'admin',
    returns: smtpViewSchema,
    window: true,
  },
  'smtp.save': {
    route: 'PUT /api/ext/admin/smtp/',
    summary: 'Set the SMTP server',
    access: 'admin',
    body: smtpSchema,
    returns: smtpViewSchema,
  },
  'smtp.turnOff': {
    route: 'DELETE /api/ext/admin/smtp/',
    summary: 'Stop sending e-mail',
    access: 'admin',
  },
  'smtp.test': {
    route: 'POST /api/ext/admin/smtp/test/',
    summary: 'Send the caller a test message through these settings, without saving them',
    access: 'admin',
    body: smtpSchema,
    returns: smtpTestSchema,
    window: true,
    timeoutMs: WITH_MAIL_MS,
  },
  'signUps.list': {
    route: 'GET /api/ext/admin/sign-ups/',
    summary: 'Sign-up requests, waiting or decided',
    access: 'admin',
    query: listQuery,
    returns: signUpPageSchema,
    window: true,
  },
  'signUps.document': {
    route: 'GET /api/ext/admin/sign-ups/:id/documents/:kind/',
    summary: 'Download a signed document of a sign-up request',
    access: 'admin',
    params: z.object({ id: idSchema, kind: signedKindSchema }),
    returns: 'file',
  },
  'signUps.approve': {
    route: 'POST /api/ext/admin/sign-ups/:id/approve/',
    summary: 'Approve a sign-up request, which creates its account with a temporary password',
    access: 'admin',
    body: approvalSchema,
    returns: credentialsSchema,
    window: true,
    timeoutMs: WITH_MAIL_MS,
  },
  'signUps.refuse': {
    route: 'POST /api/ext/admin/sign-ups/:id/refuse/',
    summary: 'Refuse a sign-up request, with a reason',
    access: 'admin',
    body: refusalSchema,
    returns: mailOutcomeSchema,
    window: true,
    timeoutMs: WITH_MAIL_MS,
  },
} as const satisfies Endpoints
