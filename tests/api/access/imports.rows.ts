import { readFileSync } from 'node:fs'
import { asUpload, batchesOf, host, imported, previewed, stage } from '../../support/imports.ts'
import { labWorkbook } from '../../support/lab-workbook.ts'
import { HIDDEN_NAME } from '../../support/records.ts'
import { ADMINS, MEMBERS, OWNERS } from './roles.ts'

let serial = 0
const sheets = () => ({ host: [host(`ACESSO-${++serial}`, { identified_by: HIDDEN_NAME })] })

const staged = async ({ people }) => ({ params: { id: (await stage(people.owner, sheets())).id, number: 0 } })

function committed() {
  let shared
  return async ({ people }) => ({ params: { id: (await (shared ??= imported(people.owner, sheets()))).id } })
}

const upload = async () => ({ body: asUpload(readFileSync((await labWorkbook({ hosts: 1 })).path)) })

const authorOnly = { allow: ['owner'], refusal: 404 }
const history = { allow: [...OWNERS, ...ADMINS], refusal: 404 }

export default [
  { route: 'POST /api/ext/imports/', allow: MEMBERS, request: () => ({ body: { file_name: 'a.xlsx' } }) },
  { route: 'POST /api/ext/imports/prepare/', allow: MEMBERS },
  { route: 'GET /api/ext/imports/:id/', ...authorOnly, request: staged },
  { route: 'GET /api/ext/imports/:id/', ...history, request: committed() },
  { route: 'GET /api/ext/imports/', allow: MEMBERS },
  {
    route: 'PUT /api/ext/imports/:id/batches/:number/',
    ...authorOnly,
    request: async (call) => ({ ...(await staged(call)), body: batchesOf(sheets())[0] }),
  },
  {
    route: 'POST /api/ext/imports/:id/preview/',
    ...authorOnly,
    request: async (call) => ({ ...(await staged(call)), body: { batches: 1 } }),
  },
  {
    route: 'GET /api/ext/imports/:id/rows/',
    ...authorOnly,
    request: async (call) => ({ ...(await staged(call)), query: { list: 'errors' } }),
  },
  {
    route: 'POST /api/ext/imports/:id/commit/',
    ...authorOnly,
    async request({ people }) {
      const job = await previewed(people.owner, sheets())
      return { params: { id: job.id }, body: { digest: (await job.status()).preview.digest } }
    },
  },
  { route: 'POST /api/ext/imports/:id/cancel/', ...authorOnly, request: staged },
  { route: 'POST /api/ext/imports/:id/undo/', allow: OWNERS, refusal: 404, request: committed() },
  { route: 'POST /api/ext/imports/:id/redo/', allow: OWNERS, refusal: 404, request: committed() },
  { route: 'GET /api/ext/imports/:id/kept/', ...history, request: committed() },
  { route: 'POST /api/data-import/', allow: MEMBERS, request: upload },
  { route: 'POST /api/data-import/validate/', allow: MEMBERS, request: upload },
  { route: 'GET /api/data-import/:id/status/', ...history, request: committed() },
]
