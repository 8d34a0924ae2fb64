import { z } from 'zod'
import { draftShape, bodyOf } from '../deposit/requests.ts'
import type { Endpoints } from '../endpoint.ts'
import { pageOf, pageQuery } from '../page.ts'
import {
  hostSchema,
  hostSelectionShape,
  hostStatusSchema,
  IDENTIFICATION_FIELDS,
  speciesCorrectionSchema,
} from './schemas.ts'
import { WORKFLOW_STEPS } from './workflow.ts'

const yesOrNo = z.stringbool().optional()

export const hostsEndpoints = {
  'hosts.create': {
    route: 'POST /api/hospedeiros/',
    summary: 'Create a host, or finish the draft that has the same UUID',
    access: 'member',
    body: bodyOf('host', {}),
    returns: hostSchema,
    status: 201,
  },
  'hosts.saveDraft': {
    route: 'POST /api/hospedeiros/save_draft/',
    summary: 'Store an unfinished host, however incomplete',
    access: 'member',
    body: bodyOf('host', draftShape),
    returns: hostSchema,
    status: 201,
    failure: 'Erro ao salvar rascunho do hospedeiro.',
  },
  'hosts.list': {
    route: 'GET /api/hospedeiros/with_status/',
    summary: 'List hosts with their status, the newest first',
    access: 'member',
    long: (query: { search?: string; individual_mark?: string }) => !!query.search || !query.individual_mark,
    query: pageQuery.extend({
      search: z.string().trim().max(200).optional().describe('As in the records list, so it finds no draft'),
      individual_mark: z.string().max(100).optional(),
      mine: yesOrNo,
      is_draft: yesOrNo,
    }),
    returns: pageOf(hostSchema),
    lists: hostSchema,
    failure: 'Erro ao listar hospedeiros',
  },
  'hosts.read': {
    route: 'GET /api/hospedeiros/:id/',
    summary: 'One host',
    access: 'member',
    returns: hostSchema,
    window: true,
    failure: 'Erro ao obter hospedeiro',
  },
  'hosts.status': {
    route: 'GET /api/hospedeiros/:id/status/',
    summary: "A host's status, open steps and possible actions",
    access: 'member',
    returns: hostStatusSchema,
    window: true,
    failure: 'Erro ao obter o status do hospedeiro',
  },
  'hosts.advance': {
    route: 'POST /api/hospedeiros/:id/advance_workflow/',
    summary: 'Move a host on to a step that is open to it',
    access: 'member',
    body: z.object({
      next_step: z.enum(WORKFLOW_STEPS, `Use uma destas etapas: ${WORKFLOW_STEPS.join(', ')}.`),
    }),
    returns: hostSchema,
  },
  'hosts.update': {
    route: 'PUT /api/hospedeiros/:id/',
    summary: 'Change the fields sent, or finish a draft',
    access: 'member',
    body: bodyOf('host', {}),
    returns: hostSchema,
  },
  'hosts.delete': {
    route: 'DELETE /api/hospedeiros/:id/',
    summary: 'Move a host and its samples to the bin, or discard a draft',
    access: 'member',
    failure: 'Erro ao remover hospedeiro',
  },
  'hosts.correctSpecies': {
    route: 'POST /api/ext/hosts/species/',
    summary: 'Correct the species of many hosts: all of them, or none',
    access: 'member',
    body: z.object({
      ...hostSelectionShape,
      scientific_name: z
        .string('Nome científico é obrigatório')
        .trim()
        .min(1, 'Nome científico é obrigatório'),
      ...Object.fromEntries(IDENTIFICATION_FIELDS.map((name) => [name, z.string().nullish()])),
    }),
    returns: speciesCorrectionSchema,
    window: true,
    failure: 'Erro ao corrigir a espécie',
  },
} as const satisfies Endpoints
