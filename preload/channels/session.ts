import { z } from 'zod'
import { confirmationShape } from '../../electron/domain/session/server-change.ts'
import { noArgs, publicAction, userAction } from '../channel.ts'

const password = z.string().min(1, 'Digite sua senha').max(1000)
const email = z.string().trim().min(1, 'Digite seu email').max(320)

export const sessionChannels = {
  'session.signIn': publicAction(z.object({ email, password, ...confirmationShape })).returns(),
  'session.signOut': publicAction(noArgs).returns(),
  'session.lock': publicAction(noArgs).returns(),
  'session.noteCopied': userAction(z.object({ text: z.string() })).returns(),
  'session.unlock': publicAction(z.object({ password, ...confirmationShape })).returns(),
  'session.mustConfirmServer': publicAction(z.object({ email: z.string() })).returns<boolean>(),
}
