import { randomUUID } from 'node:crypto'
import { PIXEL_PNG } from '../../support/content.ts'
import { ADMINS, EVERYONE } from './roles.ts'

const LABS = '/api/laboratory/laboratorios/'
const MANAGED = '/api/ext/admin/laboratories/'
const ITEMS = '/api/ext/content/items/'
const LOGO = {
  kind: 'logo',
  name: 'Instituto Fictício',
  role: 'partner',
  file: { name: 'logo.png', base64: PIXEL_PNG },
}

const newLaboratory = () => ({ laboratorio: `Laboratório ${randomUUID()}` })

function onNew(path, make, body?) {
  return async ({ people }) => ({ params: (await people.admin.post(path, make())).body, body })
}

const onLaboratory = (body?) => onNew(MANAGED, newLaboratory, body)
const onItem = (body?) => onNew(ITEMS, () => LOGO, body)

export default [
  { route: `GET ${LABS}`, allow: EVERYONE },
  { route: `GET ${LABS}buscar/`, allow: EVERYONE },
  { route: `GET ${LABS}opcoes-filtro/`, allow: EVERYONE },
  { route: `GET ${LABS}:id/`, allow: EVERYONE, request: onLaboratory() },
  { route: `POST ${LABS}:id/contatar/`, allow: EVERYONE, request: onLaboratory() },
  { route: `GET ${MANAGED}`, allow: ADMINS },
  { route: `POST ${MANAGED}`, allow: ADMINS, request: () => ({ body: newLaboratory() }) },
  { route: `PATCH ${MANAGED}:id/`, allow: ADMINS, request: onLaboratory({ contato2: '(00) 0000-0000' }) },
  { route: `DELETE ${MANAGED}:id/`, allow: ADMINS, request: onLaboratory() },
  { route: 'GET /api/ext/content/', allow: EVERYONE },
  {
    route: 'PUT /api/ext/content/texts/:name/',
    allow: ADMINS,
    request: () => ({ params: { name: 'terms' }, body: { text: 'Termos fictícios.' } }),
  },
  { route: `POST ${ITEMS}`, allow: ADMINS, request: () => ({ body: LOGO }) },
  { route: `PUT ${ITEMS}:id/`, allow: ADMINS, request: onItem(LOGO) },
  { route: `DELETE ${ITEMS}:id/`, allow: ADMINS, request: onItem() },
  { route: `POST ${ITEMS}:id/move/`, allow: ADMINS, request: onItem({ direction: 'up' }) },
  { route: `GET ${ITEMS}:id/file/`, allow: EVERYONE, request: onItem() },
]
