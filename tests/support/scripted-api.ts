import { createApi } from '../../electron/client/api.ts'
import { memoryTokenStore } from '../../electron/client/token-store.ts'

type Answer = [status: number, body?: unknown]

/** A signed-in client whose every request gets `answer(url, request)`. A string body is sent as it is, not as JSON. */
export function scriptedApi(answer: (url: URL, request: Request) => Answer | Promise<Answer>) {
  async function fetch(request) {
    const [status, body] = await answer(new URL(request.url), request)
    return typeof body === 'string' ? new Response(body, { status }) : Response.json(body ?? {}, { status })
  }
  return createApi({
    baseUrl: 'http://127.0.0.1',
    tokens: memoryTokenStore({ access: 'a', refresh: 'r' }),
    fetch,
  })
}
