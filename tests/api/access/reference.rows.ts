import { ADMINS, EVERYONE, MEMBERS } from './roles.ts'

function checklist() {
  const body = new FormData()
  body.append('file', new File(['Espécie\nPteropus vampyrus'], 'lista.csv'))
  return { body }
}

export default [
  { route: 'GET /api/locations/states/', allow: EVERYONE },
  {
    route: 'GET /api/locations/municipalities/',
    allow: EVERYONE,
    request: () => ({ query: { state_uf: 'AC' } }),
  },
  {
    route: 'GET /api/hospedeiros-taxonomia/search/',
    allow: MEMBERS,
    request: () => ({ query: { q: 'rato' } }),
  },
  {
    route: 'GET /api/ext/taxonomy/match/',
    allow: MEMBERS,
    request: () => ({ query: { name: 'Mus musculus' } }),
  },
  { route: 'GET /api/ext/taxonomy/names/', allow: MEMBERS },
  { route: 'GET /api/diagnostics/patogenos/', allow: MEMBERS },
  {
    route: 'GET /api/diagnostics/patogenos/search/',
    allow: MEMBERS,
    request: () => ({ query: { search: 'raiva' } }),
  },
  {
    route: 'GET /api/diagnostics/patogenos/verify/',
    allow: MEMBERS,
    request: () => ({ query: { scientific_name: 'Ranavirus' } }),
  },
  { route: 'GET /api/ext/pathogens/', allow: ADMINS },
  {
    route: 'PUT /api/ext/pathogens/parent/',
    allow: ADMINS,
    request: () => ({ body: { scientific_name: 'Ranavirus', parent_name: 'Iridoviridae' } }),
  },
  { route: 'GET /api/ext/checklists/', allow: ADMINS },
  { route: 'POST /api/ext/checklists/preview/', allow: ADMINS, request: checklist },
  { route: 'POST /api/ext/checklists/', allow: ADMINS, request: checklist },
]
