import type { Feature } from '../../platform/http/feature.ts'
import { changePasswordRoute } from './change-password.ts'
import { forgottenPasswordRoutes } from './forgotten-password.ts'
import { registerRoute } from './register.ts'
import { templateRoutes } from './templates.ts'

export const accountsFeature: Feature = {
  capabilities: ['password-reset', 'sign-up-templates'],
  routes: [registerRoute, changePasswordRoute, ...forgottenPasswordRoutes, ...templateRoutes],
}
