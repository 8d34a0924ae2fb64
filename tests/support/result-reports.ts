export const REPORTS = '/api/ext/result-reports/'
export const ORDER = { requester: 'Secretaria Fictícia', registration: 'CRMV-XX 0000' }

export async function draftOf(client, subject) {
  return (await client.get(`${REPORTS}draft/?${new URLSearchParams(subject)}`)).body
}

/** Issues what the page would offer for the subject. */
export async function issue(client, subject, given = {}) {
  const tests = (await draftOf(client, subject)).lines.filter(({ chosen }) => chosen)
  return client.post(REPORTS, { ...ORDER, tests, replaces: subject.replaces, ...given })
}
