/*
 * A selection of 1,000 ids is 9 KB in an address, and nginx refuses a request line over 8. So every read that takes one
 * has a twin, a POST with the selection in its body and all else as before.
 */
import { z } from 'zod'
import { type Endpoint, splitRoute } from '../endpoint.ts'

export const SELECTION_PARAMETERS = ['ids', 'host_ids', 'tubes']

/** `GET /api/ext/records/summary/` gives `POST /api/ext/query/records/summary/`. Undefined where it takes no selection. */
export function selectionTwin(endpoint: Endpoint): Endpoint | undefined {
  const { method, path } = splitRoute(endpoint)
  const selection = Object.entries(endpoint.query?.shape ?? {}).filter(([name]) =>
    SELECTION_PARAMETERS.includes(name),
  )
  if (method !== 'GET' || selection.length === 0) return undefined
  return {
    ...endpoint,
    route: `POST /api/ext/query/${path.replace(/^\/api\/(ext\/)?|\/$/g, '')}/`,
    summary: `The same as GET ${path}, with a long selection in the body. It writes nothing`,
    // Strict, because a filter that was put in the body and ignored would widen the result.
    body: z.strictObject(Object.fromEntries(selection)),
  }
}
