import type { z } from 'zod'
import { accountsEndpoints } from '../accounts/endpoints.ts'
import { adminEndpoints } from '../admin/endpoints.ts'
import { aliquotsEndpoints } from '../aliquots/endpoints.ts'
import { attachmentsEndpoints } from '../attachments/endpoints.ts'
import { animalsEndpoints } from '../animals/endpoints.ts'
import { backupsEndpoints } from '../backups/endpoints.ts'
import { changesEndpoints } from '../changes/endpoints.ts'
import { checklistsEndpoints } from '../checklists/endpoints.ts'
import { contentEndpoints } from '../content/endpoints.ts'
import { correctionsEndpoints } from '../corrections/endpoints.ts'
import { depositEndpoints } from '../deposit/endpoints.ts'
import { diagnosesEndpoints } from '../diagnoses/endpoints.ts'
import { dutiesEndpoints } from '../duties/endpoints.ts'
import type { ParamsSchema } from '../endpoint.ts'
import { entryEndpoints } from '../entry/endpoints.ts'
import { exportsEndpoints } from '../exports/endpoints.ts'
import { hostsEndpoints } from '../hosts/endpoints.ts'
import { importsEndpoints } from '../imports/endpoints.ts'
import { inboxEndpoints } from '../inbox/endpoints.ts'
import { laboratoriesEndpoints } from '../laboratories/endpoints.ts'
import { packagesEndpoints } from '../packages/endpoints.ts'
import { pathogensEndpoints } from '../pathogens/endpoints.ts'
import { placesEndpoints } from '../places/endpoints.ts'
import { poolsEndpoints } from '../pools/endpoints.ts'
import { preprintedEndpoints } from '../preprinted/endpoints.ts'
import { recordsEndpoints } from '../records/endpoints.ts'
import { resultReportsEndpoints } from '../result-reports/endpoints.ts'
import { runsEndpoints } from '../runs/endpoints.ts'
import { samplesEndpoints } from '../samples/endpoints.ts'
import { sessionEndpoints } from '../session/endpoints.ts'
import { sharingEndpoints } from '../sharing/endpoints.ts'
import { shipmentsEndpoints } from '../shipments/endpoints.ts'
import { statisticsEndpoints } from '../statistics/endpoints.ts'
import { storageEndpoints } from '../storage/endpoints.ts'
import { syncEndpoints } from '../sync/endpoints.ts'
import { systemEndpoints } from '../system/endpoints.ts'
import { taxonomyEndpoints } from '../taxonomy/endpoints.ts'
import { tubeListEndpoints } from '../tube-list/endpoints.ts'
import { tubesEndpoints } from '../tubes/endpoints.ts'
import { vocabulariesEndpoints } from '../vocabularies/endpoints.ts'

/** Every endpoint of the HTTP API, by name. */
export const ENDPOINTS = {
  ...accountsEndpoints,
  ...adminEndpoints,
  ...aliquotsEndpoints,
  ...attachmentsEndpoints,
  ...animalsEndpoints,
  ...backupsEndpoints,
  ...changesEndpoints,
  ...checklistsEndpoints,
  ...contentEndpoints,
  ...correctionsEndpoints,
  ...depositEndpoints,
  ...diagnosesEndpoints,
  ...dutiesEndpoints,
  ...runsEndpoints,
  ...entryEndpoints,
  ...exportsEndpoints,
  ...hostsEndpoints,
  ...importsEndpoints,
  ...inboxEndpoints,
  ...laboratoriesEndpoints,
  ...packagesEndpoints,
  ...pathogensEndpoints,
  ...placesEndpoints,
  ...poolsEndpoints,
  ...preprintedEndpoints,
  ...recordsEndpoints,
  ...resultReportsEndpoints,
  ...samplesEndpoints,
  ...sessionEndpoints,
  ...sharingEndpoints,
  ...shipmentsEndpoints,
  ...statisticsEndpoints,
  ...storageEndpoints,
  ...syncEndpoints,
  ...systemEndpoints,
  ...taxonomyEndpoints,
  ...tubeListEndpoints,
  ...tubesEndpoints,
  ...vocabulariesEndpoints,
}

export type Table = typeof ENDPOINTS
export type EndpointName = keyof Table

type InputOf<Schema> = Schema extends z.ZodType ? z.input<Schema> : unknown

/** A query is sent as text, so a caller may give `true` where the schema reads 'true'. */
type QueryOf<Schema, In = z.input<Schema>, Out = z.output<Schema>> = {
  [K in keyof In]: In[K] | (K extends keyof Out ? Out[K] : never)
}

type PartsOf<Parts> = {
  -readonly [K in keyof Parts]: Parts[K] extends 'file' ? File : string | null | undefined
}

type Sent<E> = E extends { body: infer Body }
  ? InputOf<Body>
  : E extends { multipart: infer Parts }
    ? PartsOf<Parts>
    : E extends { query: infer Query }
      ? QueryOf<Query>
      : unknown

type Args<E> = InputOf<ParamsSchema<E>> & Sent<E>

/** What a caller passes, in one object: the path's parameters, with the body or else the query. */
export type EndpointArgs<N extends EndpointName> = unknown extends Args<Table[N]> ? void : Args<Table[N]>

/** What a caller gets. */
export type EndpointValue<N extends EndpointName> = Table[N] extends { lists: infer Item }
  ? z.output<Item>[]
  : Table[N] extends { returns: infer Reply extends z.ZodType }
    ? z.output<Reply>
    : void
