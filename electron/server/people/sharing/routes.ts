import { hostname } from 'node:os'
import { OWN_VERSIONS } from '../../../domain/sharing/versions.ts'
import type { Routes } from '../../store/calls/routes.ts'

export const sharingRoutes = {
  'sharing.lab': async ({ ctx }) => ({ database_id: ctx.databaseId, computer: hostname(), ...OWN_VERSIONS }),
} satisfies Routes
