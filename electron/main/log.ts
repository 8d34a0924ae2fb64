import { join } from 'node:path'
import electronLog from 'electron-log/node.js'

const SECRETS = /(Bearer\s+|"?(?:access|refresh|\w*password)"?\s*[:=]\s*"?)[^\s",}]+/gi

function write(level: 'info' | 'warn' | 'error') {
  // Only a stack is taken from an error: its other fields may hold a request, with token and password.
  return (message: string, error?: unknown) => {
    const cause = error instanceof Error ? `\n${error.stack ?? error.message}` : ''
    electronLog[level]((message + cause).replace(SECRETS, '$1[redacted]'))
  }
}

export const log = { info: write('info'), warn: write('warn'), error: write('error') }

export function logFile(dataFolder: string): string {
  return join(dataFolder, 'logs', 'main.log')
}

export function startLog(dataFolder: string): void {
  // Without a name it looks for a package.json from the working folder, and writes nothing if there is none.
  electronLog.transports.file.setAppName('BIONABIO')
  electronLog.transports.file.resolvePathFn = () => logFile(dataFolder)
  electronLog.transports.file.maxSize = 2 * 1024 * 1024
  electronLog.transports.console.level = 'warn'
}
