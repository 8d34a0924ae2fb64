import type { sessionChannels } from '../../../preload/channels/session.ts'
import { hasStatus } from '../../domain/app-error.ts'
import { noteCopied } from '../session/clipboard.ts'
import type { Handlers } from './handler.ts'

export const sessionHandlers: Handlers<typeof sessionChannels> = {
  async 'session.signIn'({ email, password, confirmedServer }, { desktop: { session, connection, field } }) {
    const signIn = () => session.signIn(email, password, confirmedServer)
    if (connection.state.mode !== 'field') return signIn()
    try {
      await signIn()
      // A lab that was restored may have forgotten the copy, or this person on it.
      field.enrol(email, password).catch(() => undefined)
    } catch (error) {
      if (!hasStatus(error, 400, 401)) throw error
      await field.enrol(email, password)
      await signIn()
    }
  },
  'session.signOut': (_args, { desktop }) => desktop.session.signOut(),
  'session.lock': (_args, { desktop }) => desktop.session.lock(),
  'session.noteCopied'({ text }, { desktop: { session } }) {
    if (session.current) noteCopied(session.current, text)
  },
  'session.unlock': ({ password, confirmedServer }, { desktop }) =>
    desktop.session.unlock(password, confirmedServer),
  'session.mustConfirmServer': ({ email }, { desktop }) => desktop.trust.mustConfirm(email),
}
