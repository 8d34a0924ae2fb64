import { z } from 'zod'
import { noArgs, publicAction, userAction } from '../channel.ts'

const password = z.string().min(1, 'Digite sua senha').max(1000)
const email = z.string().trim().min(1, 'Digite seu email').max(320)

export const sessionChannels = {
  'session.signIn': publicAction(z.object({ email, password })).returns(),
  'session.signOut': publicAction(noArgs).returns(),
  'session.lock': publicAction(noArgs).returns(),
  'session.noteCopied': userAction(z.object({ text: z.string() })).returns(),
  'session.unlock': publicAction(z.object({ password })).returns(),
}
