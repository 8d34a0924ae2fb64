import type { ConnectionState } from '../../../preload/app-state.ts'

export function describeConnection({ mode, url, lab }: ConnectionState): string {
  if (mode === 'field') return `Cópia de campo de ${lab?.computer ?? url}`
  if (lab) return `Dados do computador ${lab.computer} (${lab.address})`
  if (mode === 'remote') return `Servidor ${url}`
  return mode === 'example' ? 'Dados fictícios, para demonstração' : 'Banco de dados deste computador'
}
