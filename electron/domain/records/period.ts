/** The first day of a year, a month or a day: '2009' gives '2009-01-01'. */
export function firstDayOf(date: string): string {
  return `${date}-01-01`.slice(0, 10)
}

/** The last day of a year, a month or a day: '2008-02' gives '2008-02-29'. */
export function lastDayOf(date: string): string {
  if (date.length === 10) return date
  const [year = 0, month = 12] = date.split('-').map(Number)
  const days = new Date(Date.UTC(year, month, 0)).getUTCDate()
  return `${date.slice(0, 4)}-${String(month).padStart(2, '0')}-${days}`
}
