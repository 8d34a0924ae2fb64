export { counted, formatCount } from '../../electron/domain/counts.ts'

/** An instant in this computer's time zone. Calendar dates have `formatDate`, which never shifts. */
export function formatInstant(instant: string): string {
  return new Date(instant).toLocaleString('pt-BR', { dateStyle: 'short', timeStyle: 'short' })
}

export function formatFileSize(bytes: number): string {
  if (bytes < 2 ** 20) return `${Math.ceil(bytes / 1024).toLocaleString('pt-BR')} kB`
  return `${(bytes / 2 ** 20).toLocaleString('pt-BR', { maximumFractionDigits: 1 })} MB`
}
