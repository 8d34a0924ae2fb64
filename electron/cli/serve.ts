import { readFileSync } from 'node:fs'
import { isIP } from 'node:net'
import { createSecureContext } from 'node:tls'
import { type Command, InvalidArgumentError, Option } from 'commander'
import { DEFAULT_SHARING_PORT } from '../domain/sharing/announcement.ts'
import { DatabaseRefusal } from '../server/platform/db/refusal.ts'
import { errorCode } from '../server/platform/db/store.ts'
import type { HttpOptions } from '../server/platform/http/app.ts'
import { type DatabaseOptions, locationOf, withDatabaseOptions } from './database-options.ts'
import { onInterruption } from './interruption.ts'

interface ServeOptions extends DatabaseOptions {
  host?: string
  port?: number
  share?: boolean
  tlsCert?: string
  tlsKey?: string
  trustProxy?: string
}

const FOREIGN_HOST = 'O endereço em --host não é deste computador.'

const LISTEN_FAILURES: Record<string, string> = {
  EADDRINUSE: 'A porta já está em uso. Escolha outra com --port.',
  EACCES: 'Sem permissão para usar esta porta. Escolha uma acima de 1023 com --port.',
  EADDRNOTAVAIL: FOREIGN_HOST,
  EINVAL: FOREIGN_HOST,
  ENOTFOUND: FOREIGN_HOST,
  EAI_AGAIN: FOREIGN_HOST,
  LAB_MOVED:
    'O laboratório foi copiado para outro computador, e este banco ficou só para consulta. Se o novo não está em uso, desista da mudança com "bionabio backup --cancel-move".',
}

function parsePort(text: string): number {
  if (!/^\d{1,5}$/.test(text) || Number(text) > 65_535)
    throw new InvalidArgumentError('Use um número de 0 a 65535.')
  return Number(text)
}

function isAddressOrRange(text: string): boolean {
  const [, address = '', bits] = /^([^/]+)(?:\/([1-9]\d*))?$/.exec(text.trim()) ?? []
  const family = isIP(address)
  return family > 0 && Number(bits ?? 1) <= (family === 4 ? 32 : 128)
}

function parseProxies(text: string): string {
  if (!text.split(',').every(isAddressOrRange))
    throw new InvalidArgumentError('Use endereços IP ou faixas, como 127.0.0.1,10.0.0.0/8.')
  return text
}

function logLine(message: string): void {
  console.error(`${new Date().toISOString()} ${message}`)
}

function readTls({ tlsCert, tlsKey }: ServeOptions): HttpOptions['tls'] {
  if (!tlsCert && !tlsKey) return undefined
  if (!tlsCert || !tlsKey) throw new Error('Informe --tls-cert e --tls-key juntos.')
  try {
    const tls = { cert: readFileSync(tlsCert, 'utf8'), key: readFileSync(tlsKey, 'utf8') }
    createSecureContext(tls)
    return tls
  } catch (error) {
    throw new Error(
      `Não foi possível usar o certificado e a chave (${errorCode(error)}). Ambos devem ser arquivos PEM legíveis, um par do outro.`,
      { cause: error },
    )
  }
}

async function serve(options: ServeOptions, jobThreadEntry: URL): Promise<void> {
  const {
    share,
    trustProxy,
    host = share ? '0.0.0.0' : '127.0.0.1',
    port = share ? DEFAULT_SHARING_PORT : 8000,
  } = options
  const tls = readTls(options)
  const { startServer } = await import('../server/start.ts')
  const stopped = Promise.withResolvers<void>()
  const server = await startServer({
    database: locationOf(options),
    host,
    port,
    share,
    tls,
    trustProxy,
    jobThreadEntry,
    log: { info: logLine, warn: logLine, error: logLine },
    onDamage: () => stopped.reject(new DatabaseRefusal('DATABASE_DAMAGED')),
  }).catch((error: unknown) => {
    const known = LISTEN_FAILURES[errorCode(error)]
    throw known ? new Error(known) : error
  })
  onInterruption(stopped.resolve)
  if (!share && !tls && !trustProxy && !/^(localhost|127\.|::1$)/.test(host)) {
    logLine(
      'Atenção: sem TLS, senhas e dados passam pela rede em texto aberto. Use --share, --tls-cert e --tls-key, ou um proxy com TLS.',
    )
  }
  console.log(`listening on ${server.url}`)
  if (server.shared) console.log(`pairing code ${server.shared.status().pairingCode}`)
  await stopped.promise.finally(() => server.close())
}

export function addServeCommand(program: Command, jobThreadEntry: URL): void {
  withDatabaseOptions(program.command('serve').description('roda o servidor, sem janela'))
    .addOption(
      new Option(
        '--share',
        'compartilha na rede, com chave própria, e mostra o código de pareamento',
      ).conflicts(['tlsCert', 'tlsKey', 'trustProxy']),
    )
    .option('--host <endereço>', 'endereço em que escuta (padrão: 127.0.0.1; com --share, 0.0.0.0)')
    .option(
      '--port <número>',
      `porta; 0 escolhe uma livre (padrão: 8000; com --share, ${DEFAULT_SHARING_PORT})`,
      parsePort,
    )
    .option('--tls-cert <arquivo>', 'certificado, em PEM')
    .option('--tls-key <arquivo>', 'chave privada, em PEM')
    .option(
      '--trust-proxy <endereços>',
      'proxies cujos cabeçalhos X-Forwarded valem, separados por vírgula',
      parseProxies,
    )
    .action((options: ServeOptions) => serve(options, jobThreadEntry))
}
