import { z } from 'zod'
import type { EndpointArgs } from '../domain/api/table.ts'
import { AppError, GENERAL_ERRORS, hasStatus } from '../domain/app-error.ts'
import { DEFAULT_ORDERING, EXTRA_FILTERS, PAGE_SIZE, type RecordFilter } from '../domain/records/filter.ts'
import { asSeenBy, isMine, isOwner } from '../domain/records/ownership.ts'
import {
  type FilterOptions,
  type ListRequest,
  type RecordPage,
  type RecordReply,
  recordSchema,
  type Summary,
  type SummaryCount,
} from '../domain/records/schemas.ts'
import { STATUS_CODES, type StatusCode, statusOf } from '../domain/records/status.ts'
import type { SessionUser } from '../domain/session/user.ts'
import type { Api } from './api.ts'
import { reword } from './errors.ts'
import { parseReply } from './replies.ts'

/** How many rows of a base server are read to fill the cards. */
const SUMMARY_ROWS = 1000

export interface Caller {
  api: Api
  user: SessionUser
  can(capability: string): boolean
}

const replySchema = z.object({
  results: z.array(recordSchema),
  count: z.number().nullable().catch(null),
  next: z.string().nullable().catch(null),
  has_next: z.boolean().nullable().catch(null),
})

type Reply = z.infer<typeof replySchema>

const LIST_ERRORS: Record<number, string> = {
  403: 'Acesso negado. Verifique suas permissões.',
  404: 'Endpoint /api/registros/ não encontrado',
  500: 'Erro interno do servidor',
}

function listError(error: AppError): string | undefined {
  if (error.code === 'SERVER_UNREACHABLE') return 'Não foi possível conectar ao backend.'
  if (error.status === undefined || error.status === 401) return undefined
  return LIST_ERRORS[error.status] ?? `Erro da API: ${error.status} - ${error.message}`
}

type ListQuery = EndpointArgs<'records.list'> & { page: number; page_size: number }

const NO_ROWS: Reply = { results: [], count: null, next: null, has_next: false }

async function fetchRecords(api: Api, query: ListQuery): Promise<Reply> {
  try {
    const { body } = await api.send('records.list', query)
    return readReply(body, query)
  } catch (error) {
    if (query.page === 1 || !hasStatus(error, 404)) return reword(listError)(error)
    // Some servers answer 404 past the last page. The first page tells that from a missing route.
    await fetchRecords(api, { ...query, page: 1 })
    return NO_ROWS
  }
}

function readReply(body: unknown, query: ListQuery): Reply {
  if (Array.isArray(body)) {
    // A bare array is the whole result when it overflows a page, and otherwise that page.
    const offset = (query.page - 1) * query.page_size
    const whole = body.length > query.page_size
    return parseReply(replySchema, {
      results: whole ? body.slice(offset, offset + query.page_size) : body,
      count: whole ? body.length : null,
      has_next: whole ? offset + query.page_size < body.length : body.length === query.page_size,
    })
  }
  if (typeof body !== 'object' || body === null)
    throw new AppError('INVALID_RESPONSE', GENERAL_ERRORS.INVALID_RESPONSE)
  if (!('results' in body))
    throw new AppError('INVALID_RESPONSE', `${GENERAL_ERRORS.INVALID_RESPONSE}: campo results não encontrado`)
  return parseReply(replySchema, body)
}

function baseFilter(filter: RecordFilter): RecordFilter {
  return { ...filter, ...Object.fromEntries(EXTRA_FILTERS.map((name) => [name, undefined])) }
}

/** A base server may not know whose a record is, or its status, so both filters are applied here as well. */
function narrowed(rows: RecordReply[], filter: RecordFilter, user: SessionUser): RecordReply[] {
  return rows.filter(
    (row) =>
      (filter.filtro_responsavel !== 'minhas' || isMine(row, user)) &&
      (!filter.status || statusOf(row) === filter.status),
  )
}

