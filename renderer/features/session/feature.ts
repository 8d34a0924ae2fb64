import type { Feature } from '../../ui/feature.ts'
import { KeychainNotice } from './keychain-notice.tsx'
import { LoginPage } from './login-page.tsx'

export default {
  routes: [{ path: '/login', title: 'Login', access: 'public', component: LoginPage }],
  banners: [{ access: 'public', when: ({ session }) => !session.keychain, component: KeychainNotice }],
} satisfies Feature
