import { lazy, Suspense, type ReactNode } from 'react'
import { useAppState } from '../ui/app-state.ts'
import { LoadingState } from '../ui/states.tsx'

const FirstRunPage = lazy(() => import('../features/setup/first-run-page.tsx'))
const FirstAdminPage = lazy(() => import('../features/setup/first-admin-page.tsx'))
const RefusalPage = lazy(() => import('../features/setup/refusal-page.tsx'))

/** Holds the app back until there is a server to talk to. */
export function ConnectionGate({ children }: { children: ReactNode }) {
  const { connection, session } = useAppState()
  const { status } = connection
  if (status === 'starting' && !session.user)
    return <LoadingState height="100vh" label={session.validating ? 'Validando sessão...' : undefined} />
  return (
    <Suspense fallback={<LoadingState height="100vh" />}>
      {status === 'unset' ? (
        <FirstRunPage />
      ) : status === 'needs-admin' ? (
        <FirstAdminPage />
      ) : status === 'failed' ? (
        <RefusalPage />
      ) : (
        children
      )}
    </Suspense>
  )
}
