import { z } from 'zod'
import { inputShape } from '../catalogue/schemas.ts'
import type { Endpoints } from '../endpoint.ts'
import {
  laboratoryFilterSchema,
  laboratoryOptionsSchema,
  laboratorySchema,
  managedLaboratorySchema,
} from './schemas.ts'

const { search } = laboratoryFilterSchema.shape

const body = z.looseObject({ ...inputShape('laboratory'), version: z.number().int().nullish() })

export const laboratoriesEndpoints = {
  'laboratories.list': {
    route: 'GET /api/laboratory/laboratorios/',
    summary: 'Every partner laboratory',
    access: 'public',
    returns: z.array(laboratorySchema),
  },
  'laboratories.search': {
    route: 'GET /api/laboratory/laboratorios/buscar/',
    summary: 'Laboratories by host, sample type, pathogen, and name or e-mail',
    access: 'public',
    // The base API gives the free text no name, so the usual ones are all taken.
    query: laboratoryFilterSchema.extend({ q: search, busca: search }),
    returns: z.object({ count: z.number(), results: z.array(laboratorySchema) }),
  },
  'laboratories.options': {
    route: 'GET /api/laboratory/laboratorios/opcoes-filtro/',
    summary: 'The hosts, sample types and pathogens that some laboratory takes',
    access: 'public',
    returns: laboratoryOptionsSchema,
  },
  'laboratories.get': {
    route: 'GET /api/laboratory/laboratorios/:id/',
    summary: 'One laboratory',
    access: 'public',
    returns: laboratorySchema,
  },
  'laboratories.contact': {
    route: 'POST /api/laboratory/laboratorios/:id/contatar/',
    summary: 'Count a contact with a laboratory; no message is sent',
    access: 'public',
    returns: z.object({ detail: z.string() }),
  },
  'laboratories.managed': {
    route: 'GET /api/ext/admin/laboratories/',
    summary: 'Every laboratory, with all its fields and how often it was contacted',
    access: 'admin',
    capability: 'laboratory-admin',
    lists: managedLaboratorySchema,
    window: true,
  },
  'laboratories.create': {
    route: 'POST /api/ext/admin/laboratories/',
    summary: 'Add a laboratory to the directory',
    access: 'admin',
    body,
    returns: managedLaboratorySchema,
    status: 201,
  },
  'laboratories.update': {
    route: 'PATCH /api/ext/admin/laboratories/:id/',
    summary: 'Change a laboratory',
    access: 'admin',
    body,
    returns: managedLaboratorySchema,
  },
  'laboratories.remove': {
    route: 'DELETE /api/ext/admin/laboratories/:id/',
    summary: 'Take a laboratory out of the directory; diagnoses keep its name',
    access: 'admin',
    window: true,
  },
} as const satisfies Endpoints
