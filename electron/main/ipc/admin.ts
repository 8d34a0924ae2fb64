import type { adminChannels } from '../../../preload/channels/admin.ts'
import type { Api } from '../../client/api.ts'
import type { SignedKind } from '../../domain/accounts/documents.ts'
import type { Smtp } from '../../domain/admin/schemas.ts'
import { receiveDocument, saveDocument } from '../accounts/documents.ts'
import { openDocument } from '../opened-copies.ts'
import type { CallContext, Handlers } from './handler.ts'

async function signedDocument(api: Api, { id, kind }: { id: number; kind: SignedKind }) {
  return receiveDocument(await api.download('signUps.document', { id, kind }), kind)
}

async function setSmtp(smtp: Smtp | null, { api, desktop }: CallContext): Promise<void> {
  await (smtp ? api.call('smtp.save', smtp) : api.call('smtp.turnOff'))
  await desktop.connection.refreshServerInfo()
}

export const adminHandlers: Handlers<typeof adminChannels> = {
  'signUps.openDocument': async (args, { api, desktop }) => {
    const reader = desktop.session.current?.signal
    await openDocument(await signedDocument(api, args), reader)
  },
  'signUps.saveDocument': async (args, { api, files }) =>
    saveDocument(files, await signedDocument(api, args)),

  async 'users.change'(changes, { api, user, desktop }) {
    await api.call('users.change', changes)
    if (changes.id === user.id)
      await (changes.is_active === false ? desktop.session.signOut() : desktop.session.reloadUser())
  },
  'users.transferRecords': (transfer, { api, desktop }) =>
    desktop.busy.during('transferência de registros em andamento', () =>
      api.call('users.transferRecords', transfer),
    ),

  'groups.save': ({ id, ...group }, { api }) =>
    id ? api.call('groups.update', { id, ...group }) : api.call('groups.create', group),

  'smtp.save': setSmtp,
  'smtp.turnOff': (_args, context) => setSmtp(null, context),
}
