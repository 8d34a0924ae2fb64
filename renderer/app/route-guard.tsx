import { useDocumentTitle } from '@mantine/hooks'
import { IconShieldLock, IconTent } from '@tabler/icons-react'
import { Suspense, useMemo } from 'react'
import { Navigate, useLocation } from 'react-router-dom'
import { NOT_ON_A_COPY } from '../../electron/domain/field/lab-only.ts'
import { hasRole, isOffered, type FeatureRoute } from '../ui/feature.ts'
import { NotFoundPage } from './not-found-page.tsx'
import { useAppState } from '../ui/app-state.ts'
import { EmptyState, LoadingState } from '../ui/states.tsx'

const LOGIN = '/login'
const PASSWORD_CHANGE = '/redefinicao-senha'
const RECORDS = '/registros'

function originOf(state: unknown): string | undefined {
  const from = state && typeof state === 'object' && 'from' in state ? state.from : undefined
  return typeof from === 'string' && !from.startsWith(PASSWORD_CHANGE) ? from : undefined
}

export function RouteGuard({ route }: { route: FeatureRoute }) {
  const state = useAppState()
  const location = useLocation()
  const { user, validating } = state.session
  const { path, access = 'user' } = route
  // The same element each time, so that news from the main process does not draw the whole page again.
  const page = useMemo(() => <route.component />, [route])
  useDocumentTitle(`${route.title} · BIONABIO`)

  if (validating && (access !== 'public' || path === LOGIN))
    return <LoadingState label="Validando sessão..." />
  if (!user && access !== 'public')
    return <Navigate to={LOGIN} replace state={{ from: location.pathname + location.search }} />
  if (user?.must_change_password && path !== PASSWORD_CHANGE) return <Navigate to={PASSWORD_CHANGE} replace />
  if (user && !user.must_change_password && path === PASSWORD_CHANGE)
    return <Navigate to={originOf(location.state) ?? RECORDS} replace />
  if (user && path === LOGIN) return <Navigate to={RECORDS} replace />
  if (!isOffered(route, state))
    return state.connection.mode === 'field' ? (
      <EmptyState icon={IconTent} title={route.title} description={NOT_ON_A_COPY} />
    ) : (
      <NotFoundPage />
    )
  if (!hasRole(state, access))
    return (
      <EmptyState
        icon={IconShieldLock}
        title="Acesso negado"
        description="Sua conta não tem permissão para abrir esta página."
      />
    )
  return <Suspense fallback={<LoadingState />}>{page}</Suspense>
}
