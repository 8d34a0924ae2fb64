import type { z } from 'zod'
import type { SignedKind } from '../domain/accounts/documents.ts'
import {
  type AccountChanges,
  accountSchema,
  type Approval,
  credentialsSchema,
  type GroupInput,
  groupSchema,
  mailOutcomeSchema,
  type NewAccount,
  signUpPageSchema,
  type signUpQueueSchema,
  type Smtp,
  smtpTestSchema,
  smtpViewSchema,
  transferResultSchema,
} from '../domain/admin/schemas.ts'
import type { Api } from './api.ts'

const SIGN_UPS = '/api/ext/admin/sign-ups/'
const USERS = '/api/ext/admin/users/'
const GROUPS = '/api/ext/admin/groups/'
const SMTP = '/api/ext/admin/smtp/'

/** The server answers these only after talking to its SMTP server. */
const WITH_MAIL = { timeoutMs: 90_000 }
const TRANSFER = { timeoutMs: 30 * 60_000 }

export function listSignUps(api: Api, query: { queue: z.infer<typeof signUpQueueSchema>; page: number }) {
  return api.get(SIGN_UPS, signUpPageSchema, { query: { ...query, page_size: 20 } })
}

export function downloadSignedDocument(api: Api, id: number, kind: SignedKind) {
  return api.download(`${SIGN_UPS}${id}/documents/${kind}/`)
}

export function approveSignUp(api: Api, id: number, approval: Approval) {
  return api.post(`${SIGN_UPS}${id}/approve/`, approval, credentialsSchema, WITH_MAIL)
}

export function refuseSignUp(api: Api, id: number, reason: string) {
  return api.post(`${SIGN_UPS}${id}/refuse/`, { reason }, mailOutcomeSchema, WITH_MAIL)
}

export function listAccounts(api: Api) {
  return api.list(USERS, accountSchema)
}

export function createAccount(api: Api, account: NewAccount) {
  return api.post(USERS, account, credentialsSchema, WITH_MAIL)
}

export async function changeAccount(api: Api, id: number, changes: AccountChanges): Promise<void> {
  await api.send('PATCH', `${USERS}${id}/`, changes)
}

export function issueTemporaryPassword(api: Api, id: number) {
  return api.post(`${USERS}${id}/temporary-password/`, {}, credentialsSchema, WITH_MAIL)
}

export function dismissPasswordRequest(api: Api, id: number) {
  return api.delete(`${USERS}${id}/password-request/`)
}

export function transferRecords(api: Api, from: number, to: number) {
  return api.post(`${USERS}${from}/transfer/`, { to }, transferResultSchema, TRANSFER)
}

export function listGroups(api: Api) {
  return api.list(GROUPS, groupSchema)
}

export function saveGroup(api: Api, { id, ...group }: GroupInput & { id?: number }) {
  return id === undefined
    ? api.post(GROUPS, group, groupSchema)
    : api.put(`${GROUPS}${id}/`, group, groupSchema)
}

export function dissolveGroup(api: Api, id: number) {
  return api.delete(`${GROUPS}${id}/`)
}

export function fetchSmtp(api: Api) {
  return api.get(SMTP, smtpViewSchema)
}

/** Null turns e-mail off. */
export async function saveSmtp(api: Api, smtp: Smtp | null): Promise<void> {
  await (smtp ? api.send('PUT', SMTP, smtp) : api.delete(SMTP))
}

export function testSmtp(api: Api, smtp: Smtp) {
  return api.post(`${SMTP}test/`, smtp, smtpTestSchema, WITH_MAIL)
}
