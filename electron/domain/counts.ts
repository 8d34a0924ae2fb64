export function formatCount(count: number): string {
  return count.toLocaleString('pt-BR')
}

/** "1 registro", "1.200 registros". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`
}

/** 999, 1,2K or 3,4M. A number that would round to a thousand K is shown in M. */
export function abbreviateCount(count: number): string {
  if (count < 1000) return formatCount(count)
  const [unit, letter] = count < 999_950 ? [1e3, 'K'] : [1e6, 'M']
  return (
    (count / unit).toLocaleString('pt-BR', { minimumFractionDigits: 1, maximumFractionDigits: 1 }) + letter
  )
}
