import { randomUUID } from 'node:crypto'

export const PDF = Buffer.from('%PDF-1.4\n1 0 obj<</Type/Catalog>>endobj\ntrailer<</Root 1 0 R>>\n%%EOF\n')

export function multipart(parts) {
  const form = new FormData()
  for (const [name, value] of Object.entries(parts)) {
    if (value instanceof Uint8Array)
      form.set(name, new File([value], `${name}.pdf`, { type: 'application/pdf' }))
    else if (value !== undefined) form.set(name, value)
  }
  return form
}

/** A valid request from a new, fictitious address. */
export function signUpForm(parts = {}) {
  const email = `${randomUUID()}@exemplo.test`
  return multipart({ name: 'Candidata Fictícia', email, termoAdesao: PDF, termoCessao: PDF, ...parts })
}

/** Sends a request, and gives it as the administrator's queue shows it. */
export async function pendingSignUp(server, admin, parts = {}) {
  const form = signUpForm(parts)
  const reply = await server.visitor.post('/api/accounts/register/', form)
  if (reply.status !== 201) throw new Error(`The sign-up was refused: ${JSON.stringify(reply.body)}`)
  const queue = await admin.get('/api/ext/admin/sign-ups/?page_size=1000')
  return queue.body.results.find(({ email }) => email === form.get('email'))
}
