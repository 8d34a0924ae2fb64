import type { FastifyRequest } from 'fastify'
import type { PageQuery } from '../../../domain/page.ts'

export interface Page<T> extends PageQuery {
  results: T[]
  count: number
  total_pages: number
  next: string | null
  previous: string | null
}

export function offsetOf({ page, page_size }: PageQuery): number {
  return (page - 1) * page_size
}

export function paged<T>(
  request: Pick<FastifyRequest, 'url' | 'protocol' | 'host'>,
  { page, page_size }: PageQuery,
  results: T[],
  count: number,
): Page<T> {
  const total_pages = Math.max(1, Math.ceil(count / page_size))
  function link(to: number): string | null {
    const url = URL.parse(request.url, `${request.protocol}://${request.host}`)
    if (!url || to < 1 || to > total_pages) return null
    url.searchParams.set('page', String(to))
    return url.href
  }
  return { results, count, page, page_size, total_pages, next: link(page + 1), previous: link(page - 1) }
}
