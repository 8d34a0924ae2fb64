import type { accountsChannels } from '../../../preload/channels/accounts.ts'
import {
  changePassword,
  downloadTemplate,
  type LocalDocument,
  requestSignUp,
  resetPassword,
  asFile,
} from '../../client/accounts.ts'
import type { TemplateKind } from '../../domain/accounts/documents.ts'
import { builtInTemplate } from '../accounts/built-in-templates.ts'
import {
  accepted,
  chooseDocument,
  openDocument,
  readDocument,
  receiveDocument,
  saveDocument,
} from '../accounts/documents.ts'
import type { CallContext, Handlers } from './handler.ts'

async function templateOf(
  kind: TemplateKind,
  { api, can }: Pick<CallContext, 'api' | 'can'>,
): Promise<LocalDocument> {
  const replacement = can('sign-up-templates') ? await downloadTemplate(api, kind) : null
  return replacement ? receiveDocument(replacement, kind) : builtInTemplate(kind)
}

export const accountsHandlers: Handlers<typeof accountsChannels> = {
  async 'signUp.pickDocument'({ kind }, { files }) {
    const file = await chooseDocument(files, kind)
    const checked = file && (await readDocument(files.pathOf(file.id), kind))
    return checked && 'code' in checked ? checked : file
  },
  // Checked again, since a file can change between being picked and being sent.
  'signUp.send': async ({ termoAdesao, termoCessao, ...person }, { api, files }) =>
    requestSignUp(api, person, {
      termoAdesao: accepted(await readDocument(files.pathOf(termoAdesao), 'termoAdesao')),
      termoCessao: accepted(await readDocument(files.pathOf(termoCessao), 'termoCessao')),
    }),

  'signUpTemplates.save': async ({ kind }, context) =>
    saveDocument(context.files, await templateOf(kind, context)),
  'signUpTemplates.open': async ({ kind }, context) => openDocument(await templateOf(kind, context)),
  async 'signUpTemplates.replace'({ kind }, { api, files }) {
    const file = await chooseDocument(files, kind)
    if (!file) return false
    const document = accepted(await readDocument(files.pathOf(file.id), kind))
    await api.call('signUpTemplates.replace', { kind, file: asFile(document) })
    return true
  },

  async 'password.change'(change, { api, desktop: { session } }) {
    await changePassword(api, change)
    // The password has changed whatever happens now. If the new one cannot be proved, the sign-in page is the way on.
    const stay = session.current
    await session.reauthenticate(change.new_password).catch(async () => {
      if (session.current === stay) await session.signOut()
    })
  },
  'password.reset': (reset, { api }) => resetPassword(api, reset),
}
