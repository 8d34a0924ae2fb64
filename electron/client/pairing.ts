import { createHash, X509Certificate } from 'node:crypto'
import { connect, type TLSSocket } from 'node:tls'
import { AppError } from '../domain/app-error.ts'
import { PAIRING_CODE_MISMATCH, pairingCodeOf, requirePairingCode } from '../domain/sharing/pairing-code.ts'

const HANDSHAKE_MS = 5000

export interface Peer {
  host: string
  port: number
  timeoutMs?: number
}

/** The SHA-256 of a certificate's public key, in hexadecimal. Takes PEM or DER. */
export function keyFingerprint(certificate: string | Buffer): string {
  const key = new X509Certificate(certificate).publicKey.export({ type: 'spki', format: 'der' })
  return createHash('sha256').update(key).digest('hex')
}

function handshakeFailure({ host, port }: Peer, code: string, connected: boolean): AppError {
  if (connected)
    return new AppError(
      'PEER_NOT_TLS',
      `O que responde em ${host}, na porta ${port}, não é um BIONABIO compartilhado.`,
    )
  if (/^(ENOTFOUND|EAI_)/.test(code))
    return new AppError('PEER_UNKNOWN', `Nenhum computador chamado ${host} foi encontrado na rede.`)
  if (code === 'ECONNREFUSED')
    return new AppError(
      'PEER_REFUSED',
      `O computador ${host} está ligado, mas recusou a conexão na porta ${port}. Confira se o BIONABIO está aberto nele, com "Compartilhar na rede" ligado.`,
    )
  if (code === 'ETIMEDOUT')
    return new AppError(
      'PEER_SILENT',
      `O computador ${host} não respondeu na porta ${port}. Se ele está ligado, o firewall dele deve estar bloqueando o BIONABIO.`,
    )
  return new AppError(
    'PEER_UNREACHABLE',
    `O computador ${host} está fora de alcance. Confira se ele está ligado, e na mesma rede que este.`,
  )
}

/** Nothing has been sent on the socket, and nothing may be until its fingerprint is found to be the right one. */
export function handshake(peer: Peer): Promise<{ socket: TLSSocket; fingerprint: string }> {
  return new Promise((resolve, reject) => {
    // No authority signed the certificate. The handshake still proves that the peer holds its key.
    const socket = connect({
      host: peer.host.replace(/^\[|\]$/g, ''),
      port: peer.port,
      rejectUnauthorized: false,
    })
    let connected = false
    const fail = (code = '') => {
      clearTimeout(timer)
      socket.destroy()
      reject(handshakeFailure(peer, code, connected))
    }
    const failed = (error: NodeJS.ErrnoException) => fail(error.code)
    const timer = setTimeout(fail, peer.timeoutMs ?? HANDSHAKE_MS, 'ETIMEDOUT')
    socket.once('connect', () => (connected = true)).once('error', failed)
    socket.once('secureConnect', () => {
      const certificate = socket.getPeerX509Certificate()
      if (!certificate) return fail()
      clearTimeout(timer)
      resolve({ socket, fingerprint: keyFingerprint(certificate.raw) })
    })
  })
}

/** The fingerprint of the key at an address. Throws PEER_UNKNOWN, PEER_REFUSED, PEER_SILENT, PEER_UNREACHABLE or PEER_NOT_TLS. */
export async function fingerprintAt(peer: Peer): Promise<string> {
  const { socket, fingerprint } = await handshake(peer)
  socket.destroy()
  return fingerprint
}

export function codeMismatch(host: string): AppError {
  return new AppError(
    PAIRING_CODE_MISMATCH,
    `O código de pareamento não é o do computador ${host}. Confira o código na tela dele; se estiver igual, outro computador está respondendo em seu lugar. Nenhuma senha foi enviada.`,
  )
}

/** The whole fingerprint, to trust from then on. Also throws INVALID_PAIRING_CODE and PAIRING_CODE_MISMATCH. */
export async function pair(peer: Peer, typedCode: string): Promise<string> {
  const code = requirePairingCode(typedCode)
  const fingerprint = await fingerprintAt(peer)
  if (pairingCodeOf(fingerprint) !== code) throw codeMismatch(peer.host)
  return fingerprint
}
