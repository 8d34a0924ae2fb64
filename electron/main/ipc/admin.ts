import { adminChannels } from '../../../preload/channels/admin.ts'
import * as admin from '../../client/admin.ts'
import type { Api } from '../../client/api.ts'
import type { SignedKind } from '../../domain/accounts/documents.ts'
import type { Smtp } from '../../domain/admin/schemas.ts'
import { openDocument, receiveDocument, saveDocument } from '../accounts/documents.ts'
import type { CallContext, Handlers } from './handler.ts'

async function signedDocument(api: Api, { id, kind }: { id: number; kind: SignedKind }) {
  return receiveDocument(await admin.downloadSignedDocument(api, id, kind), kind)
}

async function setSmtp(smtp: Smtp | null, { api, desktop }: CallContext): Promise<void> {
  await admin.saveSmtp(api, smtp)
  await desktop.connection.refreshServerInfo()
}

export const channels = adminChannels

export const handlers: Handlers<typeof channels> = {
  'signUps.list': (query, { api }) => admin.listSignUps(api, query),
  'signUps.openDocument': async (args, { api, desktop }) => {
    const reader = desktop.session.current?.signal
    await openDocument(await signedDocument(api, args), reader)
  },
  'signUps.saveDocument': async (args, { api, files }) =>
    saveDocument(files, await signedDocument(api, args)),
  'signUps.approve': ({ id, ...approval }, { api }) => admin.approveSignUp(api, id, approval),
  'signUps.refuse': ({ id, reason }, { api }) => admin.refuseSignUp(api, id, reason),

  'users.list': (_args, { api }) => admin.listAccounts(api),
  'users.create': (account, { api }) => admin.createAccount(api, account),
  async 'users.change'({ id, ...changes }, { api, user, desktop }) {
    await admin.changeAccount(api, id, changes)
    if (id === user.id)
      await (changes.is_active === false ? desktop.session.signOut() : desktop.session.reloadUser())
  },
  'users.temporaryPassword': ({ id }, { api }) => admin.issueTemporaryPassword(api, id),
  'users.dismissPasswordRequest': ({ id }, { api }) => admin.dismissPasswordRequest(api, id),
  'users.transferRecords': ({ id, to }, { api, desktop }) =>
    desktop.busy.during('transferência de registros em andamento', () => admin.transferRecords(api, id, to)),

  'groups.list': (_args, { api }) => admin.listGroups(api),
  'groups.save': (group, { api }) => admin.saveGroup(api, group),
  'groups.dissolve': ({ id }, { api }) => admin.dissolveGroup(api, id),

  'smtp.get': (_args, { api }) => admin.fetchSmtp(api),
  'smtp.save': setSmtp,
  'smtp.turnOff': (_args, context) => setSmtp(null, context),
  'smtp.test': (smtp, { api }) => admin.testSmtp(api, smtp),
}