export async function listRecords({ api, user, can }: Caller, request: ListRequest): Promise<RecordPage> {
  const { filter, page, ordering, unsampled } = request
  const paging = { page, page_size: PAGE_SIZE, ordering }
  const reply = await fetchRecords(
    api,
    can('records')
      ? { ...filter, ...paging, sem_amostra: unsampled || undefined, count: false }
      : { ...baseFilter(filter), ...paging },
  )
  return {
    results: narrowed(reply.results, filter, user).map((row) => asSeenBy(row, user)),
    hasNext: reply.has_next ?? (reply.next !== null || page * PAGE_SIZE < (reply.count ?? 0)),
  }
}

/** Up to `SUMMARY_ROWS` rows, in the pages that the server allows, and whether they are all there is. */
async function readForSummary(api: Api, filter: RecordFilter) {
  const first = await fetchRecords(api, { ...filter, page: 1, page_size: SUMMARY_ROWS })
  const rows = new Map(first.results.map((row) => [row.id, row]))
  const page_size = first.results.length
  const { count } = first
  let more =
    count === null ? first.has_next || first.next !== null || page_size === PAGE_SIZE : rows.size < count
  for (let page = 2; more && page_size > 0 && Math.max(count ?? 0, rows.size + 1) <= SUMMARY_ROWS; page++) {
    const reply = await fetchRecords(api, { ...filter, page, page_size })
    const known = rows.size
    for (const row of reply.results) rows.set(row.id, row)
    more = count === null ? rows.size - known === page_size : rows.size < count
    if (rows.size === known) break
  }
  return { rows: [...rows.values()], complete: !more }
}

async function summariseOnBase({ api, user }: Caller, given: RecordFilter): Promise<Summary> {
  const filter = baseFilter(given)
  const { rows, complete } = await readForSummary(api, { ...filter, filtro_responsavel: 'todas' })
  const atLeast: SummaryCount[] = complete ? [] : ['especies']
  async function count(name: SummaryCount, changes: RecordFilter): Promise<number> {
    const wanted = { ...filter, ...changes }
    if (!complete) {
      const reply = await fetchRecords(api, { ...wanted, page: 1, page_size: PAGE_SIZE })
      const obeyed = narrowed(reply.results, wanted, user).length === reply.results.length
      if (obeyed && reply.count !== null) return reply.count
      atLeast.push(name)
    }
    return narrowed(rows, wanted, user).length
  }
  const at = async (status: StatusCode) =>
    filter.status && filter.status !== status ? 0 : count(status, { status })
  const whose = {
    minhas: await count('minhas', { filtro_responsavel: 'minhas' }),
    todas: await count('todas', { filtro_responsavel: 'todas' }),
  }
  const shown = filter.filtro_responsavel ?? 'todas'
  if (atLeast.includes(shown)) atLeast.push('total')
  return {
    ...whose,
    total: whose[shown],
    concluido: await at('concluido'),
    aguardando_diagnostico: await at('aguardando_diagnostico'),
    aguardando_amostra: await at('aguardando_amostra'),
    especies: distinct(narrowed(rows, filter, user), 'scientific_name').length,
    sem_amostra: 0,
    atLeast,
  }
}

export function summariseRecords(caller: Caller, filter: RecordFilter): Promise<Summary> {
  return caller.can('records') ? caller.api.call('records.summary', filter) : summariseOnBase(caller, filter)
}

function distinct(
  rows: RecordReply[],
  field: 'scientific_name' | 'material_sample' | 'recorded_by',
): string[] {
  return [...new Set(rows.flatMap((row) => row[field] ?? []))].sort((a, b) => a.localeCompare(b, 'pt-BR'))
}

export async function fetchFilterOptions({ api, user, can }: Caller): Promise<FilterOptions> {
  try {
    const options = await api.call('records.filterOptions')
    // A base server's list of collectors would name other people.
    return can('records') ? options : { ...options, responsaveis: [] }
  } catch (error) {
    if (!hasStatus(error, 404)) throw error
  }
  const { results } = await fetchRecords(api, { page: 1, page_size: PAGE_SIZE, ordering: DEFAULT_ORDERING })
  return {
    especies: distinct(results, 'scientific_name'),
    tiposAmostra: distinct(results, 'material_sample'),
    responsaveis: distinct(
      results.filter((row) => isOwner(row, user)),
      'recorded_by',
    ),
    statusWorkflow: STATUS_CODES,
    projetos: [],
    patogenos: [],
    gruposPatogenos: [],
    taxons: [],
    licencas: [],
  }
}
