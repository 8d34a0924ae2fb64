/** Calls a server over real HTTP. A reply is `{ status, headers, body }`; the body is JSON, or else a Buffer. */
export function apiClient(url, token?, fetcher = fetch) {
  async function send(method, path, body?, headers = {}) {
    const json = body !== undefined && !(body instanceof FormData) && !(body instanceof Uint8Array)
    const response = await fetcher(url + path, {
      method,
      headers: {
        ...(token && { authorization: `Bearer ${token}` }),
        ...(json && { 'content-type': 'application/json' }),
        ...headers,
      },
      body: json ? JSON.stringify(body) : body,
    })
    const bytes = Buffer.from(await response.arrayBuffer())
    const isJson = response.headers.get('content-type')?.includes('json')
    return {
      status: response.status,
      headers: response.headers,
      body: isJson ? JSON.parse(bytes.toString()) : bytes,
    }
  }
  return {
    send,
    get: (path, headers?) => send('GET', path, undefined, headers),
    post: (path, body?, headers?) => send('POST', path, body, headers),
    put: (path, body?, headers?) => send('PUT', path, body, headers),
    patch: (path, body?, headers?) => send('PATCH', path, body, headers),
    delete: (path, body?, headers?) => send('DELETE', path, body, headers),
  }
}
