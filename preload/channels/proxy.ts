import { z } from 'zod'
import { proxyLoginSchema } from '../../electron/domain/session/proxy.ts'
import { noArgs, publicAction, userAction } from '../channel.ts'

/** Signing in and unlocking go through the proxy, so its password can be given before either. */
export const proxyChannels = {
  'proxy.signIn': publicAction(proxyLoginSchema.extend({ address: z.string().max(300) })).returns(),
  'proxy.dismiss': publicAction(noArgs).returns(),
  'proxy.forget': userAction(noArgs).returns(),
}
