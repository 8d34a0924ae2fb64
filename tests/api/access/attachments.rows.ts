import { attachFile, fileForm } from '../../support/attachments.ts'
import { HIDDEN_NAME } from '../../support/records.ts'
import { MEMBERS, OWNERS } from './roles.ts'

const NAME = `${HIDDEN_NAME}.txt`

async function attached({ people, record }) {
  const { sample } = await record()
  const { body } = await attachFile(people.owner, 'sample', sample, NAME)
  return { params: body, holder: { entity: 'sample', uuid: sample.uuid } }
}

export default [
  {
    route: 'GET /api/ext/attachments/',
    allow: OWNERS,
    request: async (context) => ({ query: (await attached(context)).holder }),
  },
  {
    route: 'POST /api/ext/attachments/',
    allow: OWNERS,
    request: async ({ record }) => ({
      query: { entity: 'diagnosis', uuid: (await record()).diagnosis.uuid },
      body: fileForm(NAME, 'laudo'),
    }),
  },
  { route: 'GET /api/ext/attachments/:uuid/content/', allow: OWNERS, refusal: 404, request: attached },
  { route: 'DELETE /api/ext/attachments/:uuid/', allow: OWNERS, refusal: 404, request: attached },
  {
    route: 'POST /api/ext/attachments/match/',
    allow: MEMBERS,
    async request({ record }) {
      const { host } = await record({ host: { project: HIDDEN_NAME } })
      return { body: { files: [{ path: `${host.catalog_number}.jpg`, size: 1 }] } }
    },
  },
]
