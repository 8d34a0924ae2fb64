import { openDocument } from '../opened-copies.ts'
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
import { A4 } from '../../domain/labels/layout.ts'
import { builtInTemplate } from '../accounts/built-in-templates.ts'
import {
  accepted,
  chooseDocument,
  readDocument,
  receiveDocument,
  saveDocument,
} from '../accounts/documents.ts'
import { recoverySheetHtml } from '../accounts/recovery-sheet.ts'
import { printOrSave } from '../printing.ts'
import { changeOwnPassword } from '../session/change-password.ts'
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

  async 'password.change'({ confirmedServer, ...change }, { api, user, desktop: { session, trust } }) {
    await trust.require({ email: user.email, password: change.old_password, confirmedServer })
    await changeOwnPassword(session, change, () => changePassword(api, change))
  },
  async 'password.reset'({ confirmedServer, ...reset }, { api, desktop: { trust } }) {
    await trust.require({ email: reset.email, password: reset.new_password, confirmedServer })
    await resetPassword(api, reset)
  },

  'recoveryCode.create'(request, { api, desktop }) {
    desktop.connection.requireEmbeddedForRecovery()
    return api.call('recoveryCode.create', request)
  },
  'recoveryCode.print': ({ code, output }, { user, files }) =>
    printOrSave(
      {
        title: 'Salvar o código de recuperação',
        name: 'codigo_de_recuperacao',
        page: A4,
        html: recoverySheetHtml(user, code),
      },
      output,
      files,
    ),
  async 'recoveryCode.use'(recovery, { desktop: { connection, session } }) {
    await connection.requireEmbeddedForRecovery().ask({ type: 'recover-account', recovery })
    await session.signOut()
    await session.signIn(recovery.email, recovery.new_password)
  },
}
