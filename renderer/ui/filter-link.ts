export const PREVALENCE_PAGE = '/painel/prevalencia'

/** The address of a page that keeps its filter in its query. */
export function linkWith(
  page: string,
  filter: Record<string, string | number | boolean | undefined>,
): string {
  const given = Object.entries(filter).filter(([, value]) => value !== undefined && value !== '')
  return `${page}?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`
}
