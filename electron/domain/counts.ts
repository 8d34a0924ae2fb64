const COUNT = new Intl.NumberFormat('pt-BR')

export function formatCount(count: number): string {
  return COUNT.format(count)
}

/** "1 registro", "1.200 registros". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`
}
