import type { ConnectionState } from '../../../preload/app-state.ts'

export function describeConnection({ mode, url }: ConnectionState): string {
  if (mode === 'remote') return `Servidor ${url}`
  return mode === 'example' ? 'Dados fictícios, para demonstração' : 'Banco de dados deste computador'
}
