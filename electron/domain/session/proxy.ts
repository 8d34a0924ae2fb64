import { z } from 'zod'

export const proxyLoginSchema = z.object({
  username: z.string().trim().min(1, 'Digite o usuário do proxy.').max(256, 'Use no máximo 256 caracteres'),
  password: z.string().max(512, 'Use no máximo 512 caracteres'),
})

export type ProxyLogin = z.infer<typeof proxyLoginSchema>

/** Addresses are `host:port`. */
export interface ProxyState {
  /** A proxy that wants a password which we lack. `refused` when it turned down the one that was kept. */
  asking: { address: string; refused: boolean; forUpdates: boolean } | null
  /** The login that is being sent, without its password. */
  using: { address: string; username: string } | null
}
