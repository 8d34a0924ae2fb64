export const ATTACHMENTS = '/api/ext/attachments/'

export function fileForm(name, content) {
  const form = new FormData()
  form.set('file', new File([content], name))
  return form
}

export function attachFile(client, entity, { uuid }, name = 'foto.jpg', content?) {
  return client.post(
    `${ATTACHMENTS}?entity=${entity}&uuid=${uuid}`,
    fileForm(name, content ?? `conteúdo de ${name}`),
  )
}

export function contentOf(client, { uuid }) {
  return client.get(`${ATTACHMENTS}${uuid}/content/`)
}

export async function attachmentsOf(client, entity, { uuid }) {
  return (await client.get(`${ATTACHMENTS}?entity=${entity}&uuid=${uuid}`)).body.results
}
