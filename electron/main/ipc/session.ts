import type { sessionChannels } from '../../../preload/channels/session.ts'
import { noteCopied } from '../session/clipboard.ts'
import type { Handlers } from './handler.ts'

export const sessionHandlers: Handlers<typeof sessionChannels> = {
  'session.signIn': ({ email, password, confirmedServer }, { desktop }) =>
    desktop.session.signIn(email, password, confirmedServer),
  'session.signOut': (_args, { desktop }) => desktop.session.signOut(),
  'session.lock': (_args, { desktop }) => desktop.session.lock(),
  'session.noteCopied'({ text }, { desktop: { session } }) {
    if (session.current) noteCopied(session.current, text)
  },
  'session.unlock': ({ password, confirmedServer }, { desktop }) =>
    desktop.session.unlock(password, confirmedServer),
  'session.mustConfirmServer': ({ email }, { desktop }) => desktop.trust.mustConfirm(email),
}
