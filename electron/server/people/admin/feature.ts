import type { Feature } from '../../platform/http/feature.ts'
import { smtpRoutes } from './mail-routes.ts'
import { accountRoutes } from './account-routes.ts'
import { groupRoutes } from './group-routes.ts'
import { signUpRoutes } from './sign-up-routes.ts'

export const adminFeature: Feature = {
  capabilities: ['admin'],
  routes: [...signUpRoutes, ...accountRoutes, ...groupRoutes, ...smtpRoutes],
}
