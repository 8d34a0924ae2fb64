import { type Command, InvalidArgumentError } from 'commander'
import { type DatabaseOptions, locationOf, withDatabaseOptions } from './database-options.ts'

interface ServeOptions extends DatabaseOptions {
  host: string
  port: number
}

function parsePort(text: string): number {
  if (!/^\d{1,5}$/.test(text) || Number(text) > 65_535)
    throw new InvalidArgumentError('Use um número de 0 a 65535.')
  return Number(text)
}

function logLine(message: string): void {
  console.error(`${new Date().toISOString()} ${message}`)
}

export function addServeCommand(program: Command, jobThreadEntry: URL): void {
  withDatabaseOptions(program.command('serve').description('roda o servidor, sem janela'))
    .option('--host <endereço>', 'endereço em que escuta', '127.0.0.1')
    .option('--port <número>', 'porta; 0 escolhe uma livre', parsePort, 8000)
    .action(async (options: ServeOptions) => {
      const { startServer } = await import('../server/start.ts')
      const server = await startServer({
        database: locationOf(options),
        host: options.host,
        port: options.port,
        jobThreadEntry,
        log: { info: logLine, warn: logLine, error: logLine },
      })
      const stopped = new Promise((resolve) => process.once('SIGINT', resolve).once('SIGTERM', resolve))
      console.log(`listening on ${server.url}`)
      await stopped
      await server.close()
    })
}
