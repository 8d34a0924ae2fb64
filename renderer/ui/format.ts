const COUNT = new Intl.NumberFormat('pt-BR')

export function formatCount(count: number): string {
  return COUNT.format(count)
}

/** "1 registro", "1.200 registros". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`
}

/** An instant in this computer's time zone. Calendar dates have `formatDate`, which never shifts. */
export function formatInstant(instant: string): string {
  return new Date(instant).toLocaleString('pt-BR', { dateStyle: 'short', timeStyle: 'short' })
}

export function formatFileSize(bytes: number): string {
  if (bytes < 2 ** 20) return `${Math.ceil(bytes / 1024).toLocaleString('pt-BR')} kB`
  return `${(bytes / 2 ** 20).toLocaleString('pt-BR', { maximumFractionDigits: 1 })} MB`
}
